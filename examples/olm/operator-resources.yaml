# What the ledger operator should get. It is for Lotse, and never goes to a cluster.
apiVersion: lotse/v1
kind: OperatorResources
metadata:
  name: ledger-operator
  namespace: ledger
  annotations:
    config.kubernetes.io/local-config: "true"
spec:
  csv: ledger-operator
  engine: native
  overrides:
    - container: manager
      requests:
        cpu: 400m
