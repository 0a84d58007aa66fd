import { describe, expect, test } from 'vitest';
import { apiWith } from '../support/api.js';

const { app, ask, get, post } = apiWith();
const spec = (await get('/openapi.json')).body;

const operations = Object.entries(spec.paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, operation]) => ({ path, method, ...operation })),
);

test('every route of the API is in the spec, and no other', () => {
  const served = app.routes
    .filter(({ method, path }) => method !== 'ALL' && /^\/(?:v1|healthz)/.test(path))
    .map(({ method, path }) => `${method.toLowerCase()} ${path.replace(/:(\w+)/, '{$1}')}`);
  expect(operations.map(({ method, path }) => `${method} ${path}`).sort()).toEqual(served.sort());
});

test('the bearer scheme is on the routes that a token guards', async () => {
  expect(spec.components.securitySchemes.bearer).toMatchObject({ type: 'http', scheme: 'bearer' });
  const guarded = apiWith({ env: { LOTSE_API_TOKENS: 'token' } });
  for (const { path, method, security } of operations) {
    const { status } = await guarded.send(path, { method: method.toUpperCase() });
    expect(status === 401, path).toBe(security.some((scheme) => 'bearer' in scheme));
  }
});

test.each(operations)('$path and its options are described', ({ summary, description, parameters = [] }) => {
  expect(summary).toMatch(/\S+ \S+/);
  expect(description).toMatch(/\S+ \S+/);
  expect(parameters.filter((each) => each.in === 'query' && !each.description).map(({ name }) => name)).toEqual([]);
});

describe.each(operations.filter((each) => each.requestBody?.content['application/yaml']))('$path', (operation) => {
  const { path, requestBody } = operation;
  const { example } = requestBody.content['application/json'];

  test('has an example that works, as JSON and as YAML', async () => {
    const report = await ask(path, example);
    expect(report.results).not.toEqual([]);
    expect(await ask(path, requestBody.content['application/yaml'].example)).toEqual(report);
  });

  test.each(['yaml', 'text', 'markdown', 'sarif', 'gitlab', 'junit', 'openreports'])(
    'answers in %s',
    async (format) => {
      const { status, text } = await post(`${path}?format=${format}`, example);
      expect(status, text).toBe(200);
      expect(text).toMatch(/\S/);
      expect(text).not.toMatch(/undefined|\[object |NaN/);
    },
  );
});
