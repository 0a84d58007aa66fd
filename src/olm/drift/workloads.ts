// The CSVs, Deployments and Pods to judge, each linked to what it is made from.

import { groupBy } from '../../core/grouping.js';
import type { Field, Manifest } from '../../core/manifest.js';
import type { Input } from '../../core/operation.js';
import { readFields } from '../../manifests/index.js';
import { DEPLOYMENT, POD } from '../kinds.js';
import { type Container, containersOf, operatorNameOf, podSpecSchema, textAt } from '../operators/csv.js';
import type { Installation } from '../operators/installations.js';
import { deploymentNamesOf, hasEnded, mayShareNamespace, ownerName } from '../operators/pods.js';

export interface Workload {
  readonly manifest: Manifest;
  readonly containers: readonly Container[];
  readonly installation: Installation | undefined;
  /** For a Pod, its Deployment when that was sent. */
  readonly deployment?: Workload;
}

/** Finds the CSV of a deployment's name. During an upgrade there are two, and the owner tells which. */
function installationFinder(
  installations: readonly Installation[],
  { budget }: Input,
): (name: string, namespace: string | undefined, owner?: string) => Installation | undefined {
  const byDeployment = groupBy(installations, ({ deployments }) => deployments.map(({ name }) => name));
  return (name, namespace, owner) => {
    const named = byDeployment.get(name) ?? [];
    budget.charge(named.length);
    const near = named.filter((each) => mayShareNamespace(each.namespace, namespace));
    if (owner === undefined) return near.at(-1);
    const operator = operatorNameOf(owner);
    return near.findLast((each) => each.manifest.name === owner) ?? near.findLast((each) => each.operator === operator);
  };
}

/** With `onlyOwn`, what belongs to none of the CSVs is left out: many operators share one label selector. */
export function readWorkloads(input: Input, installations: readonly Installation[], onlyOwn: boolean): Workload[] {
  const findInstallation = installationFinder(installations, input);
  const workloads = new Map<Manifest, Workload>();

  function add(podSpec: Field, name: string, links: Omit<Workload, 'containers'>): void {
    if ((onlyOwn && !links.installation) || readFields(podSpec, podSpecSchema, input).errors.length > 0) return;
    workloads.set(links.manifest, { ...links, containers: containersOf(podSpec, name, 0) });
  }

  function csvOf(deployment: Manifest): Installation | undefined {
    const label = textAt(deployment, 'metadata', 'labels', 'olm.owner');
    const owner = ownerName(deployment, 'ClusterServiceVersion') ?? label;
    return findInstallation(deployment.name, deployment.namespace, owner);
  }

  const csvs = new Map(input.manifests.ofKind(DEPLOYMENT).map((manifest) => [manifest, csvOf(manifest)]));
  for (const [manifest, installation] of csvs) {
    add(manifest.root.at('spec', 'template', 'spec'), manifest.name, { manifest, installation });
  }

  const sentByName = groupBy([...csvs.keys()], ({ name }) => [name]);
  for (const manifest of input.manifests.ofKind(POD).filter((pod) => !hasEnded(pod))) {
    const names = deploymentNamesOf(manifest);
    const name =
      names.find((each) => sentByName.has(each) || findInstallation(each, manifest.namespace)) ?? names[0] ?? '';
    const named = sentByName.get(name) ?? [];
    input.budget.charge(named.length);
    const sent = named.findLast(({ namespace }) => mayShareNamespace(namespace, manifest.namespace));
    const installation = sent ? csvs.get(sent) : findInstallation(name, manifest.namespace);
    add(manifest.root.at('spec'), name, { manifest, installation, deployment: sent && workloads.get(sent) });
  }
  return [...workloads.values()];
}
