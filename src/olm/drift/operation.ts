import { z } from 'zod';
import { groupBy } from '../../core/grouping.js';
import { defineOperation, type RequestState } from '../../core/operation.js';
import { quote } from '../../core/words.js';
import { overrideOptions, requireOverrides } from '../../resources/options.js';
import { matchesContainer, type Override } from '../../resources/overrides.js';
import { CSV, DEPLOYMENT, POD, SUBSCRIPTION } from '../kinds.js';
import { type Installation, readInstallations } from '../operators/installations.js';
import { reportUnmatchedOverrides } from '../operators/plan.js';
import { selectionOptions } from '../operators/selection.js';
import { Causes } from './causes.js';
import { compareWorkload, driftRules } from './compare.js';
import { driftResultSchema, viewDrift } from './result.js';
import { readWorkloads, type Workload } from './workloads.js';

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

export const csvDrift = defineOperation({
  id: 'csvDrift',
  path: '/v1/csv/drift',
  summary: 'Check that an operator still has the resources that you want',
  description:
    'Holds CSVs, Deployments and Pods against the overrides, and names the cause of each difference. Run it after ' +
    'an upgrade, which drops a patch without a word. When a CSV is sent, only its own Deployments and Pods are judged.',
  options: z.object({ ...overrideOptions, ...selectionOptions }),
  result: driftResultSchema,
  example: {
    files: ['olm/after-upgrade.yaml'],
    options: { overrides: [{ container: 'manager', requests: { cpu: '400m' } }] },
  },
  needs: JUDGED_KINDS,
  uses: [SUBSCRIPTION],
  selector: 'csv',
  *run(input, options) {
    const { manifests, findings, budget } = input;
    const overrides = requireOverrides(options, input);
    const installations = readInstallations(input, options);
    const hasCsv = options.csv !== undefined || manifests.ofKind(CSV).length > 0;
    const sent = manifests.ofKinds(JUDGED_KINDS);
    const positions = new Map(sent.map((manifest, index) => [manifest, index]));
    const workloads: Workload[] = [
      ...installations.map((each) => ({ manifest: each.manifest, containers: each.containers, installation: each })),
      ...readWorkloads(input, installations, hasCsv),
    ].sort((left, right) => (positions.get(left.manifest) ?? -1) - (positions.get(right.manifest) ?? -1));

    const containers = workloads.flatMap((workload) => workload.containers);
    const at = (workloads[0]?.manifest ?? sent[0])?.root.at('metadata', 'name');
    const name = workloads.length < sent.length ? 'The part of the input that could be judged' : 'The input';
    reportUnmatchedOverrides(overrides, containers, { name, at }, input);
    compareVersions(installations, overrides, input);
    const comparison = { overrides, causes: new Causes(input), findings, budget };
    for (const workload of workloads) {
      const result = compareWorkload(workload, comparison);
      if (result) yield result;
    }
  },
  view: viewDrift,
});
