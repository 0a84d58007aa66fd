# "oc get csv,deployment,pod -o yaml" just after an upgrade, cut down to what matters here.
# The new CSV is back at 800m. Only the old pod, which is about to go, still has the patched 400m.
apiVersion: operators.coreos.com/v1alpha1
kind: ClusterServiceVersion
metadata: {name: ledger-operator.v1.5.0, namespace: ledger}
spec:
  displayName: Ledger
  install:
    strategy: deployment
    spec:
      deployments:
        - name: ledger-operator
          spec:
            selector:
              matchLabels: {app: ledger-operator}
            template:
              metadata:
                labels: {app: ledger-operator}
              spec:
                containers:
                  - name: manager
                    image: registry.example.com/ledger-operator:1.5.0
                    resources:
                      requests: {cpu: 800m, memory: 256Mi}
status:
  phase: Installing
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: ledger-operator
  namespace: ledger
  ownerReferences:
    - {apiVersion: operators.coreos.com/v1alpha1, kind: ClusterServiceVersion, name: ledger-operator.v1.5.0, uid: 3f1c}
spec:
  selector:
    matchLabels: {app: ledger-operator}
  template:
    metadata:
      labels: {app: ledger-operator}
    spec:
      containers:
        - name: manager
          image: registry.example.com/ledger-operator:1.5.0
          resources:
            requests: {cpu: 800m, memory: 256Mi}
---
apiVersion: v1
kind: Pod
metadata:
  name: ledger-operator-6d5f7c9b8-x2k4q
  namespace: ledger
  ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: ledger-operator-6d5f7c9b8, uid: 9b2e}
spec:
  containers:
    - name: manager
      image: registry.example.com/ledger-operator:1.4.0
      resources:
        requests: {cpu: 400m, memory: 256Mi}
