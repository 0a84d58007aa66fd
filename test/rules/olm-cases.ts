import {
  BUNDLE,
  container,
  cpu,
  csv,
  DRIFT,
  deployment,
  INSPECT,
  managerCsv,
  operatorGroup,
  PATCH,
  pod,
  runningDeployment,
  sidecarCsv,
  subscription,
  withSpec,
} from '../olm/builders.js';
import { yamlOf } from '../support/manifests.js';

const overridden = [sidecarCsv({}, cpu('800m', '1')), subscription({ resources: cpu('400m') })];
const elsewhere = subscription({}, { metadata: { namespace: 'far' } });
const sharedAnchor = `${yamlOf(sidecarCsv()).replace('800m', '&cpu 800m')}status: {cpu: *cpu}\n`;

export default {
  'csv-not-found': { path: `${INSPECT}?csv=other`, body: sidecarCsv() },
  'csv-container-not-found': { path: `${PATCH}&deployment=other`, body: sidecarCsv() },
  'csv-copy-skipped': { path: PATCH, body: sidecarCsv({ labels: { 'olm.copiedFrom': 'home' } }) },
  'csv-limit-raised': { path: PATCH, body: managerCsv(cpu('10m', '20m')) },
  'csv-request-lowered': { path: '/v1/csv/patch?container=manager&limits=cpu=100m', body: sidecarCsv() },
  'csv-limit-falls': { path: PATCH, body: overridden },
  'csv-resources-refused': { path: INSPECT, body: managerCsv(cpu('2', '1')) },
  'csv-suspicious-quantity': { path: INSPECT, body: managerCsv(cpu(400)) },
  'csv-shorthand-ignored': {
    path: PATCH,
    body: { manifests: [sidecarCsv()], overrides: [{ container: 'proxy', ...cpu('1') }] },
  },
  'csv-subscription-simpler': { path: PATCH, body: managerCsv() },
  'csv-namespace-omitted': { path: PATCH, body: sidecarCsv(BUNDLE) },
  'csv-yaml-rewritten': { path: `${PATCH}&include=patchedYaml`, body: sharedAnchor },
  'csv-drift': { path: DRIFT, body: sidecarCsv() },
  'csv-container-dropped': {
    path: DRIFT,
    body: [csv([deployment('ledger', [container('renamed')])]), pod(cpu('400m'))],
  },
  'csv-deployment-edited': { path: DRIFT, body: [sidecarCsv(), runningDeployment(cpu('400m'))] },
  'subscription-overrides-resources': { path: PATCH, body: overridden },
  'subscription-selector-unused': { path: '/v1/check', body: subscription({ selector: { matchLabels: { a: 'b' } } }) },
  'subscription-assumed': { path: INSPECT, body: [sidecarCsv(), subscription({}, { spec: { name: 'books' } })] },
  'subscription-ambiguous': { path: INSPECT, body: [sidecarCsv(BUNDLE), subscription(), elsewhere] },
  'subscription-unmatched': { path: INSPECT, body: [sidecarCsv(), elsewhere] },
  'csv-install-fails': { path: '/v1/check', body: withSpec(sidecarCsv(), { version: 'latest' }) },
  'csv-install-mode-unsupported': { path: '/v1/check', body: [sidecarCsv(), operatorGroup({})] },
  'operator-group-conflict': { path: '/v1/check', body: [operatorGroup({}), operatorGroup({}, 'second')] },
  'subscription-config-lost': {
    path: INSPECT,
    body: [
      csv([deployment('ledger', [container('manager')], { volumes: [{ name: 'own' }] })]),
      subscription({ volumes: [{ name: 'new' }, { name: 'own' }] }),
    ],
  },
  'subscription-config-refused': { path: PATCH, body: [sidecarCsv(), subscription({ nodeSelector: { a: 'b c' } })] },
  'subscription-approval-unknown': {
    path: '/v1/check',
    body: subscription({}, { spec: { installPlanApproval: 'manual' } }),
  },
};
