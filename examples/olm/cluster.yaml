# Three operators and their use, as "oc get csv,pods,podmetrics -A -o yaml" shows them, cut down to what matters here.
apiVersion: operators.coreos.com/v1alpha1
kind: ClusterServiceVersion
metadata: {name: ledger-operator.v1.4.0, namespace: ledger}
spec:
  displayName: Ledger Operator
  version: 1.4.0
  installModes: [{type: OwnNamespace, supported: true}]
  install:
    strategy: deployment
    spec:
      deployments:
        - name: ledger-operator
          spec:
            replicas: 1
            selector: {matchLabels: {app: ledger-operator}}
            template:
              metadata: {labels: {app: ledger-operator}}
              spec:
                containers:
                  - name: kube-rbac-proxy
                    image: registry.example.com/kube-rbac-proxy:0.18
                    resources: {requests: {cpu: 10m, memory: 64Mi}, limits: {memory: 128Mi}}
                  - name: manager
                    image: registry.example.com/ledger-operator:1.4.0
                    resources: {requests: {cpu: 800m, memory: 256Mi}, limits: {memory: 512Mi}}
status: {phase: Succeeded}
---
apiVersion: metrics.k8s.io/v1beta1
kind: PodMetrics
metadata: {name: ledger-operator-6d5f7c9b8-x2k4q, namespace: ledger}
containers:
  - {name: kube-rbac-proxy, usage: {cpu: 812000n, memory: 14336Ki}}
  - {name: manager, usage: {cpu: 38400000n, memory: 61440Ki}}
---
apiVersion: operators.coreos.com/v1alpha1
kind: ClusterServiceVersion
metadata: {name: search-operator.v2.0.3, namespace: search}
spec:
  displayName: Search Operator
  version: 2.0.3
  installModes: [{type: OwnNamespace, supported: true}]
  install:
    strategy: deployment
    spec:
      deployments:
        - name: search-operator
          spec:
            replicas: 1
            selector: {matchLabels: {app: search-operator}}
            template:
              metadata: {labels: {app: search-operator}}
              spec:
                containers:
                  - name: manager
                    image: registry.example.com/search-operator:2.0.3
                    resources: {requests: {cpu: 200m, memory: 1Gi}, limits: {memory: 1Gi}}
status: {phase: Succeeded}
---
apiVersion: v1
kind: Pod
metadata: {name: search-operator-7c4b9d6f5-q8z2m, namespace: search}
spec:
  containers:
    - name: manager
      image: registry.example.com/search-operator:2.0.3
      resources: {requests: {cpu: 200m, memory: 1Gi}, limits: {memory: 1Gi}}
status:
  phase: Running
  containerStatuses:
    - name: manager
      restartCount: 3
      lastState: {terminated: {reason: OOMKilled, exitCode: 137}}
---
apiVersion: metrics.k8s.io/v1beta1
kind: PodMetrics
metadata: {name: search-operator-7c4b9d6f5-q8z2m, namespace: search}
containers:
  - {name: manager, usage: {cpu: 91000000n, memory: 143360Ki}}
---
apiVersion: operators.coreos.com/v1alpha1
kind: ClusterServiceVersion
metadata: {name: queue-operator.v0.9.1, namespace: queue}
spec:
  displayName: Queue Operator
  version: 0.9.1
  installModes: [{type: OwnNamespace, supported: true}]
  install:
    strategy: deployment
    spec:
      deployments:
        - name: queue-operator
          spec:
            replicas: 2
            selector: {matchLabels: {app: queue-operator}}
            template:
              metadata: {labels: {app: queue-operator}}
              spec:
                containers:
                  - name: manager
                    image: registry.example.com/queue-operator:0.9.1
                    resources: {requests: {cpu: 250m, memory: 128Mi}}
status: {phase: Succeeded}
---
apiVersion: metrics.k8s.io/v1beta1
kind: PodMetrics
metadata: {name: queue-operator-58f6b7c4d-h7w9c, namespace: queue}
containers:
  - {name: manager, usage: {cpu: 47000000n, memory: 53248Ki}}
---
apiVersion: metrics.k8s.io/v1beta1
kind: PodMetrics
metadata: {name: queue-operator-58f6b7c4d-m5t2v, namespace: queue}
containers:
  - {name: manager, usage: {cpu: 3000000n, memory: 30720Ki}}
