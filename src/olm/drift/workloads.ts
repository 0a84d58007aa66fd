// The CSVs, Deployments and Pods to judge, each linked to what it is made from.
import type { Manifest } from '../../core/manifest.js';
import type { RequestState } from '../../core/operation.js';
import { defineRules } from '../../core/rule.js';
import { quote } from '../../core/words.js';
import { readFields } from '../../manifests/index.js';
import { isExtension } from '../extensions/read.js';
import { POD } from '../kinds.js';
import { type Container, containersOf, podSpecSchema } from '../operators/csv.js';
import type { Installation } from '../operators/installations.js';
import type { Link } from './links.js';

export const workloadRules = defineRules({
  'csv-oom-killed': {
    severity: 'warning',
    title: "An operator's container ran out of memory",
    description: 'Its state or its last state is OOMKilled, so what it uses now says little about what it needs.',
    remedy: 'Raise its memory limit, and do not lower its memory request.',
    basis: 'documented',
  },
});

export interface Workload {
  readonly manifest: Manifest;
  readonly containers: readonly Container[];
  /** The CSV that it is made from, or the ClusterExtension that owns it. */
  readonly installation: Installation | undefined;
  /** For a Pod, its Deployment when that was sent. */
  readonly deployment?: Workload;
}

/** The CSVs themselves. A ClusterExtension holds no containers. */
export function csvWorkloads(installations: readonly Installation[]): Workload[] {
  const csvs = installations.filter(({ manifest }) => !isExtension(manifest));
  return csvs.map((installation) => ({
    manifest: installation.manifest,
    containers: installation.containers,
    installation,
  }));
}

/** Deployments must come before their Pods. One with errors is reported and left out. */
export function readWorkloads(links: readonly Link[], state: RequestState): Workload[] {
  const workloads = new Map<Manifest, Workload>();
  for (const { manifest, name, installation, deployment } of links) {
    const podSpec =
      manifest.kind === POD.kind ? manifest.root.at('spec') : manifest.root.at('spec', 'template', 'spec');
    if (readFields(podSpec, podSpecSchema, state).errors.length > 0) continue;
    workloads.set(manifest, {
      manifest,
      containers: containersOf(podSpec, name, 0),
      installation,
      deployment: deployment && workloads.get(deployment),
    });
  }
  return [...workloads.values()];
}

/** Warns of each container of a Pod that ran out of memory, and gives their names. */
export function reportOomKills({ root, name: pod }: Manifest, { findings, budget }: RequestState): string[] {
  const statuses = ['containerStatuses', 'initContainerStatuses'].flatMap((key) => root.at('status', key).items());
  budget.charge(statuses.length);
  return statuses.flatMap((status) => {
    const reasons = ['state', 'lastState'].map((key) => status.at(key, 'terminated', 'reason'));
    const at = reasons.find(({ value }) => value === 'OOMKilled');
    const name = status.at('name').value;
    if (!at || typeof name !== 'string') return [];
    const message = `Container ${quote(name)} of Pod ${quote(pod)} was killed for lack of memory.`;
    findings.add(workloadRules['csv-oom-killed'], { message, at });
    return [name];
  });
}
