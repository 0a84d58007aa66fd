import { z } from 'zod';
import { groupBy } from '../../core/grouping.js';
import { defineOperation } from '../../core/operation.js';
import { countOf } from '../../core/words.js';
import { Links } from '../drift/links.js';
import { readOperators, showsContainers } from '../extensions/operators.js';
import { DEPLOYMENT, LIMIT_RANGE, OPERATOR_RESOURCES, POD, POD_METRICS, SUBSCRIPTION } from '../kinds.js';
import { isFromCluster, textAt } from '../operators/csv.js';
import type { Installation } from '../operators/installations.js';
import { selectionOptions } from '../operators/selection.js';
import { byOperator, type Versions } from '../policy/versions.js';
import { OPERATOR_KINDS } from '../wanted/jobs.js';
import { WantedResources } from '../wanted/matching.js';
import { type Cluster, resultFor } from './operator.js';
import { type InventoryResult, inventoryResultSchema, suggestionsOf, viewInventory } from './result.js';
import { inventoryRules } from './trial.js';
import { linkSamples, readSample } from './usage.js';

const DUMP = "kubectl get csv,sub,og,limitrange,deploy,pods,podmetrics -A -l '!olm.copiedFrom' -o yaml";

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
      pods: groupBy(links.allPods, ({ installation }) => [installation]),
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
