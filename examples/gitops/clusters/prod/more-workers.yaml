# This patch has a mistake for "lotse fix" to repair: the value of a variable must be text.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  template:
    spec:
      containers:
        - name: web
          env:
            - name: BACKGROUND_WORKERS
              value: 8
