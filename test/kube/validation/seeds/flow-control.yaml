apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: FlowSchema
metadata: { name: operators }
spec:
  priorityLevelConfiguration: { name: operators }
  matchingPrecedence: 2000
  distinguisherMethod: { type: ByUser }
  rules:
    - subjects:
        - { kind: ServiceAccount, serviceAccount: { name: manager, namespace: shop } }
        - { kind: Group, group: { name: admins } }
      resourceRules:
        - { verbs: [get, list], apiGroups: ["*"], resources: [pods], namespaces: [shop] }
      nonResourceRules:
        - { verbs: ["*"], nonResourceURLs: [/healthz] }
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: PriorityLevelConfiguration
metadata: { name: operators }
spec:
  type: Limited
  limited:
    nominalConcurrencyShares: 10
    lendablePercent: 30
    limitResponse:
      type: Queue
      queuing: { queues: 16, handSize: 4, queueLengthLimit: 50 }
