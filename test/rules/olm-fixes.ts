import { fixesOf } from './support.js';

const subscription = (lines) => `apiVersion: operators.coreos.com/v1alpha1
kind: Subscription
metadata: {name: demo, namespace: shop}
spec:
  name: demo
  source: catalog
  sourceNamespace: olm
  ${lines}
`;
const resources = (block) => subscription(`config: {resources: ${block}}`);
const k10 = (lines) => `apiVersion: apik10.kasten.io/v1alpha1
kind: K10
metadata: {name: k10, namespace: kasten-io}
spec:
  ${lines}
`;
const policy = (failurePolicy) => `apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata: {name: sizes}
spec:
  failurePolicy: ${failurePolicy}
  rules:
    - name: label
      match: {any: [{resources: {kinds: [ClusterServiceVersion]}}]}
      mutate: {patchStrategicMerge: {metadata: {labels: {a: b}}}}
---
apiVersion: operators.coreos.com/v1alpha1
kind: ClusterServiceVersion
metadata: {name: demo.v1, namespace: shop}
spec: {install: {spec: {deployments: [{name: demo, spec: {template: {spec: {containers: [{name: manager}]}}}}]}}}
`;
const CPU = 'requests: {cpu: 1}';

export default [
  ...fixesOf('invalid-field', (operator) => subscription(`config: {tolerations: [{operator: ${operator}}]}`), [
    ['safe', 'exists', 'Exists'],
  ]),
  ...fixesOf('policy-fails-open', policy, [['unsafe', 'Ignore', 'Fail']]),
  ...fixesOf('subscription-approval-unknown', subscription, [
    ['safe', 'installPlanApproval: manual', 'installPlanApproval: Manual'],
  ]),
  ...fixesOf('subscription-selector-unused', subscription, [
    ['unsafe', 'config: {selector: {}, env: []}', 'config: {env: []}'],
  ]),
  ...fixesOf('csv-resources-refused', resources, [
    ['unsafe', '{requests: {cpu: 2}, limits: {cpu: 1}}', '{requests: {cpu: 2}, limits: {cpu: 2}}'],
  ]),
  ...fixesOf('csv-suspicious-quantity', resources, [
    ['unsafe', '{limits: {memory: 400m}}', '{limits: {memory: 400Mi}}'],
  ]),
  ...fixesOf('kasten-unknown-component', (block) => k10(`resources: ${block}`), [
    ['unsafe', `{catalog-scv: {catalog-svc: {${CPU}}}}`, `{catalog-svc: {catalog-svc: {${CPU}}}}`],
    ['unsafe', `{catalog-svc: {${CPU}}}`, `{catalog-svc: {catalog-svc: {${CPU}}}}`],
  ]),
  ...fixesOf('kasten-worker-crds-disabled', k10, [
    ['unsafe', 'workerPodCRDs: {defaultActionPodSpec: a}', 'workerPodCRDs: {defaultActionPodSpec: a, enabled: true}'],
  ]),
];
