// What shturval-cluster-manager-role allows, once all roles are aggregated into it.

import { type FindingSink, quietly } from '../core/findings.js';
import type { Manifest } from '../core/manifest.js';
import type { Input } from '../core/operation.js';
import { quote } from '../core/words.js';
import { cached } from '../kube/cached.js';
import { childOf, isObject, mapAt } from '../kube/json.js';
import { aggregatedRules, type ClusterRole, type PolicyRule, rulesAllow } from '../kube/rbac.js';
import type { Selector } from '../kube/selector.js';
import { quotingFix, typeNameOf } from '../manifests/index.js';
import { checkedValuesOf, mergedValuesOf } from '../ssp/index.js';
import { readClusterRole } from './cluster-roles.js';
import {
  AGGREGATION_LABEL,
  BUILT_IN_PERMISSIONS,
  CLUSTER_ROLE,
  MANAGER_ROLE,
  MANAGER_SERVICE,
} from './platform-names.js';
import { profileRules } from './rules.js';
import { labelsOf } from './selection.js';

function labelSelector(key: string, value: string): Selector {
  return [{ key, operator: 'In', values: new Set([value]) }];
}

/** Most roles of a cluster are never selected, so only the labels are read beforehand. */
function lazyRole(manifest: Manifest, read: (manifest: Manifest) => ClusterRole | undefined): ClusterRole {
  return {
    labels: labelsOf(manifest),
    get rules(): ClusterRole['rules'] {
      return read(manifest)?.rules ?? [];
    },
    get selectors(): ClusterRole['selectors'] {
      return read(manifest)?.selectors ?? [];
    },
  };
}

export class ManagerPermissions {
  /** The manager's role, and those that the aggregation reached. An invalid one is undefined. */
  private readonly reached = new Map<Manifest, ClusterRole | undefined>();
  private readonly rules: readonly PolicyRule[];
  private readonly selectedKeys: ReadonlySet<string>;
  private readonly answers = new Map<string, boolean>();

  constructor(private readonly input: Input) {
    const manifests = input.known.latest(CLUSTER_ROLE);
    const managerManifest = manifests.find(({ name }) => name === MANAGER_ROLE);
    const manager = managerManifest && this.read(managerManifest);
    const selectors = [
      labelSelector(AGGREGATION_LABEL, 'true'),
      ...(manager?.selectors ?? []),
      ...aggregateLabels(input).map(([key, value]) => labelSelector(key, value)),
    ];
    const others = manifests.filter((each) => each !== managerManifest).map((each) => lazyRole(each, this.read));
    const gathered = aggregatedRules([{ labels: undefined, rules: [], selectors }], others, input.budget);
    this.rules = (manager?.rules.length ? manager.rules : BUILT_IN_PERMISSIONS).concat(gathered);
    this.selectedKeys = new Set(selectors.flat().map(({ key }) => key));
  }

  allowsCreating(group: string, resource: string): boolean {
    const key = `${group}/${resource}`;
    const request = { verb: 'create', group, resource };
    return cached(this.answers, key, () => rulesAllow(this.rules, request, this.input.budget));
  }

  /** A role that would end a denial, were it aggregated. Kubernetes' own roles, such as cluster-admin, are no remedy. */
  unlabelledRoleFor(group: string, resource: string): Manifest | undefined {
    const { known, budget } = this.input;
    const wouldGrant = (role: Manifest): boolean => {
      if (this.reached.has(role) || childOf(labelsOf(role), 'kubernetes.io/bootstrapping') !== undefined) return false;
      const rules = budget.once(role.root, () => readClusterRole(role, quietly(this.input)))?.rules ?? [];
      const named = rules.filter(({ apiGroups }) => apiGroups?.includes(group));
      return rulesAllow(named, { verb: 'create', group, resource }, budget);
    };
    return budget.optional(() => {
      budget.charge(known.latest(CLUSTER_ROLE).length);
      return known.latest(CLUSTER_ROLE).findLast(wouldGrant);
    });
  }

  /** Tells whether a role feeds the grant, or is labelled as if it were meant to. */
  involves(role: Manifest): boolean {
    if (role.name === MANAGER_ROLE || this.reached.has(role)) return true;
    return Object.keys(mapAt(labelsOf(role))).some((key) => this.selectedKeys.has(key));
  }

  private readonly read = (manifest: Manifest): ClusterRole | undefined => {
    return cached(this.reached, manifest, () => readClusterRole(manifest, quietly(this.input)));
  };
}

// `roleAggregateLabels`, in the values of the service shturval-cluster-manager.

const LABELS_KEY = 'roleAggregateLabels';

function aggregateLabels(input: Input): [key: string, value: string][] {
  const entries = Object.entries(mapAt(mergedValuesOf(MANAGER_SERVICE, input), LABELS_KEY));
  return entries.flatMap(([key, value]) => (typeof value === 'string' ? [[key, value]] : []));
}

/** Tells why a label that was written may select no role. The service's own faults go to `serviceFindings`. */
export function checkAggregateLabels(input: Input, serviceFindings: FindingSink): void {
  const rule = profileRules['profile-aggregate-label-ignored'];
  for (const values of checkedValuesOf(MANAGER_SERVICE, { ...input, findings: serviceFindings })) {
    const labels = values.at(LABELS_KEY);
    if (!isObject(labels.value ?? {})) {
      const message = `${LABELS_KEY} is ${typeNameOf(labels.value)}, not a map, so it selects no role.`;
      input.findings.add(rule, { message, at: labels });
    }
    for (const [key, label] of labels.entries()) {
      if (typeof label.value === 'string' || label.value === null) continue;
      const message = `The label ${quote(key)} is ${typeNameOf(label.value)}, not text, so it selects no role.`;
      input.findings.add(rule, { message, at: label, fix: () => quotingFix(label) });
    }
  }
}
