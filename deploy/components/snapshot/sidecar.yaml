apiVersion: apps/v1
kind: Deployment
metadata:
  name: lotse
  namespace: lotse
spec:
  template:
    spec:
      serviceAccountName: lotse-snapshot
      initContainers:
        - name: snapshot
          image: registry.example.com/lotse-kubectl:0.1.0
          args: [snapshot, /context/snapshot, --every=60s]
          # This makes it a sidecar. The server starts once the first snapshot is there.
          restartPolicy: Always
          startupProbe:
            exec:
              command: [test, -f, /context/snapshot/lotse-snapshot.yaml]
            periodSeconds: 2
            failureThreshold: 150
          env:
            - {name: HOME, value: /tmp}
          volumeMounts:
            - {name: snapshot, mountPath: /context/snapshot}
            - {name: kubectl-cache, mountPath: /tmp}
            - {name: token, mountPath: /var/run/secrets/kubernetes.io/serviceaccount, readOnly: true}
          resources:
            requests: {cpu: 50m, memory: 192Mi}
            limits: {memory: 768Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
      containers:
        - name: lotse
          env:
            - {name: LOTSE_CONTEXT_MAX_AGE, value: 10m}
          volumeMounts:
            - {mountPath: /context, $patch: delete}
            # Where both hold an object, the later folder counts, and that is the cluster's.
            - {name: context, mountPath: /context/site, readOnly: true}
            - {name: snapshot, mountPath: /context/snapshot, readOnly: true}
      volumes:
        - {name: snapshot, emptyDir: {}}
        - {name: kubectl-cache, emptyDir: {}}
        # Only the sidecar gets the token. The server still calls no cluster.
        - name: token
          projected:
            sources:
              - serviceAccountToken: {path: token}
              - configMap:
                  name: kube-root-ca.crt
                  items: [{key: ca.crt, path: ca.crt}]
