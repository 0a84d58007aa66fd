# A long-lived CA of its own signs the server's certificate, so the API server still trusts it after a renewal.
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  name: lotse-self-signed
  namespace: lotse
spec:
  selfSigned: {}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: lotse-ca
  namespace: lotse
spec:
  isCA: true
  commonName: lotse-ca
  duration: 87600h
  secretName: lotse-ca
  issuerRef: {name: lotse-self-signed}
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  name: lotse-ca
  namespace: lotse
spec:
  ca: {secretName: lotse-ca}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: lotse
  namespace: lotse
spec:
  dnsNames: [lotse.lotse.svc]
  secretName: lotse-tls
  issuerRef: {name: lotse-ca}
