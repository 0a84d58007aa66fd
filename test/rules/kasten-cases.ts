import { KASTEN, k10, podSpec } from '../kasten/support.js';

const overriding = (container) => ({ path: `${KASTEN}?container=${container}&requests=cpu=1`, body: k10({}) });

export default {
  'kasten-unknown-component': { path: KASTEN, body: k10({ resources: { 'catalog-scv': {} } }) },
  'kasten-worker-crds-disabled': { path: KASTEN, body: [k10({}), podSpec('large', { '*': '1' })] },
  'kasten-worker-pods-unknown': {
    path: `${KASTEN}?actionPodSpec=gone`,
    body: k10({ workerPodCRDs: { enabled: true } }),
  },
  'kasten-operator-pod': overriding('manager'),
  'kasten-container-not-found': overriding('nope'),
  'kasten-container-left-out': overriding('*'),
  'kasten-defaults-replaced': overriding('jobs-svc'),
};
