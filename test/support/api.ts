// Calls the app in-process. It uses Web APIs only, so that it also runs in workerd.
import { createApp } from '../../src/http/app.js';
import { assertInSchema } from './schemas.js';

/** Takes the options of `createApp`, such as `{ env, context: [{ name, content }] }`. */
export function apiWith(options = {}) {
  const app = createApp(options);

  async function send(path, init = {}) {
    const reply = await app.request(path, init);
    // workerd warns of `text()` on YAML.
    const text = new TextDecoder().decode(await reply.arrayBuffer());
    const contentType = reply.headers.get('content-type') ?? '';
    const body = text && contentType.includes('json') ? JSON.parse(text) : undefined;
    if (body) assertInSchema(path, contentType, body);
    return { status: reply.status, headers: reply.headers, text, body };
  }

  /** Objects and arrays are sent as JSON; anything else as it is. */
  function post(path, body, headers = {}) {
    const isJson = Array.isArray(body) || Object.getPrototypeOf(body) === Object.prototype;
    return send(path, { method: 'POST', headers, body: isJson ? JSON.stringify(body) : body });
  }

  /** Posts, demands status 200, and gives the report. */
  async function ask(path, body, headers = {}) {
    const reply = await post(path, body, headers);
    // Not with `expect`, which would count as the test's own assertion.
    if (reply.status !== 200) throw new Error(`Status ${reply.status}: ${reply.text.slice(0, 500)}`);
    return reply.body;
  }

  return { app, send, post, ask, get: (path, headers = {}) => send(path, { headers }) };
}

export const { send, post, ask, get } = apiWith();

export const findingsOf = (report, rule) => report.findings.filter((finding) => finding.rule === rule);
export const rulesOf = (report) => report.findings.map((finding) => finding.rule);

/** The 1-based number of the first line that holds `part`. */
export const lineOf = (text, part) => text.split('\n').findIndex((line) => line.includes(part)) + 1;
