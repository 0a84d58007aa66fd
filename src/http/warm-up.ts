// V8 compiles a function when it first runs, which makes a first request many times as slow as the later ones.
import { exampleEnvelope, OPERATIONS } from '../pipeline/index.js';
import { createApp } from './app.js';
import { runJob } from './jobs.js';
import { readSettings } from './settings.js';

/** Answers each operation's example. A Worker does it while it starts, when no request is charged for the time. */
export function warmUp(): void {
  const config = { ...readSettings({}, false), loadedAt: '' };
  for (const operation of OPERATIONS) {
    const body = new TextEncoder().encode(JSON.stringify(exampleEnvelope(operation)));
    runJob({ name: operation.id, body }, config);
  }
  createApp().router.match('GET', '/');
}
