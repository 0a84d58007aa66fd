import { expect, test } from 'vitest';
import { apiWith, get, post, send } from '../support/api.js';
import { cacheText, configText, MERGE, podText, stream, VALIDATE } from '../support/texts.js';

const good = configText('a: 1');

test.each([
  ['no body', () => post(MERGE, ''), 400, 'empty-body', /--data-binary/],
  ['blanks', () => post(MERGE, ' \n'), 400, 'empty-body', /manifests/],
  ['an envelope with options only', () => post(MERGE, { service: 'web' }), 400, 'empty-body', /site context/],
  ['a syntax error', () => post(MERGE, `${good}---\na: [`), 400, 'unreadable-input', /line 10/],
  [
    'a broken form',
    () => post(MERGE, 'x', { 'content-type': 'multipart/form-data; boundary=b' }),
    400,
    'unreadable-input',
    /multipart/,
  ],
  ['an unknown option', () => post(`${MERGE}?servise=web`, good), 400, 'invalid-option', /Did you mean "service"/],
  ['one in an envelope', () => post(MERGE, { manifests: good, failon: 'error' }), 400, 'invalid-option', /"failOn"/],
  ['manifests in the query', () => post(`${MERGE}?manifests=a`, good), 400, 'invalid-option', /no option/],
  [
    'a file with no content',
    () => post(MERGE, { files: [{ name: 'a' }] }),
    400,
    'invalid-option',
    /content is required/,
  ],
  ['a wrong value', () => post(`${MERGE}?redact=maybe`, good), 400, 'invalid-option', /redact must be true or false/],
  ['a wrong format', () => post(`${MERGE}?format=xml`, good), 400, 'invalid-option', /format must be json, yaml/],
  ['two values for one', () => post(`${MERGE}?service=a&service=b`, good), 400, 'invalid-option', /one value/],
  ['an unknown rule', () => post(`${MERGE}?ignore=duplicate-keys`, good), 400, 'invalid-option', /"duplicate-key"/],
  ['files in the query', () => post(`${MERGE}?previous=old.yaml`, good), 400, 'invalid-option', /holds files/],
  [
    'a file with no content',
    () => post(MERGE, { files: [{ name: 'a' }] }),
    400,
    'invalid-option',
    /files\[0\]\.content/,
  ],
  ['raw where there is none', () => post('/v1/check?format=raw', good), 400, 'invalid-option', /no raw/],
  ['a scope with no context', () => post(`${MERGE}?scope=prod`, good), 400, 'invalid-option', /site context/],
  ['a wrong path', () => get('/v1/ssp/marge'), 404, 'not-found', /"\/v1\/ssp\/merge"/],
  ['a wrong rule', () => get('/v1/rules/constructor'), 404, 'not-found', /no rule/],
  ['a wrong method', () => get(MERGE), 405, 'method-not-allowed', /POST/],
  ['gzip', () => post(MERGE, good, { 'content-encoding': 'gzip' }), 415, 'unsupported-encoding', /gzip/],
  ['other kinds', () => post(MERGE, podText), 422, 'nothing-to-do', /has Pod \(v1\)/],
  ['comments', () => post(MERGE, '# nothing\n'), 422, 'nothing-to-do', /no manifest/],
  [
    'raw of two',
    () => post(`${MERGE}?format=raw`, stream(good, configText('a: 1', 'db'))),
    422,
    'no-single-result',
    /service picks one/,
  ],
])('%s is a problem', async (_, request, status, code, detail) => {
  const reply = await request();
  expect(reply).toMatchObject({ status, body: { status, code, detail: expect.stringMatching(detail) } });
  expect(reply.headers.get('content-type')).toBe('application/problem+json');
});

test('a 405 names the method that works', async () => {
  expect((await send('/healthz', { method: 'DELETE' })).headers.get('allow')).toBe('GET, HEAD');
});

test('a wrong option in an envelope has its place', async () => {
  const { body } = await post(MERGE, `manifests: []\nredact: 3\n`);
  expect(body.errors).toMatchObject([{ pointer: '/redact', location: { line: 2 } }]);
});

test('nothing-to-do points out a near miss', async () => {
  const { body } = await post(VALIDATE, cacheText().replace('Memcached\n', 'Memcache\n'));
  expect(body.errors).toMatchObject([
    { detail: expect.stringContaining('Did you mean Memcached'), location: { line: 2 } },
  ]);
});

test('a failure of ours is a bare 500, and its log line has no message', async () => {
  const lines = [];
  const rateLimiter = { limit: () => Promise.reject(new TypeError('hunter2\n    at hunter2')) };
  const reply = await apiWith({ rateLimiter, log: (line) => lines.push(line) }).post(MERGE, good);
  expect(reply).toMatchObject({ status: 500, body: { code: 'internal-error' } });
  expect(JSON.parse(lines[0])).toMatchObject({ status: 500, error: 'TypeError' });
  expect(reply.text + lines).not.toContain('hunter2');
});
