// The socket of `lotse serve`: HTTP or HTTPS, and a shutdown that cuts no reply short.
import { once } from 'node:events';
import { watchFile } from 'node:fs';
import { createServer, type RequestListener, type Server, type ServerResponse } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { type AddressInfo, Server as NetServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { createSecureContext } from 'node:tls';
import { Problem } from '../../core/problem.js';
import { bytesOf } from '../files.js';
import { tell } from '../terminal.js';

/** Kubernetes kills a pod 30 s after it begins to stop it, and `preStop` takes some of those. */
const DRAIN_TIMEOUT_MS = 20_000;
/** Above the 60 s for which most proxies keep an idle connection, or they send into one that is being closed. */
const KEEP_ALIVE_MS = 75_000;
const CERTIFICATE_POLL_MS = 1000;

export interface ListenOptions {
  readonly port: number;
  readonly host: string;
  readonly tlsCert?: string;
  readonly tlsKey?: string;
}

function readPair(certPath: string, keyPath: string): { cert: Buffer; key: Buffer } {
  const pair = { cert: Buffer.from(bytesOf(certPath)), key: Buffer.from(bytesOf(keyPath)) };
  try {
    // An empty file, as in the middle of a renewal, would otherwise count as no certificate at all.
    if (pair.cert.length === 0 || pair.key.length === 0) throw new Error('a file is empty');
    createSecureContext(pair);
    return pair;
  } catch (error) {
    const cause = (error as Error).message;
    throw new Problem('misconfigured', `${certPath} and ${keyPath} are no certificate and its key, in PEM: ${cause}.`);
  }
}

function serverFor({ tlsCert, tlsKey }: ListenOptions): Server {
  if (tlsCert === undefined && tlsKey === undefined) return createServer();
  if (!tlsCert || !tlsKey) throw new Problem('invalid-option', '--tls-cert and --tls-key go together.');
  const server = createSecureServer(readPair(tlsCert, tlsKey));
  const renew = (): void => {
    try {
      server.setSecureContext(readPair(tlsCert, tlsKey));
      tell('The certificate was read again.');
    } catch (error) {
      tell(`The old certificate stays. ${(error as Error).message}`);
    }
  };
  for (const path of [tlsCert, tlsKey]) watchFile(path, { persistent: false, interval: CERTIFICATE_POLL_MS }, renew);
  return server;
}

async function listen(server: Server, { port, host, tlsCert }: ListenOptions): Promise<string> {
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const cause = code === 'EADDRINUSE' ? 'the port is in use. Choose another with --port' : message;
    throw new Problem('misconfigured', `Cannot listen on ${host}, port ${port}: ${cause}.`);
  }
  const address = `${host.includes(':') ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`;
  return `${tlsCert ? 'https' : 'http'}://${address}`;
}

/** Node's own `close` takes a connection for idle once its reply is queued, and so cuts off a slow reader. */
async function drain(server: Server, underWay: ReadonlySet<ServerResponse>): Promise<void> {
  NetServer.prototype.close.call(server);
  const lastOnItsConnection = (response: ServerResponse): void => {
    if (!response.headersSent) response.setHeader('connection', 'close');
  };
  underWay.forEach(lastOnItsConnection);
  server.prependListener('request', (_, response) => lastOnItsConnection(response));
  for (const deadline = Date.now() + DRAIN_TIMEOUT_MS; underWay.size > 0 && Date.now() < deadline; ) await sleep(20);
  server.closeAllConnections();
}

/** Serves until SIGTERM or SIGINT, and then until the replies under way are out. */
export async function listenUntilSignal(listener: RequestListener, options: ListenOptions): Promise<void> {
  const server = serverFor(options);
  const underWay = new Set<ServerResponse>();
  server.keepAliveTimeout = KEEP_ALIVE_MS;
  server.on('request', (request, response) => {
    underWay.add(response.once('close', () => underWay.delete(response)));
    listener(request, response);
  });
  const url = await listen(server, options);
  const signal = Promise.race([once(process, 'SIGTERM'), once(process, 'SIGINT')]);
  tell(`Listening on ${url}`);
  await signal;
  await drain(server, underWay);
}
