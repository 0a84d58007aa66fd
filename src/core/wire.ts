// The shapes that every route shares. `.meta({ id })` names a schema in the OpenAPI document.
import { z } from 'zod';
import { PROBLEMS, type ProblemCode } from './problem.js';

export const severitySchema = z.enum(['error', 'warning', 'note']).meta({
  id: 'Severity',
  description:
    'error: the cluster would refuse it, or the result cannot be had. ' +
    'warning: accepted, and probably not what was meant. note: worth knowing.',
});
export type Severity = z.infer<typeof severitySchema>;

export const locationSchema = z
  .object({
    file: z.string().optional().describe('Present when the text had a name.'),
    line: z.int(),
    column: z.int(),
    endLine: z.int(),
    endColumn: z.int().describe('Exclusive.'),
    inContext: z.boolean().optional().describe('True when the file is one of the site context, not of the request.'),
  })
  .meta({ id: 'Location', description: 'A stretch of a text. Lines and columns start at 1.' });
export type Location = z.infer<typeof locationSchema>;

export const resourceSchema = z
  .object({ apiVersion: z.string(), kind: z.string(), name: z.string(), namespace: z.string().optional() })
  .meta({ id: 'Resource', description: 'Names one manifest.' });
export type Resource = z.infer<typeof resourceSchema>;

const fixSchema = z
  .object({
    title: z.string(),
    safe: z.boolean().describe('False when it makes a choice that the author may not have meant.'),
    patch: z
      .array(
        z.object({
          op: z.enum(['add', 'remove', 'replace', 'move', 'copy', 'test']),
          from: z.string().optional(),
          path: z.string(),
          value: z.unknown().optional(),
        }),
      )
      .describe("An RFC 6902 patch for the finding's resource."),
    replacements: z
      .array(z.object({ location: locationSchema, text: z.string() }))
      .describe('The same change as edits of the text. Empty for a value that changes with its YAML anchor.'),
  })
  .meta({ id: 'Fix', description: 'A remedy that a new check has confirmed.' });
export type FindingFix = z.infer<typeof fixSchema>;

const findingSchema = z
  .object({
    rule: z.string().describe('An id from `GET /v1/rules`.'),
    severity: severitySchema,
    message: z.string(),
    hint: z.string().optional().describe('What to do about it.'),
    resource: resourceSchema.optional(),
    pointer: z.string().optional().describe('An RFC 6901 pointer into that resource.'),
    location: locationSchema.optional(),
    scope: z.string().optional().describe('The cluster that it concerns, when a repository is split into scopes.'),
    fix: fixSchema.optional(),
    routine: z.boolean().optional().describe('True for a warning that is usual with such input. Text folds these.'),
  })
  .meta({ id: 'Finding' });
export type Finding = z.infer<typeof findingSchema>;

const summarySchema = z
  .object({ error: z.int(), warning: z.int(), note: z.int() })
  .meta({ id: 'Summary', description: 'Counts all findings, also those that were cut or filtered out.' });
export type Summary = z.infer<typeof summarySchema>;

export const countsSchema = z
  .object({ valid: z.int(), invalid: z.int(), pending: z.int(), skipped: z.int() })
  .meta({ id: 'Counts', description: 'The manifests with each verdict, before filters and pages.' });
export type Counts = z.infer<typeof countsSchema>;

export const changeSchema = z
  .object({
    pointer: z.string().describe('An RFC 6901 pointer into the merged values.'),
    from: z.unknown().optional().describe('Absent for a new leaf.'),
    to: z.unknown().optional().describe('Absent for a leaf that is gone.'),
  })
  .meta({ id: 'SspChange' });
export type ValueChange = z.infer<typeof changeSchema>;

const valueChangesSchema = z
  .object({
    service: z.string(),
    scope: z.string().optional().describe('The cluster. Absent when the changes are the same in all.'),
    changes: z.array(changeSchema),
  })
  .meta({ id: 'ValueChanges', description: 'How the merged values of one service change.' });
export type ValueChanges = z.infer<typeof valueChangesSchema>;

/** A report without its `results`, whose type is each route's own. */
export const reportHeadSchema = z.object({
  ok: z.boolean().describe('True when no finding is an error.'),
  summary: summarySchema,
  counts: countsSchema.optional().describe('Where a whole repository was checked.'),
  findings: z.array(findingSchema).describe('Errors first.'),
  valueChanges: z.array(valueChangesSchema).optional().describe('Where a repository was checked with `previous`.'),
  truncated: z.boolean().optional().describe('True when there were more findings than are returned.'),
  contextRevision: z.string().optional().describe('The hash of the site context, when one was used.'),
});
export type Report<Result = unknown> = z.infer<typeof reportHeadSchema> & {
  results: Result[];
  nextCursor?: string;
};

export const verdictSchema = z.enum(['valid', 'invalid', 'pending', 'skipped']);

export const outcomeSchema = z
  .object({
    resource: resourceSchema,
    verdict: verdictSchema.describe('pending: it waits for another resource. skipped: Lotse does not judge it.'),
    checkedBy: z
      .array(z.enum(['schema', 'lotse']))
      .describe("schema: what the API server checks. lotse: Lotse's own rules for the kind. Empty when skipped."),
    reason: z.string().optional().describe('Why it was skipped.'),
    location: locationSchema.optional(),
    scope: z.string().optional().describe('The cluster that it was judged in. Absent for shared files.'),
  })
  .meta({ id: 'CheckResult', description: 'The verdict on one manifest.' });
export type Outcome = z.infer<typeof outcomeSchema>;

/** For replies only. In a request, `z.record` would drop a `__proto__` key. */
export const jsonObjectSchema = z.record(z.string(), z.unknown());

export const jsonPatchSchema = z
  .array(
    z.object({
      op: z.enum(['add', 'remove', 'replace', 'test']),
      path: z.string(),
      value: z.unknown().optional(),
    }),
  )
  .meta({ id: 'JsonPatch', description: 'A strict RFC 6902 patch.' });

const causeSchema = z.object({
  detail: z.string(),
  pointer: z.string().optional(),
  location: locationSchema.optional(),
});
export type ProblemCause = z.infer<typeof causeSchema>;

export const problemSchema = z
  .object({
    type: z.string(),
    title: z.string(),
    status: z.int(),
    detail: z.string(),
    code: z.enum(Object.keys(PROBLEMS) as ProblemCode[]),
    errors: z.array(causeSchema).optional(),
  })
  .meta({ id: 'Problem', description: 'An RFC 9457 problem: the request could not be answered.' });
export type ProblemDetails = z.infer<typeof problemSchema>;
