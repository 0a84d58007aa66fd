import type { RequestState } from '../../core/operation.js';
import type { Override } from '../../resources/overrides.js';
import type { Link } from '../drift/links.js';
import { reportOomKills } from '../drift/workloads.js';
import { type Container, placeOf } from '../operators/csv.js';
import { type Installation, podResources } from '../operators/installations.js';
import { type OperatorResources, type OperatorResourcesManifest, writeOperatorResources } from '../wanted/manifest.js';
import type { WantedResources } from '../wanted/matching.js';
import { type InventoryResult, NOTHING } from './result.js';
import { reservedBy, type Suggestion, suggest } from './suggestion.js';
import { rounded, usageOf } from './usage.js';

export interface Cluster extends RequestState {
  readonly pods: ReadonlyMap<Installation, readonly Link[]>;
  readonly samples: ReadonlyMap<Installation, readonly Link[]>;
  readonly wanted: WantedResources;
  readonly headroom: number;
  /** For each container with a suggestion, the number of its samples. */
  readonly sampleCounts: number[];
}

function oomKilledIn(installation: Installation, cluster: Cluster): Set<Container> {
  const pods = cluster.pods.get(installation) ?? [];
  for (const { manifest } of pods) cluster.findings.markChecked?.(manifest);
  const killed = new Set(
    pods.flatMap(({ manifest, name }) =>
      reportOomKills(manifest, cluster).map((each) => placeOf({ deployment: name, name: each })),
    ),
  );
  return new Set(installation.containers.filter((each) => killed.has(placeOf(each))));
}

/** So that suggestion after suggestion does not pile up. */
function withoutReplaced(earlier: readonly Override[], later: readonly Override[]): Override[] {
  const keyOf = ({ deployment = '', container }: Override): string => `${deployment}/${container}`;
  const replacing = new Map(later.map((each) => [keyOf(each), each.requests]));
  return earlier
    .map((each) => ({
      ...each,
      requests: new Map([...each.requests].filter(([name]) => !replacing.get(keyOf(each))?.has(name))),
    }))
    .filter(({ requests, limits }) => requests.size + limits.size > 0);
}

/** An operator may have only one OperatorResources, so a suggestion extends the one that it has. */
function ownResourcesOf(installation: Installation, { wanted }: Cluster): OperatorResources | undefined {
  const namedBy = wanted.naming(installation.manifest, installation.namespace);
  const own = namedBy.length > 0 ? wanted.of({ versions: [installation], namedBy }) : undefined;
  return own?.csv.includes('*') ? undefined : own;
}

function manifestFor(
  { operator, namespace }: Installation,
  own: OperatorResources | undefined,
  { overrides }: Suggestion,
): OperatorResourcesManifest {
  if (!own)
    return writeOperatorResources({ name: operator, namespace }, { csv: operator, engine: undefined, overrides });
  return writeOperatorResources(own.manifest, {
    ...own,
    overrides: [...withoutReplaced(own.overrides, overrides), ...overrides],
  });
}

export function resultFor(installation: Installation, cluster: Cluster): InventoryResult {
  const { manifest, namespace = null, subscription, containers } = installation;
  const reserved = reservedBy(installation, (container) => podResources(container, installation), cluster);
  const oomKilled = oomKilledIn(installation, cluster);
  const usage = usageOf(installation, cluster.samples.get(installation) ?? [], cluster);
  const own = usage && ownResourcesOf(installation, cluster);
  const facts = { installation, oomKilled, headroom: cluster.headroom, earlier: own?.overrides ?? [] };
  const suggestion = usage && suggest({ ...facts, usage }, cluster);
  const after = suggestion?.reserved ?? reserved;
  const freed = {
    cpuMillis: reserved.cpuMillis - after.cpuMillis,
    memoryBytes: reserved.memoryBytes - after.memoryBytes,
  };
  // A deployment may have no replicas, and what a Subscription hid may take up all that is freed.
  const isWorthIt = suggestion !== undefined && (freed.cpuMillis > 0 || freed.memoryBytes > 0);
  if (isWorthIt) for (const { samples } of usage?.containers.values() ?? []) cluster.sampleCounts.push(samples);
  return {
    resource: manifest.resource,
    namespace,
    subscription: subscription?.manifest.resource ?? null,
    reserved,
    used: usage?.total ?? null,
    reclaimable: usage ? (isWorthIt ? freed : NOTHING) : null,
    containers: containers.map((container) => {
      const peak = usage?.containers.get(container);
      const { deployment, name } = container;
      const effective = podResources(container, installation);
      cluster.budget.reserveJson(effective);
      return { deployment, name, effective, used: peak ? rounded(peak) : null, oomKilled: oomKilled.has(container) };
    }),
    suggestion: isWorthIt ? manifestFor(installation, own, suggestion) : null,
  };
}
