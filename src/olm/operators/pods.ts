// An operator's Deployments and Pods as the cluster has them, and whether they are ready.
import { groupBy } from '../../core/grouping.js';
import type { Manifest } from '../../core/manifest.js';
import type { Input } from '../../core/operation.js';
import { childOf } from '../../kube/json.js';
import { DEPLOYMENT, POD } from '../kinds.js';
import { type Csv, type Deployment, textAt } from './csv.js';

/** A CSV that failed for one of these reasons would not get its Deployment back, if that were deleted. */
const BLOCKS_INSTALL = /OperatorGroup|OwnerConflict|^Invalid|NoTargetNamespaces|Requirements|NoRetry/;

export function ownerName({ root }: Manifest, kind: string): string | undefined {
  const owners = root.at('metadata', 'ownerReferences').items();
  const name = owners.find(({ value }) => childOf(value, 'kind') === kind)?.at('name').value;
  return typeof name === 'string' ? name : undefined;
}

export function withoutLastWord(name: string): string {
  return name.slice(0, Math.max(0, name.lastIndexOf('-')));
}

/** A ReplicaSet is named `<deployment>-<hash>`, and its Pods add one more word. The likeliest name comes first. */
export function deploymentNamesOf(pod: Manifest): string[] {
  const replicaSet = ownerName(pod, 'ReplicaSet');
  if (replicaSet !== undefined) return [withoutLastWord(replicaSet)];
  if (pod.root.at('metadata', 'ownerReferences').items().length > 0) return [];
  return [withoutLastWord(withoutLastWord(pod.name)), withoutLastWord(pod.name)];
}

export function mayShareNamespace(left: string | undefined, right: string | undefined): boolean {
  return left === undefined || right === undefined || left === right;
}

export function hasEnded(pod: Manifest): boolean {
  return ['Succeeded', 'Failed'].includes(textAt(pod, 'status', 'phase') ?? '');
}

function isFalse({ root }: Manifest, type: string): boolean {
  const conditions = root.at('status', 'conditions').items();
  return conditions.some(({ value }) => childOf(value, 'type') === type && childOf(value, 'status') === 'False');
}

function isPodUnready(pod: Manifest): boolean {
  if (hasEnded(pod) || textAt(pod, 'metadata', 'deletionTimestamp') !== undefined) return false;
  const containers = pod.root.at('status', 'containerStatuses').items();
  const hasUnreadyContainer = containers.some(
    (each) => each.at('ready').value === false || !!each.at('state', 'waiting').value,
  );
  return hasUnreadyContainer || isFalse(pod, 'Ready') || textAt(pod, 'status', 'phase') === 'Pending';
}

function isDeploymentUnready(deployment: Manifest): boolean {
  const unavailable = deployment.root.at('status', 'unavailableReplicas').value;
  return !!unavailable || isFalse(deployment, 'Available') || isFalse(deployment, 'Progressing');
}

/**
 * Gives a function that finds the deployments which OLM waits for. Until they are ready or deleted, it does not pass a
 * change on. Where only the CSV's phase tells of trouble, any of its deployments may be the cause.
 */
export function unreadyFinder({
  known,
  budget,
}: Input): (csv: Csv, namespace: string | undefined) => readonly Deployment[] {
  const unready = [...known.latest(POD).filter(isPodUnready), ...known.latest(DEPLOYMENT).filter(isDeploymentUnready)];
  const byDeployment = groupBy(unready, (each) => (each.kind === POD.kind ? deploymentNamesOf(each) : [each.name]));
  return ({ manifest, deployments }, namespace) => {
    const phase = textAt(manifest, 'status', 'phase');
    if (BLOCKS_INSTALL.test(textAt(manifest, 'status', 'reason') ?? '')) return [];
    const shown = deployments.filter(({ name }) => {
      const named = byDeployment.get(name) ?? [];
      budget.charge(named.length);
      return named.some((each) => mayShareNamespace(each.namespace, namespace));
    });
    return shown.length === 0 && (phase === 'Failed' || phase === 'Installing') ? deployments : shown;
  };
}
