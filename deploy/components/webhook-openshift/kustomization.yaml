# The webhooks, with a certificate from OpenShift's service CA.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
components:
  - ../webhook
patches:
  - target: {kind: Service, name: lotse}
    patch: |
      kind: Service
      metadata:
        name: lotse
        annotations:
          service.beta.openshift.io/serving-cert-secret-name: lotse-tls
  - target: {group: admissionregistration.k8s.io, name: lotse}
    patch: |
      kind: AnyWebhookConfiguration
      metadata:
        name: lotse
        annotations:
          service.beta.openshift.io/inject-cabundle: "true"
