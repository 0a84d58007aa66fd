apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../../apps/web
  - branch-profile.yaml
  - cache.yaml
  - database.sops.yaml
  - ingress-patch.yaml
  - k10.yaml
  - operator.yaml
patches:
  - path: more-workers.yaml
