import { z } from 'zod';
import { groupBy } from '../../core/grouping.js';
import { defineOperation, type Input, type RequestState } from '../../core/operation.js';
import { quote } from '../../core/words.js';
import { overrideOptions } from '../../resources/options.js';
import { matchesContainer, type Override } from '../../resources/overrides.js';
import { showsContainers } from '../extensions/operators.js';
import { isExtension } from '../extensions/read.js';
import { CLUSTER_EXTENSION, CSV, DEPLOYMENT, OPERATOR_RESOURCES, POD, SUBSCRIPTION } from '../kinds.js';
import type { Installation } from '../operators/installations.js';
import { reportUnmatchedOverrides } from '../operators/plan.js';
import { type Selection, selectionOptions } from '../operators/selection.js';
import { sharedRules } from '../rules.js';
import { holdTo } from '../wanted/holding.js';
import { type Job, OPERATOR_KINDS, readJobs } from '../wanted/jobs.js';
import { Causes } from './causes.js';
import { compareWorkload, driftRules } from './compare.js';
import { Links } from './links.js';
import { type DriftResult, driftResultSchema, viewDrift } from './result.js';
import { csvWorkloads, readWorkloads, reportOomKills } from './workloads.js';

function reportLacking(
  versions: readonly Installation[],
  override: Override,
  { findings, budget }: RequestState,
): void {
  const hasIt = versions.map(({ containers }) => containers.some((each) => matchesContainer(override, each, budget)));
  const other = versions[hasIt.indexOf(true)];
  if (!other) return;
  for (const { manifest } of versions.filter((_, index) => !hasIt[index])) {
    findings.add(driftRules['csv-container-dropped'], {
      message: `${other.manifest.name} has a container ${quote(override.container)}, and ${manifest.name} has not.`,
      at: manifest.root.at('spec', 'install', 'spec', 'deployments'),
    });
  }
}

/** During an upgrade an operator has two CSVs. The old one must not hide that the new one lacks a container. */
function compareVersions(
  installations: readonly Installation[],
  overrides: readonly Override[],
  state: RequestState,
): void {
  const operators = groupBy(installations, ({ namespace = '', operator }) => [`${namespace}/${operator}`]);
  for (const versions of [...operators.values()].filter(({ length }) => length > 1)) {
    state.budget.charge(versions.length * overrides.length);
    for (const override of overrides) reportLacking(versions, override, state);
  }
}

const JUDGED_KINDS = [CSV, DEPLOYMENT, POD];

/** A request that names an extension or an OperatorResources, and sends nothing that runs, asks about the site context. */
function linksFor(jobs: readonly Job[], { manifests, known, budget }: Input): Links {
  const installations = jobs.flatMap((job) => job.installations);
  const namesOnly = jobs.some(({ wanted }) => wanted) || installations.some(({ manifest }) => isExtension(manifest));
  return new Links(
    namesOnly && manifests.ofKinds(JUDGED_KINDS).length === 0 ? known : manifests,
    installations,
    budget,
  );
}

function driftFromOptions(job: Job, { csv }: Selection, input: Input): DriftResult[] {
  const { installations, overrides } = job;
  const { manifests, findings, budget } = input;
  const links = linksFor([job], input);
  const onlyOwn = csv !== undefined || manifests.ofKinds(OPERATOR_KINDS).length > 0;
  const judged = [...links.deployments, ...links.pods].filter(({ installation }) => installation || !onlyOwn);
  const sent = manifests.ofKinds(JUDGED_KINDS);
  const positions = new Map(sent.map((manifest, index) => [manifest, index]));
  const workloads = [...csvWorkloads(installations), ...readWorkloads(judged, input)].sort(
    (left, right) => (positions.get(left.manifest) ?? -1) - (positions.get(right.manifest) ?? -1),
  );

  for (const each of installations) showsContainers(each, input);
  const containers = workloads.flatMap((workload) => workload.containers);
  const at = (workloads[0]?.manifest ?? sent[0])?.root.at('metadata', 'name');
  const name = workloads.length < sent.length ? 'The part of the input that could be judged' : 'The input';
  reportUnmatchedOverrides(overrides, containers, { name, at }, input);
  compareVersions(installations, overrides, input);
  const comparison = { overrides, causes: new Causes(input), findings, budget };
  const results = workloads.flatMap((workload) => compareWorkload(workload, comparison) ?? []);
  const compared = new Set(results.map(({ resource }) => resource));
  for (const { manifest, installation } of links.allPods) {
    if (installation || compared.has(manifest.resource)) reportOomKills(manifest, input);
  }
  return results;
}

function driftFromWanted(jobs: readonly Job[], input: Input): DriftResult[] {
  const links = linksFor(jobs, input);
  const byInstallation = groupBy([...links.deployments, ...links.pods], ({ installation }) => [installation]);
  const sent = new Set(input.manifests.ofKinds(JUDGED_KINDS));
  const causes = new Causes(input);
  const results = jobs.flatMap(({ installations, wanted }) => {
    const running = readWorkloads(
      installations.flatMap((each) => byInstallation.get(each) ?? []),
      input,
    );
    // A CSV of the site context only explains the Deployments and Pods that were sent.
    const versions = installations.filter(
      ({ manifest }) => sent.size === 0 || !manifest.fromContext || (isExtension(manifest) && running.length > 0),
    );
    return wanted
      ? holdTo(wanted, { versions, workloads: [...csvWorkloads(versions), ...running], causes }, input)
      : [];
  });
  for (const { manifest, installation } of links.allPods) if (installation) reportOomKills(manifest, input);
  if (results.length === 0 && jobs.length > 0) {
    const message = 'Nothing in the input has a container that an OperatorResources names.';
    input.findings.add(sharedRules['csv-container-not-found'], {
      message,
      hint: "Send the operator's CSV, Deployments or Pods.",
    });
  }
  return results;
}

export const csvDrift = defineOperation({
  id: 'csvDrift',
  path: '/v1/csv/drift',
  summary: 'Check that an operator still has the resources that you want',
  description:
    "Holds CSVs, Deployments and Pods against the overrides, or else against each operator's OperatorResources, and names the cause of each difference. Run it after " +
    'an upgrade, which drops a patch without a word. When a CSV is sent, only its own Deployments and Pods are judged.',
  options: z.object({ ...overrideOptions, ...selectionOptions }),
  result: driftResultSchema,
  example: { files: ['olm/after-upgrade.yaml', 'olm/operator-resources.yaml'] },
  needs: [...JUDGED_KINDS, CLUSTER_EXTENSION, OPERATOR_RESOURCES],
  uses: [SUBSCRIPTION],
  selector: 'csv',
  run(input, options) {
    const jobs = readJobs(input, options);
    const [first] = jobs;
    return first && !first.wanted ? driftFromOptions(first, options, input) : driftFromWanted(jobs, input);
  },
  view: viewDrift,
});
