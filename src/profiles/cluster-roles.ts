// Reads a ClusterRole as the API server validates it.
import { z } from 'zod';
import type { Field, Manifest } from '../core/manifest.js';
import type { RequestState } from '../core/operation.js';
import { quote } from '../core/words.js';
import { pathSegmentFault } from '../kube/names.js';
import type { ClusterRole, PolicyRule } from '../kube/rbac.js';
import { checkMetadata, fields, manifestSchema, readFields, reportInvalid } from '../manifests/index.js';
import { profileRules } from './rules.js';
import { labelsOf, readLabelSelector } from './selection.js';

/** Go reads a null list as an empty one, and a null entry as empty text. */
const names = z
  .array(z.union([z.string(), z.null()]))
  .nullish()
  .transform((list) => (list ?? []).map((name) => name ?? ''));

const ruleSchema = fields({
  verbs: names,
  apiGroups: names,
  resources: names,
  resourceNames: names,
  nonResourceURLs: names,
});

const roleSchema = manifestSchema({
  rules: z.array(ruleSchema).nullish(),
  aggregationRule: fields({ clusterRoleSelectors: z.array(z.unknown()).min(1) }).nullish(),
});

function checkRule(rule: z.output<typeof ruleSchema>, field: Field, state: RequestState): string[] {
  const isForUrls = rule.nonResourceURLs.length > 0;
  const required: (keyof PolicyRule)[] = isForUrls ? ['verbs'] : ['verbs', 'apiGroups', 'resources'];
  const refused: (keyof PolicyRule)[] = isForUrls ? ['apiGroups', 'resources', 'resourceNames'] : [];
  const isEmpty = (key: keyof PolicyRule): boolean => rule[key].length === 0;
  return [
    ...required.filter(isEmpty).map((key) => reportInvalid(field.at(key), 'must list at least one value', state)),
    ...refused
      .filter((key) => !isEmpty(key))
      .map((key) => reportInvalid(field.at(key), 'must be empty in a rule with nonResourceURLs', state)),
  ];
}

/** In a role that comes from a cluster, the rules are what the aggregation wrote. */
export function warnOfOverwrittenRules({ name, root }: Manifest, { findings }: RequestState): void {
  const rules = root.at('rules');
  if (!root.at('aggregationRule').value || rules.items().length === 0 || root.at('metadata', 'uid').value) return;
  const message = `ClusterRole ${quote(name)} has an aggregationRule, so the roles that it selects replace its own rules.`;
  findings.add(profileRules['profile-role-overwritten'], { message, at: rules });
}

/** Undefined for a role that the API server would refuse, which so grants nothing. */
export function readClusterRole(manifest: Manifest, state: RequestState): ClusterRole | undefined {
  const { root } = manifest;
  const metadataErrors = checkMetadata(manifest, state, pathSegmentFault);
  const { data } = readFields(root, roleSchema, state);
  const rules = data?.rules ?? [];
  const ruleErrors = rules.flatMap((rule, index) => checkRule(rule, root.at('rules', index), state));
  const written = root.at('aggregationRule', 'clusterRoleSelectors').items();
  const selectors = written.map((field) => readLabelSelector(field, state).selector).filter((each) => !!each);
  if (!data || metadataErrors.length + ruleErrors.length > 0 || selectors.length < written.length) return undefined;
  return { labels: labelsOf(manifest), rules, selectors };
}
