import { afterAll, beforeAll } from 'vitest';
import { ENFORCING } from '../support/admission.js';
import { startNode } from '../support/servers.js';

const SMALL_HEAP = { NODE_OPTIONS: '--max-old-space-size=128' };

/** A server with a Worker's memory for all tests of a file. If a request exhausts it, that test fails. */
export function useSmallServer() {
  let server;
  beforeAll(async () => {
    server = await startNode({ env: { ...SMALL_HEAP, ...ENFORCING } });
  }, 120_000);
  afterAll(() => server?.stop());

  return async (path, body, headers) => {
    const text = typeof body === 'string' || body instanceof Uint8Array ? body : JSON.stringify(body);
    const reply = await fetch(server.url + path, { method: 'POST', headers, body: text });
    const isJson = reply.headers.get('content-type').includes('json');
    return { status: reply.status, body: await (isJson ? reply.json() : reply.text()) };
  };
}
