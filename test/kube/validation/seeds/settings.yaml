apiVersion: v1
kind: ConfigMap
metadata: {name: web, namespace: default}
immutable: true
data: {site.conf: text, .hidden: ""}
binaryData: {logo.png: AAEC}
---
apiVersion: v1
kind: Secret
metadata: {name: tls, namespace: default}
type: kubernetes.io/tls
immutable: true
data: {tls.crt: AAEC}
stringData: {tls.key: text}
---
apiVersion: v1
kind: Secret
metadata: {name: pull, namespace: default}
type: kubernetes.io/dockerconfigjson
stringData: {.dockerconfigjson: '{"auths":{}}'}
---
apiVersion: v1
kind: Secret
metadata: {name: login, namespace: default}
type: kubernetes.io/basic-auth
stringData: {username: shop}
---
apiVersion: v1
kind: Secret
metadata: {name: ssh, namespace: default}
type: kubernetes.io/ssh-auth
data: {ssh-privatekey: AAEC}
---
apiVersion: v1
kind: Secret
metadata: {name: token, namespace: default, annotations: {kubernetes.io/service-account.name: web}}
type: kubernetes.io/service-account-token
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: web, namespace: default}
imagePullSecrets: [{name: pull}]
---
apiVersion: v1
kind: Namespace
metadata: {name: shop, labels: {team: shop}}
spec: {finalizers: [kubernetes]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: "shop:Reader", namespace: default}
rules: [{apiGroups: [""], resources: [pods], resourceNames: [web], verbs: [get]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: monitor}
rules: [{nonResourceURLs: [/metrics], verbs: [get]}]
aggregationRule: {clusterRoleSelectors: [{matchLabels: {monitor: "true"}}]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: readers, namespace: default}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: "shop:Reader"}
subjects:
  - {kind: ServiceAccount, name: web}
  - {kind: Group, name: "shop:Admins", apiGroup: rbac.authorization.k8s.io}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: monitors}
roleRef: {kind: ClusterRole, name: monitor}
subjects: [{kind: ServiceAccount, name: web, namespace: shop, apiGroup: ""}, {kind: User, name: auditor}]
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: all, namespace: default}
spec:
  hard: {requests.storage: 1Ti, services: "5", count/jobs.batch: "9", requests.example.com/gpu: "2"}
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: scoped, namespace: default}
spec:
  hard: {limits.cpu: "4", pods: "10"}
  scopes: [NotTerminating, NotBestEffort]
  scopeSelector:
    matchExpressions:
      - {scopeName: PriorityClass, operator: In, values: [high]}
      - {scopeName: Terminating, operator: Exists}
---
apiVersion: v1
kind: LimitRange
metadata: {name: sizes, namespace: default}
spec:
  limits:
    - type: Container
      min: {cpu: 100m}
      defaultRequest: {cpu: 200m, example.com/gpu: "1"}
      default: {cpu: 500m, example.com/gpu: "1"}
      max: {cpu: "2"}
      maxLimitRequestRatio: {cpu: "4"}
    - {type: Pod, max: {memory: 4Gi}}
    - {type: PersistentVolumeClaim, min: {storage: 1Gi}}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: high}
value: 1000
preemptionPolicy: Never
---
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: {name: sandbox}
handler: runsc
overhead: {podFixed: {memory: 64Mi}}
scheduling: {nodeSelector: {sandbox: "true"}, tolerations: [{key: sandbox, operator: Exists}]}
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: {name: leader, namespace: default}
spec: {holderIdentity: web-1, leaseDurationSeconds: 15, leaseTransitions: 1}
