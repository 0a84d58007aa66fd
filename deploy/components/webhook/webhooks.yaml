# With failurePolicy Ignore, the cluster goes on when Lotse is down.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: lotse
  labels:
    app.kubernetes.io/name: lotse
webhooks:
  - name: validate.lotse.lotse.svc
    admissionReviewVersions: [v1]
    failurePolicy: Ignore
    sideEffects: None
    timeoutSeconds: 5
    clientConfig:
      service: {name: lotse, namespace: lotse, path: /v1/admission/SECRET/validate}
    objectSelector:
      matchExpressions:
        - {key: olm.copiedFrom, operator: DoesNotExist}
    rules:
      - apiGroups: [operators.coreos.com]
        apiVersions: ["*"]
        operations: [CREATE, UPDATE]
        resources: [clusterserviceversions, subscriptions, operatorgroups, catalogsources]
      - apiGroups: [olm.operatorframework.io]
        apiVersions: ["*"]
        operations: [CREATE, UPDATE]
        resources: [clusterextensions]
      - apiGroups: [apik10.kasten.io]
        apiVersions: ["*"]
        operations: [CREATE, UPDATE]
        resources: [k10s]
      - apiGroups: [config.kio.kasten.io]
        apiVersions: ["*"]
        operations: [CREATE, UPDATE]
        resources: [actionpodspecs, actionpodspecbindings]
      - apiGroups: [ops.shturval.tech]
        apiVersions: ["*"]
        operations: [CREATE, UPDATE]
        resources: [shturvalserviceconfigs]
      - apiGroups: [ops.shturval.tech]
        apiVersions: ["*"]
        operations: [CREATE, UPDATE, DELETE]
        resources: [shturvalservicepatches]
      - apiGroups: [cluster.shturval.tech]
        apiVersions: ["*"]
        operations: [CREATE, UPDATE]
        resources: [clusterprofiles]
      - apiGroups: [managed-services.deckhouse.io]
        apiVersions: ["*"]
        operations: [CREATE, UPDATE]
        resources: [memcacheds]
      - apiGroups: [managed-services.deckhouse.io]
        apiVersions: ["*"]
        operations: [CREATE, UPDATE, DELETE]
        resources: [memcachedclasses]
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata:
  name: lotse
  labels:
    app.kubernetes.io/name: lotse
webhooks:
  - name: csvs.lotse.lotse.svc
    admissionReviewVersions: [v1]
    failurePolicy: Ignore
    sideEffects: None
    timeoutSeconds: 5
    clientConfig:
      service: {name: lotse, namespace: lotse, path: /v1/admission/SECRET/mutate}
    objectSelector:
      matchExpressions:
        - {key: olm.copiedFrom, operator: DoesNotExist}
    rules:
      - apiGroups: [operators.coreos.com]
        apiVersions: ["*"]
        operations: [CREATE, UPDATE]
        resources: [clusterserviceversions]
  - name: extensions.lotse.lotse.svc
    admissionReviewVersions: [v1]
    failurePolicy: Ignore
    sideEffects: None
    timeoutSeconds: 5
    clientConfig:
      service: {name: lotse, namespace: lotse, path: /v1/admission/SECRET/mutate}
    objectSelector:
      matchExpressions:
        - {key: olm.operatorframework.io/owner-name, operator: Exists}
    rules:
      - apiGroups: [apps]
        apiVersions: ["*"]
        operations: [CREATE, UPDATE]
        resources: [deployments]
