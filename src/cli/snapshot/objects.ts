// The objects of a cluster that Lotse reads.
import { groupBy } from '../../core/grouping.js';
import { Problem } from '../../core/problem.js';
import { isObject, type JsonObject, valueAt } from '../../kube/json.js';
import { OWN_KINDS } from '../../pipeline/index.js';
import { tell } from '../terminal.js';
import { type Kubectl, qualified } from './kubectl.js';

const EVERYWHERE = '--all-namespaces';
const METRICS = 'pods.metrics.k8s.io';
const NO_COPIES = '--selector=!olm.copiedFrom';
const OPERATOR_LABELS = ['olm.owner', 'olm.operatorframework.io/owner-name'];
const PROFILE_SECRETS = ['secrets', '--namespace=kube-system', '--selector=cluster.shturval.tech/manifest'];

/** The API server cuts a generated name to this length, and then adds five letters. */
const MAX_GENERATED_PREFIX = 58;

function metadataText(object: JsonObject, key: 'name' | 'namespace'): string {
  return String(valueAt(object, ['metadata', key]));
}

/** Many operators share one selector, so the name must fit as well. */
function isPodOf(pod: JsonObject, deployment: JsonObject): boolean {
  const prefix = `${metadataText(deployment, 'name')}-`.slice(0, MAX_GENERATED_PREFIX);
  const labels = Object.entries(valueAt(deployment, ['spec', 'selector', 'matchLabels']) ?? {});
  return (
    metadataText(pod, 'name').startsWith(prefix) &&
    labels.every(([key, value]) => valueAt(pod, ['metadata', 'labels', key]) === value)
  );
}

async function operatorWorkloads(kubectl: Kubectl, hasMetrics: boolean): Promise<JsonObject[]> {
  const deployments: JsonObject[] = [];
  for (const label of OPERATOR_LABELS) {
    deployments.push(...(await kubectl.get('deployments.apps', EVERYWHERE, `--selector=${label}`)));
  }
  const objects = [...deployments];
  for (const [namespace, own] of groupBy(deployments, (each) => [metadataText(each, 'namespace')])) {
    const here = `--namespace=${namespace}`;
    const pods = (await kubectl.get('pods', here)).filter((pod) => own.some((each) => isPodOf(pod, each)));
    const names = new Set(pods.map((pod) => metadataText(pod, 'name')));
    const samples = hasMetrics && names.size > 0 ? await kubectl.get(METRICS, here) : [];
    objects.push(...pods, ...samples.filter((sample) => names.has(metadataText(sample, 'name'))));
  }
  return objects;
}

/** Both repeat the object, and are often larger than it. */
function dropBookkeeping(object: JsonObject): JsonObject {
  const { metadata } = object;
  if (!isObject(metadata)) return object;
  delete metadata.managedFields;
  if (isObject(metadata.annotations)) delete metadata.annotations['kubectl.kubernetes.io/last-applied-configuration'];
  return object;
}

/** A kind that the cluster lacks is left out. One that it refuses, or fails to list, is a problem. */
export async function readCluster(kubectl: Kubectl, withSecrets: boolean): Promise<JsonObject[]> {
  const { resources, unavailable } = await kubectl.discover();
  const lost = OWN_KINDS.find(({ group }) => unavailable.has(group));
  if (lost) throw new Problem('unreadable-input', `The cluster's API ${lost.group} does not answer.`);
  const hasMetrics = [...resources.values()].includes(METRICS);
  if (!hasMetrics) tell('The metrics API is absent or down, so there are no PodMetrics.');

  const own = OWN_KINDS.flatMap(({ kind, group }) => resources.get(qualified(kind, group)) ?? []);
  const lists = [
    ...(own.length > 0 ? [['customresourcedefinitions', ...own, '--ignore-not-found']] : []),
    ...own.map((resource) => [resource, EVERYWHERE, NO_COPIES]),
    ['limitranges', EVERYWHERE],
    ['clusterroles.rbac.authorization.k8s.io'],
    ...(withSecrets ? [PROFILE_SECRETS] : []),
  ];
  let objects: JsonObject[] = [];
  for (const list of lists) objects = objects.concat(await kubectl.get(...list));
  objects = objects.concat(await operatorWorkloads(kubectl, hasMetrics));
  return objects.map(dropBookkeeping);
}
