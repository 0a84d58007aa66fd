# A sidecar that copies what Lotse reads from the cluster into the site context, once a minute.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - rbac.yaml
patches:
  - path: sidecar.yaml
