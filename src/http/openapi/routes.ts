import type { RouteConfig } from '@hono/zod-openapi';
import { z } from 'zod';
import type { Operation } from '../../core/operation.js';
import { ruleSchema } from '../../core/rule.js';
import { toYaml } from '../../manifests/index.js';
import { contextStateSchema, exampleEnvelope, OPERATIONS, RESULTS } from '../../pipeline/index.js';
import { admissionRoutes } from './admission-routes.js';
import { chatRoutes } from './chat-routes.js';
import {
  envelopeSchema,
  formSchema,
  jsonReply,
  problemReplies,
  querySchema,
  reportSchema,
  WITH_TOKEN,
} from './schemas.js';

const REPORT = 'The report, also when the verdict is bad. `format` and `Accept` give it in other forms than JSON.';

function headOf({ id, path, summary, description }: Operation): Omit<RouteConfig, 'method' | 'responses'> {
  const [, , group = '', action] = path.split('/');
  return { operationId: id, path, summary, description, tags: [action ? group : 'check'], security: WITH_TOKEN };
}

function operationRoute(operation: Operation): RouteConfig {
  const example = exampleEnvelope(operation);
  const content = {
    'application/json': { schema: envelopeSchema(operation), example },
    'application/yaml': { schema: z.string(), example: toYaml(example) },
    'multipart/form-data': { schema: formSchema(operation) },
  };
  const description = 'Manifests as they are (a YAML stream, JSON objects, a List), an envelope, or a form with files.';
  return {
    ...headOf(operation),
    method: 'post',
    request: { query: querySchema(operation), body: { description, content } },
    responses: { 200: jsonReply(REPORT, reportSchema(operation)), ...problemReplies(400, 401, 413, 415, 422, 429) },
  };
}

function resultsRoute(): RouteConfig {
  const nextCursor = z.string().optional().describe('Present while there is a further page.');
  return {
    ...headOf(RESULTS),
    method: 'get',
    request: { query: querySchema(RESULTS, ['filename', 'context']) },
    responses: {
      200: jsonReply(REPORT, reportSchema(RESULTS, { nextCursor })),
      304: { description: 'Nothing has changed since the `ETag` in `If-None-Match`.' },
      ...problemReplies(400, 401, 404, 429),
    },
  };
}

function contextRoute(): RouteConfig {
  return {
    method: 'get',
    path: '/v1/context',
    operationId: 'context',
    tags: ['check'],
    security: WITH_TOKEN,
    summary: 'The state of the site context',
    description: 'Its revision, whether a reload failed, and the verdicts of each scope in numbers.',
    responses: { 200: jsonReply('The state.', contextStateSchema), ...problemReplies(401, 404, 429) },
  };
}

function infoRoutes(): RouteConfig[] {
  const shared = { method: 'get' as const, tags: ['about'], security: [] };
  const rules = z.object({ rules: z.array(ruleSchema) }).meta({ id: 'Rules' });
  const health = z.object({ status: z.literal('ok'), version: z.string() }).meta({ id: 'Health' });
  return [
    {
      ...shared,
      path: '/v1/rules',
      operationId: 'listRules',
      summary: 'List the rules',
      description: 'Every rule that a finding can name, with its remedy and what it is based on.',
      responses: { 200: jsonReply('The catalogue.', rules), ...problemReplies(429) },
    },
    {
      ...shared,
      path: '/v1/rules/{id}',
      operationId: 'getRule',
      summary: 'Look up a rule',
      description: 'The rule that a finding names in its `rule` field.',
      request: { params: z.object({ id: z.string().meta({ example: 'memcached-sizing' }) }) },
      responses: { 200: jsonReply('The rule.', ruleSchema), ...problemReplies(404, 429) },
    },
    {
      ...shared,
      path: '/healthz',
      operationId: 'health',
      summary: 'See that Lotse is up',
      description: 'For probes. It needs no token.',
      responses: { 200: jsonReply('Lotse is up.', health), ...problemReplies() },
    },
  ];
}

export function documentedRoutes(): RouteConfig[] {
  return [
    ...OPERATIONS.map(operationRoute),
    resultsRoute(),
    contextRoute(),
    ...chatRoutes(),
    ...admissionRoutes(),
    ...infoRoutes(),
  ];
}
