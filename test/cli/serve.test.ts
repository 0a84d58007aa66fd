import { once } from 'node:events';
import { renameSync, rmSync, symlinkSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { buffer, json } from 'node:stream/consumers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { freePort, startServer } from '../support/servers.js';
import { cacheText, classText, stream, VALIDATE } from '../support/texts.js';
import { folderWith, useCommand, writeFiles } from './support.js';

const { path, lotse } = useCommand();
const PATIENTLY = { timeout: 30_000, interval: 100 };

async function serve(env) {
  const port = await freePort();
  const server = await startServer([path, 'serve', '--port', String(port)], port, { env });
  onTestFinished(server.stop);
  return server;
}

async function judge({ url }) {
  const reply = await fetch(url + VALIDATE, { method: 'POST', body: cacheText({ className: 'shop', cores: 2 }) });
  const { results, findings } = await reply.json();
  return { verdict: results[0].verdict, rules: findings.map(({ rule }) => rule) };
}

test('a changed context is read again, and a broken one leaves the old', async () => {
  const folder = folderWith({ 'class.yaml': classText('shop', 1) });
  const server = await serve({ LOTSE_CONTEXT: folder, LOTSE_PUBLIC: 'true' });
  expect((await judge(server)).verdict).toBe('invalid');

  writeFiles(folder, { 'class.yaml': classText('shop', 4) });
  await vi.waitFor(async () => expect((await judge(server)).verdict).toBe('valid'), PATIENTLY);

  writeFiles(folder, { 'class.yaml': 'a: b\n c: d\n' });
  await vi.waitFor(() => expect(server.output.stderr).toMatch(/old site context stays.*class\.yaml:2/), PATIENTLY);
  expect(await judge(server)).toMatchObject({ verdict: 'valid', rules: expect.arrayContaining(['context-stale']) });
});

test('callers learn where the context broke, and not the text that stands there', async () => {
  const folder = folderWith({ 'class.yaml': classText('shop', 1) });
  const server = await serve({ LOTSE_CONTEXT: folder, LOTSE_PUBLIC: 'true' });
  const state = async () => (await fetch(`${server.url}/v1/context`)).json();
  const before = await state();

  writeFiles(folder, { 'deep/new.yaml': 'password: *hunter2\n' });
  await vi.waitFor(async () => expect((await state()).reloadError).toMatch(/deep\/new\.yaml:1/), PATIENTLY);
  expect(await state()).toEqual({ ...before, reloadError: expect.not.stringContaining('hunter2') });

  rmSync(join(folder, 'deep'), { recursive: true });
  await vi.waitFor(async () => expect((await state()).reloadError).toBeNull(), PATIENTLY);
});

test('metrics count requests by route, and the context by scope and verdict', async () => {
  const folder = folderWith({ 'class.yaml': classText('shop', 1), 'clusters/a/cache.yaml': cacheText({ cores: 99 }) });
  const server = await serve({ LOTSE_CONTEXT: folder, LOTSE_CONTEXT_SCOPES: 'clusters/*', LOTSE_PUBLIC: 'true' });
  await judge(server);
  const lines = (await (await fetch(`${server.url}/metrics`)).text()).split('\n');
  expect(lines).toContain(`lotse_requests_total{method="POST",route="${VALIDATE}",status="200"} 1`);
  expect(lines).toContain('lotse_manifests{scope="clusters/a",verdict="invalid"} 1');
  expect(lines).toContain('lotse_manifests{scope="",verdict="valid"} 1');
});

const FLEET = stream(...Array.from({ length: 3000 }, (_, index) => cacheText({ name: `cache-${index}` })));

test('a full queue is a 503, small requests pass it, and work for callers who left is dropped', async () => {
  const server = await serve();
  const leaving = new AbortController();
  const send = () =>
    fetch(server.url + VALIDATE, { method: 'POST', body: FLEET.padEnd(1_100_000), signal: leaving.signal });
  const refused = await Promise.any(
    Array.from({ length: 80 }, () => send().then((reply) => (reply.status === 503 ? reply : Promise.reject(reply)))),
  );
  expect([refused.headers.get('retry-after'), (await refused.json()).code]).toEqual(['2', 'overloaded']);
  expect((await judge(server)).verdict).toBe('pending');

  leaving.abort();
  await vi.waitFor(() => expect(server.output.stdout.match(/"status":499/g)?.length).toBeGreaterThan(5), PATIENTLY);
});

test('a thread that dies costs one request', async () => {
  const server = await serve({ NODE_OPTIONS: '--max-old-space-size=100', LOTSE_MAX_BODY_BYTES: '400000000' });
  const fatal = await fetch(server.url + VALIDATE, { method: 'POST', body: `[${'{"a":{}},'.repeat(1_500_000)}1]` });
  expect(await fatal.json()).toMatchObject({ code: 'internal-error' });
  expect((await judge(server)).verdict).toBe('pending');
  expect((await fetch(server.url + VALIDATE, { method: 'POST', body: FLEET })).status).toBe(200);
});

test('on SIGTERM, a slow reader still gets the whole of a large reply', async () => {
  const server = await serve();
  const body = stream(FLEET, FLEET, FLEET);
  const [reply] = await once(request(`${server.url}${VALIDATE}?format=yaml`, { method: 'POST' }).end(body), 'response');
  const stopped = server.stop();
  await vi.waitFor(() => expect(fetch(`${server.url}/healthz`)).rejects.toThrow(), PATIENTLY);
  expect((await buffer(reply)).length).toBe(Number(reply.headers['content-length']));
  expect(await stopped).toBe(0);
});

test('a mounted ConfigMap is read without its twins, and again when the kubelet swaps its link', async () => {
  const folder = folderWith({ '..1/class.yaml': classText('shop', 1), '..2/class.yaml': classText('shop', 4) });
  symlinkSync('..1', join(folder, '..data'));
  symlinkSync('..data/class.yaml', join(folder, 'class.yaml'));
  const server = await serve({ LOTSE_CONTEXT: folder, LOTSE_PUBLIC: 'true' });
  expect((await judge(server)).verdict).toBe('invalid');
  expect((await (await fetch(`${server.url}/v1/results`)).json()).results).toHaveLength(1);

  symlinkSync('..2', join(folder, '..data_tmp'));
  renameSync(join(folder, '..data_tmp'), join(folder, '..data'));
  await vi.waitFor(async () => expect((await judge(server)).verdict).toBe('valid'), PATIENTLY);
});

test.each([
  ['a context that does not parse', 'a: b\n c: d\n', { LOTSE_PUBLIC: 'true' }, 'site.yaml:2'],
  ['a context with no tokens', classText('shop', 1), {}, 'LOTSE_API_TOKENS'],
  ['a token with a space', classText('shop', 1), { LOTSE_API_TOKENS: 'two words' }, 'Token 1'],
])('%s stops the start', (_, content, settings, cause) => {
  const env = { ...settings, LOTSE_CONTEXT: folderWith({ 'site.yaml': content }) };
  const { status, stderr } = lotse(['serve', '--port', '0'], { env, timeout: 30_000 });
  expect(status).toBe(2);
  expect(stderr).toContain(cause);
});

test('on SIGTERM, a request under way is still answered', async () => {
  const server = await serve();
  const sending = request(server.url + VALIDATE, { method: 'POST', headers: { expect: '100-continue' } });
  await once(sending, 'continue');
  const stopped = server.stop();
  await vi.waitFor(() => expect(fetch(`${server.url}/healthz`)).rejects.toThrow(), PATIENTLY);

  const [reply] = await once(sending.end(cacheText()), 'response');
  expect(await json(reply)).toMatchObject({ ok: true });
  expect(await stopped).toBe(0);
});

test('a chunked body with no end is refused, and the server goes on', async () => {
  const server = await serve();
  const sending = request(server.url + VALIDATE, { method: 'POST' }).on('error', () => {});
  const chunk = '#'.repeat(65_536);
  const pump = () => sending.write(chunk, (error) => error || setImmediate(pump));
  pump();
  const [reply] = await once(sending, 'response');
  expect(await json(reply)).toMatchObject({ status: 413, detail: expect.stringContaining('4,194,304 bytes') });
  sending.destroy();
  expect((await fetch(`${server.url}/healthz`)).status).toBe(200);
});
