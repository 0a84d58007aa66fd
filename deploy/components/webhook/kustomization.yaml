# Both webhooks, with the certificate in the Secret lotse-tls. webhook-openshift and webhook-cert-manager include this.
# Your kustomization must list a Secret lotse-admission in the namespace lotse, with stringData.secret.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - webhooks.yaml
patches:
  - path: server.yaml
replacements:
  # The API server sends no token, so the secret is a part of the path.
  - source: {kind: Secret, name: lotse-admission, fieldPath: stringData.secret}
    targets:
      - select: {group: admissionregistration.k8s.io, name: lotse}
        fieldPaths: [webhooks.*.clientConfig.service.path]
        options: {delimiter: /, index: 3}
