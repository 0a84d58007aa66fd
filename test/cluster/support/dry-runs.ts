// Asks a real API server whether it would take an object.
import { builtInKind, guessResource, splitApiVersion } from '../../../src/kube/kinds.js';
import { type Cluster, startCluster } from './cluster.js';

/** These judge an object by what else is in the cluster, or by its settings. */
const STATEFUL_PLUGINS = [
  ...['NamespaceLifecycle', 'Priority', 'RuntimeClass', 'LimitRanger', 'ResourceQuota', 'PodSecurity'],
  ...['PersistentVolumeClaimResize', 'DefaultTolerationSeconds', 'StorageObjectInUseProtection'],
  ...['MutatingAdmissionWebhook', 'ValidatingAdmissionWebhook', 'MutatingAdmissionPolicy', 'ValidatingAdmissionPolicy'],
];

/** So do these refusals: a port or an address that is taken, or outside the cluster's range. */
const BY_CLUSTER_STATE = /already allocated|not in the valid range|failed to allocate/;

/** A server that judges each object on its own. */
export function startPlainCluster(): Promise<Cluster> {
  const flags = [
    '--allow-privileged=true',
    '--service-cluster-ip-range=10.0.0.0/16,fd00::/112',
    `--disable-admission-plugins=${STATEFUL_PLUGINS}`,
  ];
  return startCluster({ flags });
}

function collectionOf({ apiVersion, kind, metadata }): string {
  const { group } = splitApiVersion(apiVersion);
  const namespace = (typeof metadata?.namespace === 'string' && metadata.namespace) || 'default';
  // One that cannot stand in a URL is refused for being different.
  const inUrl = /^[\w.-]*\w$/.test(namespace) ? namespace : 'default';
  const scope = builtInKind(group, kind)?.namespaced === false ? '' : `/namespaces/${inUrl}`;
  return `/${group ? 'apis' : 'api'}/${apiVersion}${scope}/${guessResource(kind)}`;
}

async function send(cluster: Cluster, method: string, path: string, object?: unknown) {
  const { status, body } = await cluster.request(method, path, object);
  if (status >= 300) throw new Error(`${method} ${path}: ${body.message ?? body}`);
  return body;
}

export function store(cluster: Cluster, object) {
  return send(cluster, 'POST', collectionOf(object), object);
}

/** As `kubectl get` shows it. */
export async function dumpOf(cluster: Cluster, object) {
  const dump = await send(cluster, 'GET', `${collectionOf(object)}/${object.metadata.name}`);
  delete dump.metadata.managedFields;
  return dump;
}

/**
 * The server's reason to refuse a new object, or the replacement of `stored`: "" when it takes it, and undefined
 * when the reason lies in the cluster and not in the object.
 */
export async function refusalOf(cluster: Cluster, object, stored?): Promise<string | undefined> {
  const query = '?dryRun=All&fieldValidation=Strict';
  const versioned = stored && {
    ...object,
    metadata: { ...object.metadata, resourceVersion: stored.metadata.resourceVersion },
  };
  const reply = stored
    ? cluster.request('PUT', `${collectionOf(stored)}/${stored.metadata.name}${query}`, versioned)
    : cluster.request('POST', collectionOf(object) + query, object);
  const { status, body } = await reply.catch((error) => {
    // The server's validation panics on a few objects, such as a Job with a successPolicy and no completions.
    if (error.code === 'ECONNRESET') return { status: 500, body: 'The server dropped the connection.' };
    throw error;
  });
  // The name is only found to be taken once the object has passed.
  if (status < 300 || body.reason === 'AlreadyExists') return '';
  const message = body.message ?? body;
  return BY_CLUSTER_STATE.test(message) ? undefined : message;
}
