import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import type { IncomingMessage } from 'node:http';
import { Agent, request } from 'node:https';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { freePorts } from '../../support/ports.js';
import { sharedPath } from '../../support/shared.js';
import { Processes } from './processes.js';
import { outputOf, type RunOptions, type RunResult, runTool } from './tools.js';

/** The API server signs its own certificate, for the address that it binds, and writes it here. */
const CERTIFICATE = 'certs/apiserver.crt';

/** `body` is parsed when the reply is JSON. */
interface Reply {
  status: number;
  body: ReturnType<typeof JSON.parse>;
}

/** A real API server on loopback, with no nodes: objects are admitted and stored, and nothing runs. */
export class Cluster {
  readonly token = randomUUID();
  /** An administrator's. */
  readonly kubeconfig: string;
  private readonly agent = new Agent({ keepAlive: true, maxSockets: 8 });
  private certificate: Buffer | undefined;

  constructor(
    readonly url: string,
    private readonly processes: Processes,
  ) {
    this.kubeconfig = this.kubeconfigFor(this.token);
  }

  /** Writes a kubeconfig for a token, such as one from `kubectl create token`, and gives its path. */
  kubeconfigFor(token: string, namespace = 'default'): string {
    const { dir } = this.processes;
    const path = join(dir, `kubeconfig-${randomUUID()}`);
    const config = {
      apiVersion: 'v1',
      kind: 'Config',
      clusters: [{ name: 'test', cluster: { server: this.url, 'certificate-authority': join(dir, CERTIFICATE) } }],
      users: [{ name: 'test', user: { token } }],
      contexts: [{ name: 'test', context: { cluster: 'test', user: 'test', namespace } }],
      'current-context': 'test',
    };
    writeFileSync(path, JSON.stringify(config), { mode: 0o600 });
    return path;
  }

  /** Gives the result whatever the status. `outputOf` demands success. */
  kubectl(args: string[], options: RunOptions = {}): Promise<RunResult> {
    return runTool('kubectl', args, { kubeconfig: this.kubeconfig, ...options });
  }

  /** Calls the API as an administrator. A string is sent as it is, and a PATCH is a JSON Patch unless told otherwise. */
  async request(method: string, path: string, body?: unknown, contentType?: string): Promise<Reply> {
    this.certificate ??= this.readCertificate();
    const headers = {
      authorization: `Bearer ${this.token}`,
      'content-type': contentType ?? (method === 'PATCH' ? 'application/json-patch+json' : 'application/json'),
    };
    const reply = await new Promise<IncomingMessage>((done, fail) => {
      request(this.url, { method, path, headers, agent: this.agent, ca: this.certificate }, done)
        .on('error', fail)
        .end(typeof body === 'string' ? body : JSON.stringify(body));
    });
    const content = await text(reply);
    const isJson = reply.headers['content-type']?.startsWith('application/json');
    return { status: reply.statusCode ?? 0, body: isJson ? JSON.parse(content) : content };
  }

  /** Creates CRDs by their file names in `corpus/crds/`, and waits until they are served. */
  async createCrds(...files: string[]): Promise<void> {
    const sources = files.flatMap((file) => ['-f', sharedPath('corpus/crds', file)]);
    // They are too big for the annotation that `apply` writes.
    outputOf(await this.kubectl(['create', ...sources]));
    await this.waitFor('the CRDs to be established', async () => {
      const { status } = await this.kubectl(['wait', '--for=condition=Established', ...sources]);
      return status === 0;
    });
  }

  /** For what takes effect a little later, such as a new admission policy. */
  waitFor(what: string, isDone: () => Promise<boolean>): Promise<void> {
    return this.processes.waitFor(what, isDone);
  }

  stop(): Promise<void> {
    this.agent.destroy();
    return this.processes.stop();
  }

  private readCertificate(): Buffer {
    // The key is written second, so once it exists the certificate is complete.
    readFileSync(join(this.processes.dir, 'certs/apiserver.key'));
    return readFileSync(join(this.processes.dir, CERTIFICATE));
  }
}

/**
 * `controllerManager` adds the controller that aggregates ClusterRoles, and no other. `flags` go to the API server,
 * after the usual ones.
 */
export async function startCluster({ controllerManager = false, flags = [] as string[] } = {}): Promise<Cluster> {
  const [etcd, peer, api] = (await freePorts(3)).map((port) => `127.0.0.1:${port}`);
  const processes = new Processes();
  const cluster = new Cluster(`https://${api}`, processes);
  try {
    startEtcd(processes, `http://${etcd}`, `http://${peer}`);
    startApiServer(processes, cluster, `http://${etcd}`, flags);
    await cluster.waitFor('/readyz', async () => (await cluster.request('GET', '/readyz')).status === 200);
    // The server makes these a little later, and once in a while not at all.
    for (const name of ['default', 'kube-system']) {
      await cluster.request('POST', '/api/v1/namespaces', { metadata: { name } });
    }
    if (controllerManager) await startControllerManager(processes, cluster);
    return cluster;
  } catch (error) {
    await cluster.stop();
    throw error;
  }
}

function startEtcd(processes: Processes, url: string, peerUrl: string): void {
  processes.start('etcd', [
    '--data-dir=etcd',
    '--unsafe-no-fsync',
    `--listen-client-urls=${url}`,
    `--advertise-client-urls=${url}`,
    `--listen-peer-urls=${peerUrl}`,
    `--initial-advertise-peer-urls=${peerUrl}`,
    `--initial-cluster=default=${peerUrl}`,
  ]);
}

function startApiServer(processes: Processes, { url, token }: Cluster, etcdUrl: string, flags: string[]): void {
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  writeFileSync(join(processes.dir, 'sa.key'), privateKey.export({ type: 'pkcs1', format: 'pem' }));
  writeFileSync(join(processes.dir, 'tokens.csv'), `${token},admin,admin,system:masters\n`);
  processes.start('kube-apiserver', [
    `--etcd-servers=${etcdUrl}`,
    '--bind-address=127.0.0.1',
    '--advertise-address=127.0.0.1',
    `--secure-port=${new URL(url).port}`,
    '--endpoint-reconciler-type=none',
    '--cert-dir=certs',
    '--token-auth-file=tokens.csv',
    '--authorization-mode=RBAC',
    '--service-account-key-file=sa.key',
    '--service-account-signing-key-file=sa.key',
    `--service-account-issuer=${url}`,
    '--service-cluster-ip-range=10.0.0.0/24',
    '--disable-admission-plugins=ServiceAccount',
    '--feature-gates=MutatingAdmissionPolicy=true',
    '--runtime-config=admissionregistration.k8s.io/v1beta1=true',
    ...flags,
  ]);
}

async function startControllerManager(processes: Processes, cluster: Cluster): Promise<void> {
  processes.start('kube-controller-manager', [
    `--kubeconfig=${cluster.kubeconfig}`,
    '--controllers=clusterrole-aggregation-controller',
    '--leader-elect=false',
    '--secure-port=0',
  ]);
  // The built-in role "view" is empty until the controller has run.
  await cluster.waitFor('ClusterRoles to be aggregated', async () => {
    const { body } = await cluster.request('GET', '/apis/rbac.authorization.k8s.io/v1/clusterroles/view');
    return body.rules?.length > 0;
  });
}
