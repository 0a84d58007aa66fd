// A checked profile in the shape of the reply. Entries times Secrets times objects can outgrow the input, so each part
// is reserved as it is made.

import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import type { Budget } from '../core/budget.js';
import { groupBy } from '../core/grouping.js';
import { compareText } from '../kube/json.js';
import type { CheckedEntry, CheckedProfile } from './checker.js';
import type { Delivery, PlacedObject } from './deliveries.js';
import { AGGREGATION_LABEL, CLUSTER_ROLE, SYSTEM_NAMESPACE } from './platform-names.js';
import type { CheckResult, EntryStatus, ProfileObject, ProfileRole, SecretStatus } from './schemas.js';

function reserved<Part>(part: Part, budget: Budget): Part {
  budget.reserveJson(part);
  return part;
}

function secretStatus({ secret, message }: Delivery): SecretStatus {
  const secretRef = { name: secret.name, namespace: SYSTEM_NAMESPACE };
  return message === undefined ? { secretRef, status: 'valid' } : { secretRef, status: 'incorrect', message };
}

function entryStatus({ deployPhase, picks }: CheckedEntry, budget: Budget): EntryStatus {
  const status: EntryStatus = { deployPhase };
  for (const { side, deliveries } of picks) {
    status[`${side}ManifestsStatus`] = deliveries.map((delivery) => reserved(secretStatus(delivery), budget));
  }
  return status;
}

type Origin = Pick<ProfileObject, 'side' | 'deployPhase' | 'secret'>;

function listed(origin: Origin, { manifest, source, namespace }: PlacedObject, withManifest: boolean): ProfileObject {
  const { apiVersion, kind, name } = manifest.resource;
  const object: ProfileObject = { ...origin, key: source.key, apiVersion, kind, name };
  if (namespace !== undefined) object.namespace = namespace;
  if (withManifest && !manifest.fromContext) object.manifest = manifest.value;
  return object;
}

function entryObjects({ deployPhase, picks }: CheckedEntry, withManifests: boolean, budget: Budget): ProfileObject[] {
  return picks.flatMap(({ side, deliveries }) =>
    deliveries.flatMap(({ secret, objects }) => {
      const origin = { side, deployPhase, secret: secret.name };
      return objects.map((object) => reserved(listed(origin, object, withManifests), budget));
    }),
  );
}

export function toResult(checked: CheckedProfile, withManifests: boolean, budget: Budget): CheckResult {
  const { profile, ready, effectiveSpec, entries } = checked;
  return {
    resource: profile.resource,
    ready,
    status: { extraManifestsStatus: { manifestsStatus: entries.map((entry) => entryStatus(entry, budget)) } },
    effectiveSpec,
    objects: entries.flatMap((entry) => entryObjects(entry, withManifests, budget)),
    missingRole: missingRoleOf(checked),
  };
}

/** The name follows from the rules, so that applying the role never replaces one that grants something else. */
function nameFor(rules: ProfileRole['rules']): string {
  return `cluster-manager-create-${bytesToHex(sha256(utf8ToBytes(JSON.stringify(rules)))).slice(0, 10)}`;
}

/** One rule for each group, since a rule grants every pair of its groups and resources. */
export function missingRoleOf({ sides }: CheckedProfile): ProfileRole | null {
  const denials = sides.platform.flatMap((delivery) => delivery.denials);
  if (denials.length === 0) return null;
  const rules = [...groupBy(denials, ({ group }) => [group])]
    .sort(([left], [right]) => compareText(left, right))
    .map(([group, denied]) => ({
      apiGroups: [group],
      resources: [...new Set(denied.map(({ resource }) => resource))].sort(compareText),
      verbs: ['create', 'get'],
    }));
  return {
    apiVersion: `${CLUSTER_ROLE.group}/v1`,
    kind: CLUSTER_ROLE.kind,
    metadata: { name: nameFor(rules), labels: { [AGGREGATION_LABEL]: 'true' } },
    rules,
  };
}
