# The webhooks, with a certificate from cert-manager.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
components:
  - ../webhook
resources:
  - certificate.yaml
patches:
  - target: {group: admissionregistration.k8s.io, name: lotse}
    patch: |
      kind: AnyWebhookConfiguration
      metadata:
        name: lotse
        annotations:
          cert-manager.io/inject-ca-from: lotse/lotse
