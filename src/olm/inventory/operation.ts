import { z } from 'zod';
import { groupBy } from '../../core/grouping.js';
import { defineOperation, type RequestState } from '../../core/operation.js';
import { countOf } from '../../core/words.js';
import { type Link, Links } from '../drift/links.js';
import { reportOomKills } from '../drift/workloads.js';
import { readOperators, showsContainers } from '../extensions/operators.js';
import { DEPLOYMENT, LIMIT_RANGE, OPERATOR_RESOURCES, POD, POD_METRICS, SUBSCRIPTION } from '../kinds.js';
import { type Container, isFromCluster, textAt } from '../operators/csv.js';
import { type Installation, podResources } from '../operators/installations.js';
import { selectionOptions } from '../operators/selection.js';
import { byOperator, type Versions } from '../policy/versions.js';
import { OPERATOR_KINDS } from '../wanted/jobs.js';
import { type OperatorResourcesManifest, writeOperatorResources } from '../wanted/manifest.js';
import { WantedResources } from '../wanted/matching.js';
import { type InventoryResult, inventoryResultSchema, NOTHING, suggestionsOf, viewInventory } from './result.js';
import { inventoryRules, reservedBy, type Suggestion, suggest } from './suggestion.js';
import { linkSamples, readSample, rounded, usageOf } from './usage.js';

const DUMP = "kubectl get csv,sub,og,limitrange,deploy,pods,podmetrics -A -l '!olm.copiedFrom' -o yaml";

interface Cluster extends RequestState {
  readonly pods: ReadonlyMap<Installation, readonly Link[]>;
  readonly samples: ReadonlyMap<Installation, readonly Link[]>;
  readonly wanted: WantedResources;
  readonly headroom: number;
  /** For each container with a suggestion, the number of its samples. */
  readonly sampleCounts: number[];
}

/** During an upgrade an operator has two CSVs, and the Deployment is made from the one that is not being replaced. */
function runningVersion(versions: Versions): Installation {
  const installed = versions.filter(({ manifest }) => isFromCluster(manifest));
  const replaced = new Set(installed.map(({ manifest }) => textAt(manifest, 'spec', 'replaces')));
  const isLeaving = ({ manifest }: Installation): boolean =>
    ['Replacing', 'Deleting'].includes(textAt(manifest, 'status', 'phase') ?? '') || replaced.has(manifest.name);
  const isWaiting = ({ manifest }: Installation): boolean => textAt(manifest, 'status', 'phase') === 'Pending';
  const started = installed.filter((each) => !isWaiting(each));
  return started.find((each) => !isLeaving(each)) ?? started[0] ?? installed[0] ?? versions[0];
}

function oomKilledIn(installation: Installation, cluster: Cluster): Set<Container> {
  const pods = cluster.pods.get(installation) ?? [];
  const killed = new Set(
    pods.flatMap(({ manifest, name }) => reportOomKills(manifest, cluster).map((each) => `${name}/${each}`)),
  );
  return new Set(installation.containers.filter(({ deployment, name }) => killed.has(`${deployment}/${name}`)));
}

/** An operator may have only one OperatorResources, so a suggestion extends the one that it has. */
function manifestFor(
  installation: Installation,
  { overrides }: Suggestion,
  { wanted }: Cluster,
): OperatorResourcesManifest {
  const { manifest, operator, namespace } = installation;
  const namedBy = wanted.naming(manifest, namespace);
  const own = namedBy.length > 0 ? wanted.of({ versions: [installation], namedBy }) : undefined;
  if (!own || own.csv.includes('*')) {
    return writeOperatorResources({ name: operator, namespace }, { csv: operator, engine: undefined, overrides });
  }
  return writeOperatorResources(own.manifest, { ...own, overrides: [...own.overrides, ...overrides] });
}

function resultFor(installation: Installation, cluster: Cluster): InventoryResult {
  const { manifest, namespace = null, subscription, containers } = installation;
  const reserved = reservedBy(installation, (container) => podResources(container, installation), cluster);
  const oomKilled = oomKilledIn(installation, cluster);
  const usage = usageOf(installation, cluster.samples.get(installation) ?? [], cluster);
  const suggestion = usage && suggest({ installation, usage, oomKilled, headroom: cluster.headroom }, cluster);
  const after = suggestion?.reserved ?? reserved;
  const freed = {
    cpuMillis: reserved.cpuMillis - after.cpuMillis,
    memoryBytes: reserved.memoryBytes - after.memoryBytes,
  };
  // An init container that asks for more than the others keeps the pod as large as it was.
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
    suggestion: isWorthIt ? manifestFor(installation, suggestion, cluster) : null,
  };
}

function noteSamples({ sampleCounts, findings }: Cluster): void {
  if (sampleCounts.length === 0) return;
  const fewest = sampleCounts.reduce((left, right) => Math.min(left, right));
  const count = `${sampleCounts.some((each) => each > fewest) ? 'as few as ' : ''}${countOf(fewest, 'sample')}`;
  findings.add(inventoryRules['csv-few-samples'], { message: `The suggestions rest on ${count} of each container.` });
}

function byRank(left: InventoryResult, right: InventoryResult): number {
  const reclaimable = (right.reclaimable?.cpuMillis ?? 0) - (left.reclaimable?.cpuMillis ?? 0);
  return reclaimable || right.reserved.cpuMillis - left.reserved.cpuMillis;
}

export const csvInventory = defineOperation({
  id: 'csvInventory',
  path: '/v1/csv/inventory',
  summary: 'Find the operators that reserve too much',
  description:
    `Takes the output of \`${DUMP}\`, or any part of it with CSVs or ClusterExtensions. Ranks the operators by ` +
    'the CPU that could be had back, and suggests lower requests as OperatorResources, which `format=raw` gives as a stream.',
  options: z.object({
    csv: selectionOptions.csv,
    headroom: z.number().min(1).max(100).default(2).describe('A suggested request is the peak of use times this.'),
  }),
  result: inventoryResultSchema,
  example: { files: ['olm/cluster.yaml'] },
  needs: OPERATOR_KINDS,
  uses: [SUBSCRIPTION, LIMIT_RANGE, DEPLOYMENT, POD, POD_METRICS, OPERATOR_RESOURCES],
  selector: 'csv',
  whenTooLarge: `Leave OLM's copies out with -l '!olm.copiedFrom', or pipe the dump into "lotse csv inventory -", whose limits grow with its input.`,
  run(input, { csv, headroom }) {
    const { budget, findings, known, manifests } = input;
    const installations = byOperator(readOperators(input, { csv }))
      .map(runningVersion)
      .filter((each) => showsContainers(each, input));
    const links = new Links(known, installations, budget);
    const samples = linkSamples(input, links);
    // With no name, a sample fits no operator, and would be lost without a word.
    for (const sample of manifests.ofKind(POD_METRICS)) if (sample.name === '') readSample(sample, input);
    const cluster = {
      budget,
      findings,
      pods: groupBy(links.pods, ({ installation }) => [installation]),
      samples: groupBy(samples, ({ installation }) => [installation]),
      wanted: new WantedResources(input),
      headroom,
      sampleCounts: [],
    };
    const results = installations.map((installation) => resultFor(installation, cluster));
    noteSamples(cluster);
    return results.sort(byRank);
  },
  view: viewInventory,
  rawOfAll: (results) => ({ format: 'yaml-stream', value: suggestionsOf(results) }),
});
