# It only reads, and reads no Secret.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: lotse-snapshot
  namespace: lotse
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: lotse-snapshot
rules:
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    verbs: [get]
  - apiGroups: [""]
    resources: [pods, limitranges]
    verbs: [list]
  - apiGroups: [apps]
    resources: [deployments]
    verbs: [list]
  - apiGroups: [metrics.k8s.io]
    resources: [pods]
    verbs: [list]
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [clusterroles]
    verbs: [list]
  - apiGroups: [operators.coreos.com]
    resources: [clusterserviceversions, subscriptions, operatorgroups, catalogsources]
    verbs: [list]
  - apiGroups: [olm.operatorframework.io]
    resources: [clusterextensions]
    verbs: [list]
  - apiGroups: [apik10.kasten.io]
    resources: [k10s]
    verbs: [list]
  - apiGroups: [config.kio.kasten.io]
    resources: [actionpodspecs, actionpodspecbindings]
    verbs: [list]
  - apiGroups: [ops.shturval.tech]
    resources: [shturvalserviceconfigs, shturvalservicepatches]
    verbs: [list]
  - apiGroups: [cluster.shturval.tech]
    resources: [clusterprofiles]
    verbs: [list]
  - apiGroups: [managed-services.deckhouse.io]
    resources: [memcacheds, memcachedclasses]
    verbs: [list]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: lotse-snapshot
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: lotse-snapshot}
subjects:
  - {kind: ServiceAccount, name: lotse-snapshot, namespace: lotse}
