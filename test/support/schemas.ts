import assert from 'node:assert/strict';
import { problemSchema, reportHeadSchema } from '../../src/core/wire.js';
import { OPERATIONS } from '../../src/pipeline/index.js';

const REPORTS = new Map(
  OPERATIONS.map(({ path, result }) => [path, reportHeadSchema.extend({ results: result.array() })]),
);

/** zod drops this key from free-form maps. */
const withoutProto = (value) =>
  JSON.parse(JSON.stringify(value), (key, each) => (key === '__proto__' ? undefined : each));

/** Holds a JSON reply against its schema. The schema strips what it does not know, so extra fields fail too. */
export function assertInSchema(path, contentType, body) {
  const isProblem = contentType.startsWith('application/problem+json');
  const schema = isProblem
    ? problemSchema
    : (body.summary ?? body.findings ?? body.results) && REPORTS.get(path.split('?')[0]);
  if (schema) assert.deepEqual(withoutProto(schema.parse(body)), withoutProto(body));
}
