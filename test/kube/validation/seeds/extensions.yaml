apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: checks}
webhooks:
  - name: check.example.com
    admissionReviewVersions: [v1, v1beta1]
    sideEffects: None
    failurePolicy: Ignore
    matchPolicy: Exact
    timeoutSeconds: 5
    clientConfig: {service: {name: checks, namespace: shop, path: /validate/pods, port: 8443}}
    namespaceSelector: {matchLabels: {team: shop}}
    matchConditions: [{name: not-dry, expression: "!request.dryRun"}]
    rules:
      - {apiGroups: [example.com], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [a, b/*], scope: Namespaced}
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: {name: defaults}
webhooks:
  - name: default.example.com
    admissionReviewVersions: [v1]
    sideEffects: NoneOnDryRun
    reinvocationPolicy: IfNeeded
    clientConfig: {url: "https://127.0.0.1:8443/mutate"}
    objectSelector: {matchExpressions: [{key: skip, operator: DoesNotExist}]}
    rules: [{apiGroups: [example.com], apiVersions: ["*"], operations: ["*"], resources: ["*"]}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: sizes}
spec:
  failurePolicy: Fail
  paramKind: {apiVersion: example.com/v1, kind: Sizes}
  matchConstraints:
    resourceRules: [{apiGroups: [example.com], apiVersions: [v1], operations: [CREATE], resources: [a], resourceNames: [b]}]
  variables: [{name: size, expression: object.spec.size}]
  validations: [{expression: object.spec.size < 5, message: too large, reason: Invalid}]
  auditAnnotations: [{key: size, valueExpression: string(object.spec.size)}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: sizes}
spec:
  policyName: sizes
  validationActions: [Deny, Audit]
  paramRef: {name: main, namespace: shop, parameterNotFoundAction: Deny}
  matchResources: {namespaceSelector: {matchLabels: {team: shop}}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: gadgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Gadget, listKind: GadgetList, plural: gadgets, singular: gadget, shortNames: [gd], categories: [shop]}
  conversion: {strategy: None}
  versions:
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
        scale: {specReplicasPath: .spec.size, statusReplicasPath: .status.size, labelSelectorPath: .status.selector}
      additionalPrinterColumns: [{name: Size, type: integer, format: int32, jsonPath: .spec.size}]
      selectableFields: [{jsonPath: .spec.colour}]
      schema:
        openAPIV3Schema:
          type: object
          properties:
            metadata: {type: object, properties: {name: {type: string, maxLength: 40}}}
            status: {type: object, x-kubernetes-preserve-unknown-fields: true}
            spec:
              type: object
              required: [colour]
              oneOf: [{required: [ports]}, {required: [host]}]
              x-kubernetes-validations: [{rule: self.size <= 8, message: too large, reason: FieldValueForbidden}]
              properties:
                size: {type: integer, format: int32, minimum: 1, maximum: 9, default: 2}
                colour: {type: string, enum: [red, blue]}
                code: {type: string, pattern: "^[A-Z]{3}$", nullable: true}
                host: {type: string, format: hostname}
                limit: {x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}]}
                notes: {type: object, additionalProperties: {type: string, maxLength: 9}, x-kubernetes-map-type: atomic}
                tags: {type: array, maxItems: 3, x-kubernetes-list-type: set, items: {type: string}}
                inner: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}
                ports:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name]
                  items: {type: object, required: [name], properties: {name: {type: string}, port: {type: integer}}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.k8s.io, annotations: {api-approved.kubernetes.io: unapproved}}
spec:
  group: example.k8s.io
  scope: Cluster
  names: {kind: Widget, plural: widgets}
  conversion:
    strategy: Webhook
    webhook: {conversionReviewVersions: [v1], clientConfig: {service: {name: convert, namespace: shop}}}
  versions:
    - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
    - name: v1beta1
      served: false
      storage: false
      deprecated: true
      deprecationWarning: use v1
      schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
---
apiVersion: example.com/v1
kind: Gadget
metadata: {name: one, namespace: default, labels: {app: web}, finalizers: [cleanup]}
spec:
  size: 3
  colour: red
  code: ABC
  limit: 50%
  notes: {a: text}
  tags: [new, small]
  inner: {apiVersion: v1, kind: ConfigMap, metadata: {name: inner, labels: {app: web}}}
  ports: [{name: http, port: 80}]
---
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: {name: v1.metrics.example.com}
spec: {group: metrics.example.com, version: v1, groupPriorityMinimum: 100, versionPriority: 10}
