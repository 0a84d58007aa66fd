// V8 compiles a function when it first runs, which makes a first request many times as slow as the later ones.
import { exampleEnvelope, OPERATIONS } from '../pipeline/index.js';
import { routeRequests } from './app.js';
import { runJob } from './jobs.js';
import { EMPTY_REPLY } from './replies.js';
import { readSettings } from './settings.js';

/**
 * Answers each operation's example. A Worker does it while it starts, when no request is charged for the time.
 * There it may make neither a body nor a random id, so the requests and the replies have no body.
 */
export async function warmUp(): Promise<void> {
  const settings = readSettings({}, false);
  for (const operation of OPERATIONS) {
    const body = new TextEncoder().encode(JSON.stringify(exampleEnvelope(operation)));
    runJob({ name: operation.id, body, query: [['format', 'json']] }, { ...settings, loadedAt: '' });
  }
  const app = routeRequests({ env: {}, settings, run: () => EMPTY_REPLY, log: JSON.stringify });
  const headers = { accept: '*/*', 'x-request-id': 'warm-up' };
  for (const { path } of OPERATIONS) await app.request(`${path}?format=json`, { method: 'POST', headers });
}
