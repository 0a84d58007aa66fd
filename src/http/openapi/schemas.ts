import type { RouteConfig } from '@hono/zod-openapi';
import { z } from 'zod';
import { fileSchema, manifestsSchema } from '../../core/file-options.js';
import type { Operation } from '../../core/operation.js';
import { problemSchema, reportHeadSchema } from '../../core/wire.js';
import { fitsInQuery, type OptionInfo, optionsOf } from '../../pipeline/index.js';

/** A token is needed only where `LOTSE_API_TOKENS` is set, hence the empty alternative. */
export const WITH_TOKEN: RouteConfig['security'] = [{ bearer: [] }, {}];

function schemaName({ id }: Operation, suffix: string): string {
  return id.charAt(0).toUpperCase() + id.slice(1) + suffix;
}

function shapeOf(
  options: readonly OptionInfo[],
  schemaOf: (option: OptionInfo) => z.ZodType,
): Record<string, z.ZodType> {
  return Object.fromEntries(options.map((option) => [option.name, schemaOf(option)]));
}

/** A required option may come in the query or in the body, so neither alone can demand it. */
function optional({ schema }: OptionInfo): z.ZodType {
  const { description } = schema;
  return schema.safeParse(undefined).success ? schema : schema.optional().describe(`Required. ${description}`);
}

export function querySchema(operation: Operation, leftOut: readonly string[] = []): z.ZodObject {
  const options = [...optionsOf(operation).values()].filter(
    (each) => fitsInQuery(each) && !leftOut.includes(each.name),
  );
  return z.object(shapeOf(options, inQuery));
}

/** Of an option with several forms, only the one that text can spell. */
function inQuery(option: OptionInfo): z.ZodType {
  const schema = optional(option);
  const inner = schema instanceof z.ZodOptional ? schema.unwrap() : schema;
  if (option.form !== 'list' || !(inner instanceof z.ZodUnion)) return schema;
  return z
    .array(z.string())
    .optional()
    .describe(schema.description ?? '');
}

export function envelopeSchema(operation: Operation): z.ZodType {
  const envelope = z.object({
    manifests: manifestsSchema.optional(),
    files: z.array(fileSchema).optional(),
    ...shapeOf([...optionsOf(operation).values()], optional),
  });
  const description = 'An envelope: manifests, and beside them the options, which beat those in the query.';
  return envelope.meta({ id: schemaName(operation, 'Request'), description });
}

/** If nothing were required here, a generated client would take any object as a form, and check no envelope. */
export function formSchema(operation: Operation): z.ZodType {
  // With no example, Swagger UI makes up a part that holds the word "string".
  const files = z.array(z.string().meta({ format: 'binary' })).meta({ example: [] });
  const fileOptions = [...optionsOf(operation).values()].filter((each) => each.form === 'manifests');
  return z.object({
    files: files.describe('Each file part is a named file. Parts that are no files are options.'),
    ...shapeOf(fileOptions, ({ schema }) => files.optional().describe(schema.description ?? '')),
  });
}

export function reportSchema(operation: Operation, moreFields: Record<string, z.ZodType> = {}): z.ZodType {
  const results = z.array(operation.result).describe('In input order.');
  return reportHeadSchema.extend({ results, ...moreFields }).meta({ id: schemaName(operation, 'Report') });
}

interface DocumentedReply {
  description: string;
  content: Record<string, { schema: z.ZodType }>;
}

export function jsonReply(description: string, schema: z.ZodType): DocumentedReply {
  return { description, content: { 'application/json': { schema } } };
}

const PROBLEMS = {
  400: 'The body is empty or unreadable, or an option is wrong.',
  401: 'The token or the proof is missing or wrong.',
  404: 'There is no such thing.',
  413: 'A limit was exceeded. `detail` names it.',
  415: 'The body has a `Content-Encoding`.',
  422: 'There is nothing to do, or no single result for `format=raw`. With `failOn`, this status carries the report.',
  429: 'There were too many requests. See `Retry-After`.',
};

export function problemReplies(...statuses: (keyof typeof PROBLEMS)[]): Record<string, DocumentedReply> {
  const content = { 'application/problem+json': { schema: problemSchema } };
  const replies = statuses.map((status) => [status, { description: PROBLEMS[status], content }]);
  return { ...Object.fromEntries(replies), default: { description: 'Any other problem.', content } };
}
