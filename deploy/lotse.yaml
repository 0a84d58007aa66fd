# Needs the Secret lotse-tokens and the ConfigMap lotse-context in its namespace: see docs/in-cluster.md.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: lotse
  labels:
    app.kubernetes.io/name: lotse
spec:
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/name: lotse
  template:
    metadata:
      labels:
        app.kubernetes.io/name: lotse
    spec:
      # Lotse never calls a cluster.
      automountServiceAccountToken: false
      # Or a Service called lotse would set LOTSE_* variables of its own.
      enableServiceLinks: false
      securityContext:
        # No runAsUser, so that OpenShift can choose one.
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: lotse
          image: registry.example.com/lotse:0.1.0
          ports:
            - name: http
              containerPort: 8787
          env:
            - name: LOTSE_CONTEXT
              value: /context
            - name: LOTSE_API_TOKENS
              valueFrom:
                secretKeyRef:
                  name: lotse-tokens
                  key: tokens
          volumeMounts:
            - name: context
              mountPath: /context
              readOnly: true
          readinessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 5
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 10
          lifecycle:
            # The Service goes on sending requests for a moment after the pod is told to stop.
            preStop:
              exec:
                command: [sleep, "5"]
          resources:
            requests: {cpu: 100m, memory: 384Mi}
            limits: {memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
      volumes:
        - name: context
          configMap:
            name: lotse-context
            optional: true
---
apiVersion: v1
kind: Service
metadata:
  name: lotse
  labels:
    app.kubernetes.io/name: lotse
spec:
  selector:
    app.kubernetes.io/name: lotse
  ports:
    - name: http
      port: 80
      targetPort: http
