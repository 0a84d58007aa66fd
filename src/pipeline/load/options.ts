import { z } from 'zod';
import { type FileOptionKind, fileOptionKinds } from '../../core/file-options.js';
import type { Operation } from '../../core/operation.js';
import { quote } from '../../core/words.js';
import { cached } from '../../kube/cached.js';
import { FORMATS } from '../../report/index.js';
import { RULES, suggestRule } from '../rules.js';

function unknownRule({ input }: { input?: unknown }): string {
  return `names ${quote(String(input))}, which is no rule. ${suggestRule(String(input))}`;
}

export const ruleIdsSchema = z
  .array(z.string().refine((id) => RULES.has(id), { error: unknownRule }))
  .overwrite((ids) => [...new Set(ids)]);

/** The options of every route. */
export const commonOptionsSchema = z.object({
  format: z
    .enum(FORMATS)
    .optional()
    .describe('The form of the reply. `raw` is the bare product, such as the patch or the values, for a pipe.'),
  failOn: z
    .enum(['error', 'warning'])
    .optional()
    .describe('Answer with status 422 when a finding is at least this severe. The report stays the same.'),
  ignore: ruleIdsSchema.optional().describe('Rule ids whose findings are dropped before `ok` is decided.'),
  redact: z
    .boolean()
    .optional()
    .describe(
      "Masks the site context's credentials, and on `/v1/ssp/*` the request's too. On by default for `text` and `markdown`.",
    ),
  filename: z.string().max(1024).optional().describe('The name of a plain body, for the locations of findings.'),
  context: z.boolean().optional().describe('`false` leaves the site context out.'),
  scope: z
    .string()
    .optional()
    .describe(
      'The scope of the site context to use, such as `clusters/prod` or just `prod`. Without it, only its shared files count.',
    ),
});
export type CommonOptions = z.infer<typeof commonOptionsSchema>;

type ScalarForm = 'text' | 'number' | 'boolean';

/** How an option is written outside an envelope. A `structured` one is JSON or YAML text there. */
export type OptionForm = ScalarForm | 'list' | 'structured' | FileOptionKind;

export interface OptionInfo {
  readonly name: string;
  readonly schema: z.ZodType;
  readonly form: OptionForm;
}

function formOf(schema: z.core.$ZodType): OptionForm {
  const file = fileOptionKinds.get(schema);
  if (file) return file.kind;
  if (schema instanceof z.ZodBoolean) return 'boolean';
  if (schema instanceof z.ZodNumber) return 'number';
  if (schema instanceof z.ZodString || schema instanceof z.ZodEnum) return 'text';
  if (schema instanceof z.ZodLiteral) return typeof [...schema.values][0] === 'number' ? 'number' : 'text';
  if (schema instanceof z.ZodArray) return formOf(schema.element) === 'text' ? 'list' : 'structured';
  if (schema instanceof z.ZodPipe) return formOf(schema.in instanceof z.ZodTransform ? schema.out : schema.in);
  if (schema instanceof z.ZodUnion) {
    return schema.options.map(formOf).find((form) => form !== 'structured') ?? 'structured';
  }
  const { def } = schema._zod;
  return 'innerType' in def ? formOf(def.innerType as z.core.$ZodType) : 'structured';
}

export function holdsFiles({ form }: OptionInfo): boolean {
  return form === 'manifests' || form === 'named-values' || form === 'named-files';
}

/** What an option is called in a form and on a command line, where it takes one thing at a time. */
export function singularName({ name, form }: OptionInfo): string {
  return form === 'named-files' ? name.replace(/s$/, '') : name;
}

export function fitsInQuery(option: OptionInfo): boolean {
  return !holdsFiles(option) && option.form !== 'structured';
}

function describeOptions(shape: Record<string, z.ZodType>): ReadonlyMap<string, OptionInfo> {
  return new Map(Object.entries(shape).map(([name, schema]) => [name, { name, schema, form: formOf(schema) }]));
}

const optionsByOperation = new WeakMap<Operation, ReadonlyMap<string, OptionInfo>>();

/** An operation's own options, then those of every route. */
export function optionsOf(operation: Operation): ReadonlyMap<string, OptionInfo> {
  return cached(optionsByOperation, operation, () =>
    describeOptions({ ...operation.options.shape, ...commonOptionsSchema.shape }),
  );
}
