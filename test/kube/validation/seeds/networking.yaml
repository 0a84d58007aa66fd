apiVersion: v1
kind: Service
metadata: {name: inside, namespace: default}
spec:
  type: ClusterIP
  selector: {app: web}
  sessionAffinity: ClientIP
  sessionAffinityConfig: {clientIP: {timeoutSeconds: 600}}
  internalTrafficPolicy: Local
  trafficDistribution: PreferClose
  externalIPs: [192.0.2.1]
  ports:
    - {name: http, port: 80, targetPort: http, protocol: TCP, appProtocol: kubernetes.io/h2c}
    - {name: dns, port: 80, targetPort: 53, protocol: UDP}
---
apiVersion: v1
kind: Service
metadata: {name: outside, namespace: default}
spec:
  type: LoadBalancer
  externalTrafficPolicy: Local
  healthCheckNodePort: 30009
  allocateLoadBalancerNodePorts: true
  loadBalancerClass: example.com/metal
  loadBalancerSourceRanges: [192.0.2.0/24]
  clusterIP: 10.0.0.20
  clusterIPs: [10.0.0.20, "fd00::20"]
  ipFamilies: [IPv4, IPv6]
  ipFamilyPolicy: RequireDualStack
  ports: [{port: 443, nodePort: 30010}]
---
apiVersion: v1
kind: Service
metadata: {name: headless, namespace: default}
spec: {clusterIP: None, selector: {app: db}}
---
apiVersion: v1
kind: Service
metadata: {name: alias, namespace: default}
spec: {type: ExternalName, externalName: db.example.com.}
---
apiVersion: v1
kind: Endpoints
metadata: {name: legacy, namespace: default}
subsets:
  - addresses: [{ip: 192.0.2.1, hostname: one, nodeName: node-1}]
    ports: [{name: sql, port: 5432, protocol: TCP}, {name: http, port: 80}]
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: legacy, namespace: default}
addressType: IPv4
endpoints: [{addresses: [192.0.2.1], hostname: one, nodeName: node-1}]
ports: [{name: sql, port: 5432, protocol: TCP}]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: web
  namespace: default
  annotations: {kubernetes.io/ingress.class: nginx}
spec:
  ingressClassName: nginx
  defaultBackend: {resource: {apiGroup: storage.example.com, kind: Bucket, name: static}}
  tls: [{hosts: ["*.example.com", example.com], secretName: web-tls}]
  rules:
    - host: shop.example.com
      http:
        paths:
          - {path: /api, pathType: Prefix, backend: {service: {name: api, port: {number: 80}}}}
          - {path: /(.*), pathType: ImplementationSpecific, backend: {service: {name: web, port: {name: http}}}}
---
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: {name: nginx}
spec:
  controller: example.com/ingress
  parameters: {apiGroup: example.com, kind: Settings, name: main, scope: Namespace, namespace: ingress}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: web, namespace: default}
spec:
  podSelector: {matchLabels: {app: web}}
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - {podSelector: {}, namespaceSelector: {matchLabels: {team: shop}}}
        - ipBlock: {cidr: 10.0.0.0/8, except: [10.1.0.0/16]}
      ports: [{port: http, protocol: TCP}]
  egress:
    - to: [{ipBlock: {cidr: "2001:db8::/32"}}]
      ports: [{port: 8000, endPort: 9000}]
