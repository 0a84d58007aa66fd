apiVersion: apps/v1
kind: Deployment
metadata:
  name: lotse
  namespace: lotse
spec:
  template:
    spec:
      containers:
        - name: lotse
          args: [serve, --host=0.0.0.0, --port=8787, --tls-cert=/tls/tls.crt, --tls-key=/tls/tls.key]
          env:
            - name: LOTSE_ADMISSION_SECRET
              valueFrom:
                secretKeyRef:
                  name: lotse-admission
                  key: secret
          volumeMounts:
            - name: tls
              mountPath: /tls
              readOnly: true
          readinessProbe:
            httpGet: {scheme: HTTPS}
          livenessProbe:
            httpGet: {scheme: HTTPS}
      volumes:
        - name: tls
          secret:
            secretName: lotse-tls
---
apiVersion: v1
kind: Service
metadata:
  name: lotse
  namespace: lotse
spec:
  ports:
    - $patch: replace
    - name: https
      port: 443
      targetPort: http
