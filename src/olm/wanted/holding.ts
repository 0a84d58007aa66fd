// Holds one operator to its OperatorResources.
import type { Field } from '../../core/manifest.js';
import type { RequestState } from '../../core/operation.js';
import type { Causes } from '../drift/causes.js';
import { compareWorkload } from '../drift/compare.js';
import type { DriftResult } from '../drift/result.js';
import type { Workload } from '../drift/workloads.js';
import { showsContainers } from '../extensions/operators.js';
import type { Installation } from '../operators/installations.js';
import { reportUnmatchedOverrides } from '../operators/plan.js';
import type { OperatorResources } from './manifest.js';
import { reportContradiction } from './matching.js';

interface Subject {
  /** Each must have the containers. */
  readonly versions: readonly Installation[];
  /** Each must have the values. */
  readonly workloads: readonly Workload[];
  readonly causes: Causes;
}

/** The finding stands at the override, unless that lies in the site context and the CSV does not. */
function reportMissingContainers(
  { manifest, overrides }: OperatorResources,
  version: Installation,
  state: RequestState,
): void {
  const { name, root, fromContext } = version.manifest;
  const place = (index: number): Field =>
    manifest.fromContext && !fromContext
      ? root.at('spec', 'install', 'spec', 'deployments')
      : manifest.root.at('spec', 'overrides', index, 'container');
  for (const [index, override] of overrides.entries()) {
    reportUnmatchedOverrides([override], version.containers, { name, at: place(index) }, state);
  }
}

export function holdTo(
  wanted: OperatorResources,
  { versions, workloads, causes }: Subject,
  state: RequestState,
): DriftResult[] {
  const containers = workloads.flatMap((workload) => workload.containers);
  if (containers.some((each) => reportContradiction(wanted, each, state))) return [];
  for (const version of versions) if (showsContainers(version, state)) reportMissingContainers(wanted, version, state);
  const comparison = { overrides: wanted.overrides, causes, findings: state.findings, budget: state.budget };
  return workloads.flatMap((workload) => compareWorkload(workload, comparison) ?? []);
}
