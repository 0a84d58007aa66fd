// Parts of a CSV that its CRD hardly describes. They fail only later, when OLM makes objects of them.
import { commonRules } from '../../core/common-rules.js';
import type { Field } from '../../core/manifest.js';
import type { RequestState } from '../../core/operation.js';
import { apiServerVerdict } from '../../kube/api-server.js';
import { dnsSubdomainFault } from '../../kube/names.js';
import { SchemaCatalog } from '../../kube/schema/catalog.js';
import { validateObject } from '../../kube/validation/index.js';
import { dottedPath, findingOf } from '../../manifests/index.js';
import { type Csv, isFromCluster } from '../operators/csv.js';

const RBAC = 'rbac.authorization.k8s.io';
const ROLE_KINDS = { permissions: 'Role', clusterPermissions: 'ClusterRole' };

/** The CRD takes anything here, but OLM reads it into Go's types. Those drop an unknown field, and refuse a wrong type. */
function checkPodMetadata(spec: Field, { findings, budget }: RequestState): void {
  const metadata = spec.at('template', 'metadata').value ?? null;
  const template = { apiVersion: 'v1', kind: 'PodTemplate', template: { metadata } };
  const { errors } = apiServerVerdict(template, { schemas: new SchemaCatalog(), meter: budget, partial: true });
  for (const error of errors) findings.add(...findingOf(error, spec, 'Warn'));
}

/** OLM makes a role and a ServiceAccount from each entry. */
function checkPermissions(entry: Field, kind: string, { findings, budget }: RequestState): void {
  const refuse = (at: Field, fault: string, made: string): void => {
    const message = `${dottedPath(at.path())} ${fault}, so Kubernetes refuses the operator's ${made}.`;
    findings.add(commonRules['invalid-field'], { message, at });
  };
  const role = { metadata: { name: 'any' }, rules: entry.at('rules').value ?? null };
  for (const { path, detail } of validateObject(role, { group: RBAC, kind }, budget)) {
    refuse(entry.at(...path), detail, kind);
  }
  const account = entry.at('serviceAccountName');
  const name = account.value ?? '';
  const fault = typeof name === 'string' && (name === '' ? 'is required' : dnsSubdomainFault(name));
  if (fault) refuse(account, fault, 'ServiceAccount');
}

export function checkMadeObjects({ manifest, deployments }: Csv, state: RequestState): void {
  for (const { field } of deployments) checkPodMetadata(field.at('spec'), state);
  // The roles of a CSV in a cluster may have been made by hand.
  if (isFromCluster(manifest)) return;
  for (const [key, kind] of Object.entries(ROLE_KINDS)) {
    for (const entry of manifest.root.at('spec', 'install', 'spec', key).items()) checkPermissions(entry, kind, state);
  }
}
