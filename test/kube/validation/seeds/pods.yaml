apiVersion: v1
kind: Pod
metadata:
  name: containers
  namespace: default
  labels: {app: web, example.com/tier: front}
  annotations:
    example.com/note: any text
    controller.kubernetes.io/pod-deletion-cost: "5"
    container.apparmor.security.beta.kubernetes.io/app: runtime/default
  finalizers: [example.com/cleanup]
  ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: web, uid: "1", controller: true}
    - {apiVersion: v1, kind: ConfigMap, name: web, uid: "2", controller: false}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 20
  activeDeadlineSeconds: 600
  serviceAccountName: web
  imagePullSecrets: [{name: registry}]
  readinessGates: [{conditionType: example.com/ready}]
  resourceClaims:
    - {name: gpu, resourceClaimName: shared}
    - {name: nic, resourceClaimTemplateName: fast}
  initContainers:
    - name: setup
      image: setup:1
      command: [sh, -c, "true"]
      ports: [{containerPort: 81, hostPort: 8080}]
    - name: proxy
      image: proxy
      restartPolicy: Always
      startupProbe: {grpc: {port: 9000, service: health}, failureThreshold: 30}
      lifecycle: {preStop: {sleep: {seconds: 5}}}
      resizePolicy: [{resourceName: memory, restartPolicy: RestartContainer}]
  containers:
    - name: app
      image: registry.example.com/web:1.4
      imagePullPolicy: IfNotPresent
      terminationMessagePolicy: FallbackToLogsOnError
      ports:
        - {name: http, containerPort: 80, hostPort: 8080, protocol: TCP, hostIP: 10.1.1.1}
        - {name: dns, containerPort: 53, protocol: UDP}
      env:
        - {name: MODE, value: fast}
        - {name: NODE, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: spec.nodeName}}}
        - {name: APP, valueFrom: {fieldRef: {fieldPath: "metadata.labels['app']"}}}
        - {name: CPU, valueFrom: {resourceFieldRef: {resource: limits.cpu, divisor: 1m}}}
        - {name: RAM, valueFrom: {resourceFieldRef: {resource: requests.memory, divisor: 1Mi}}}
        - {name: LEVEL, valueFrom: {configMapKeyRef: {name: web, key: level, optional: true}}}
        - {name: TOKEN, valueFrom: {secretKeyRef: {name: web, key: token}}}
      envFrom:
        - {prefix: APP_, configMapRef: {name: web}}
        - {secretRef: {name: web}}
      resources:
        requests: {cpu: 100m, memory: 64Mi, ephemeral-storage: 1Gi, example.com/gpu: "1"}
        limits: {cpu: "1", memory: 128Mi, example.com/gpu: "1", hugepages-2Mi: 4Mi}
        claims: [{name: gpu}, {name: nic, request: first}]
      resizePolicy: [{resourceName: cpu, restartPolicy: NotRequired}]
      livenessProbe:
        httpGet: {path: /live, port: http, scheme: HTTPS, httpHeaders: [{name: X-Probe, value: live}]}
        initialDelaySeconds: 5
        successThreshold: 1
        terminationGracePeriodSeconds: 10
      readinessProbe: {tcpSocket: {port: 80}, periodSeconds: 5, timeoutSeconds: 2, successThreshold: 2}
      startupProbe: {exec: {command: [check]}}
      lifecycle:
        postStart: {exec: {command: [warm]}}
        preStop: {httpGet: {port: 80}}
---
apiVersion: v1
kind: Pod
metadata: {name: volumes, namespace: default}
spec:
  containers:
    - name: app
      image: web:1
      securityContext: {privileged: true}
      volumeMounts:
        - {name: scratch, mountPath: /tmp, subPath: app/tmp}
        - {name: settings, mountPath: /etc/app, readOnly: true, recursiveReadOnly: Enabled}
        - {name: host, mountPath: /host, mountPropagation: Bidirectional, subPathExpr: $(NODE)}
      volumeDevices: [{name: data, devicePath: /dev/data}]
  volumes:
    - {name: scratch, emptyDir: {medium: Memory, sizeLimit: 1Gi}}
    - {name: settings, configMap: {name: web, defaultMode: 420, items: [{key: a, path: conf/a, mode: 256}]}}
    - {name: keys, secret: {secretName: web, defaultMode: 256, items: [{key: a, path: a}]}}
    - {name: host, hostPath: {path: /var/log, type: Directory}}
    - {name: data, persistentVolumeClaim: {claimName: data, readOnly: false}}
    - name: about
      downwardAPI:
        items:
          - {path: labels, fieldRef: {fieldPath: metadata.labels}}
          - {path: cpu, resourceFieldRef: {containerName: app, resource: limits.cpu}, mode: 292}
    - name: all
      projected:
        defaultMode: 292
        sources:
          - secret: {name: web, items: [{key: a, path: a}]}
          - configMap: {name: web, items: [{key: b, path: b}]}
          - downwardAPI: {items: [{path: name, fieldRef: {fieldPath: metadata.name}}]}
    - name: cache
      ephemeral:
        volumeClaimTemplate:
          metadata: {labels: {app: web}}
          spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
    - {name: share, nfs: {server: nfs.example.com, path: /exports}}
    - {name: vault, csi: {driver: secrets.example.com, nodePublishSecretRef: {name: vault}, volumeAttributes: {a: b}}}
    - {name: san, iscsi: {targetPortal: "10.1.1.2:3260", iqn: "iqn.2001-04.com.example:disk", lun: 1}}
    - {name: fibre, fc: {targetWWNs: [500a0982991b8dc5], lun: 2}}
    - {name: ceph, rbd: {monitors: ["10.1.1.3:6789"], image: disk}}
    - {name: cloud, awsElasticBlockStore: {volumeID: vol-1, partition: 1}}
---
apiVersion: v1
kind: Pod
metadata: {name: security, namespace: default}
spec:
  hostUsers: false
  shareProcessNamespace: true
  os: {name: linux}
  hostname: web
  subdomain: shop
  dnsPolicy: None
  dnsConfig:
    nameservers: [10.1.1.1, "2001:db8::1", 10.1.1.2]
    searches: [shop.example.com., _tcp.example.com]
    options: [{name: ndots, value: "2"}]
  hostAliases: [{ip: 10.1.1.9, hostnames: [db.example.com]}]
  resources: {requests: {cpu: 500m}, limits: {cpu: "2", memory: 1Gi}}
  securityContext:
    runAsUser: 1000
    runAsGroup: 1000
    fsGroup: 2000
    fsGroupChangePolicy: OnRootMismatch
    supplementalGroups: [3000]
    supplementalGroupsPolicy: Strict
    seLinuxChangePolicy: Recursive
    seccompProfile: {type: RuntimeDefault}
    sysctls: [{name: net.core.somaxconn, value: "1024"}, {name: kernel.shm_rmid_forced, value: "1"}]
  containers:
    - name: app
      image: web:1
      resources: {requests: {cpu: 100m}, limits: {memory: 128Mi}}
      securityContext:
        runAsUser: 0
        allowPrivilegeEscalation: false
        privileged: false
        procMount: Unmasked
        capabilities: {add: [NET_BIND_SERVICE], drop: [ALL]}
        seccompProfile: {type: Localhost, localhostProfile: profiles/web.json}
        appArmorProfile: {type: Localhost, localhostProfile: web}
---
apiVersion: v1
kind: Pod
metadata: {generateName: windows-, namespace: default}
spec:
  os: {name: windows}
  hostNetwork: true
  hostPID: false
  hostIPC: false
  nodeName: node-1.example.com
  securityContext: {windowsOptions: {hostProcess: true, runAsUserName: NT AUTHORITY\SYSTEM}}
  containers:
    - name: app
      image: web:1
      ports: [{containerPort: 80, hostPort: 80}, {containerPort: 443}]
      securityContext: {windowsOptions: {hostProcess: true, gmsaCredentialSpecName: web}}
---
apiVersion: v1
kind: PodTemplate
metadata: {name: placement, namespace: default}
template:
  metadata: {labels: {app: web}, annotations: {note: text}}
  spec:
    containers: [{name: app, image: "web:1"}]
    priorityClassName: high
    preemptionPolicy: Never
    runtimeClassName: sandbox
    schedulerName: packer
    overhead: {cpu: 100m}
    schedulingGates: [{name: example.com/quota}]
    nodeSelector: {kubernetes.io/os: linux}
    tolerations:
      - {key: dedicated, operator: Equal, value: web, effect: NoSchedule}
      - {operator: Exists, effect: NoExecute, tolerationSeconds: 60}
    topologySpreadConstraints:
      - maxSkew: 1
        topologyKey: topology.kubernetes.io/zone
        whenUnsatisfiable: DoNotSchedule
        minDomains: 2
        nodeAffinityPolicy: Honor
        nodeTaintsPolicy: Ignore
        matchLabelKeys: [pod-template-hash]
        labelSelector: {matchLabels: {app: web}}
      - {maxSkew: 2, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: ScheduleAnyway}
    affinity:
      nodeAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          nodeSelectorTerms:
            - matchExpressions: [{key: zone, operator: In, values: [a, b]}, {key: cores, operator: Gt, values: ["4"]}]
              matchFields: [{key: metadata.name, operator: NotIn, values: [node-1]}]
        preferredDuringSchedulingIgnoredDuringExecution:
          - {weight: 10, preference: {matchExpressions: [{key: disk, operator: In, values: [ssd]}]}}
      podAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          - topologyKey: zone
            namespaces: [shop]
            namespaceSelector: {matchExpressions: [{key: team, operator: Exists}]}
            labelSelector: {matchExpressions: [{key: app, operator: In, values: [db]}]}
            matchLabelKeys: [release]
            mismatchLabelKeys: [tenant]
      podAntiAffinity:
        preferredDuringSchedulingIgnoredDuringExecution:
          - {weight: 100, podAffinityTerm: {topologyKey: zone, labelSelector: {matchLabels: {app: web}}}}
