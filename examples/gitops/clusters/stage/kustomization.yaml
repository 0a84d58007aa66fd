apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../../apps/web
  - apps
  - ingress-patch.yaml
patches:
  - path: more-memory.yaml
