// Generates a client's types from the spec, type-checks code that uses them, and runs that code.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { lexer } from 'marked';
import createClient from 'openapi-fetch';
import openapiTS, { astToString } from 'openapi-typescript';
import ts from 'typescript';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { exampleEnvelope, OPERATIONS } from '../../src/pipeline/index.js';
import { apiWith } from '../support/api.js';
import { cachesText } from '../support/bulk.js';
import { scratchFolder } from '../support/servers.js';
import { cacheText } from '../support/texts.js';
import { callEveryRoute } from './calls.js';

const context = [{ name: 'caches.yaml', content: cachesText(250) }];
const { app, get } = apiWith({ env: { LOTSE_API_TOKENS: 'token' }, context });
const baseUrl = 'http://lotse.test';
const lotse = createClient({ baseUrl, fetch: app.fetch, headers: { authorization: 'Bearer token' } });

const { folder, remove } = scratchFolder();
const [verdictRecipe, portalRecipe] = lexer(readFileSync('docs/clients.md', 'utf8')).filter(
  ({ lang }) => lang === 'ts',
);
const USERS = {
  calls: readFileSync('test/client/calls.ts', 'utf8'),
  verdict: verdictRecipe.text,
  portal: portalRecipe.text,
};
const pathOf = (name) => join(folder, `${name}.ts`);
let diagnostics;

beforeAll(async () => {
  const types = await openapiTS((await get('/openapi.json')).body, { defaultNonNullable: false });
  writeFileSync(join(folder, 'package.json'), '{"type": "module"}');
  writeFileSync(pathOf('lotse-api'), astToString(types));
  for (const [name, source] of Object.entries(USERS)) writeFileSync(pathOf(name), source);
  const options = { strict: true, skipLibCheck: true, types: [], module: ts.ModuleKind.NodeNext };
  const program = ts.createProgram(Object.keys(USERS).map(pathOf), options);
  diagnostics = ts.getPreEmitDiagnostics(program).map((each) => ts.formatDiagnostic(each, ts.createCompilerHost({})));
  program.emit();
}, 120_000);

afterAll(() => {
  vi.unstubAllGlobals();
  remove();
});

test('code that calls every route, and the recipes, type-check with no cast', () => {
  expect(diagnostics).toEqual([]);
  expect(Object.values(USERS).join('\n')).not.toMatch(/\bas \w|\bany\b/);
  expect(OPERATIONS.map(({ path }) => path).filter((path) => !USERS.calls.includes(`POST('${path}'`))).toEqual([]);
});

test('the calls get their answers', async () => {
  const filesFor = (path) => exampleEnvelope(OPERATIONS.find((each) => each.path === path)).files;
  expect(await callEveryRoute(lotse, filesFor)).toEqual({
    fix: 'memcached-sizing',
    patch: '123m',
    policy: 'native',
    drift: false,
    inspect: false,
    inventory: 'ledger-operator',
    simulate: 'applied',
    kasten: expect.stringMatching(/-svc$/),
    merge: expect.stringMatching(/^ShturvalService/),
    extract: 0,
    set: 1,
    validate: 'ConfigurationValid',
    options: 1,
    profile: 'client',
    build: true,
    check: true,
    results: 'invalid',
    chat: true,
    rule: 'error',
    refused: 'invalid-option',
  });
});

test("the manual's typed client gives a verdict, and throws a problem's detail", async () => {
  vi.stubGlobal('fetch', app.fetch);
  const { verdictOf } = await import(join(folder, 'verdict.js'));
  expect(await verdictOf(baseUrl, 'token', cacheText())).toBe('valid');
  await expect(verdictOf(baseUrl, 'wrong', cacheText())).rejects.toThrow('valid token');
});

test("the manual's portal reads every page, and then nothing while the ETag holds", async () => {
  const { readResults } = await import(join(folder, 'portal.js'));
  const { results, etag } = await readResults(lotse);
  expect(new Set(results.map(({ resource }) => resource.name)).size).toBe(250);
  expect(await readResults(lotse, etag)).toBeUndefined();
});
