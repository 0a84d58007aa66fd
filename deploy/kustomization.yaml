# The server alone. docs/in-cluster.md shows a kustomization of your own that adds the components.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: lotse
resources:
  - lotse.yaml
