// An AdmissionReview, as the API server sends it and wants it back.
import { z } from 'zod';
import { Budget } from '../core/budget.js';
import { limitsFor } from '../core/limits.js';
import type { Field } from '../core/manifest.js';
import { Problem } from '../core/problem.js';
import { jsonObjectSchema } from '../core/wire.js';
import { clip } from '../core/words.js';
import { isObject, type Key } from '../kube/json.js';
import { dottedPath, parseSource, wordIssue } from '../manifests/index.js';
import type { OptionTexts, PipelineConfig } from '../pipeline/index.js';
import { printableLine } from '../report/index.js';

/** The API server cuts a longer warning, and drops warnings once they have 4,096 characters together. */
const MAX_WARNING_LENGTH = 256;
const MAX_WARNINGS = 12;

const HEAD = { apiVersion: 'admission.k8s.io/v1', kind: 'AdmissionReview' } as const;
const headSchema = z.object({ apiVersion: z.literal(HEAD.apiVersion), kind: z.literal(HEAD.kind) });
const objectSchema = z.object({ apiVersion: z.string(), kind: z.string().min(1) }).nullish();

export const reviewSchema = headSchema
  .extend({
    request: z
      .object({
        uid: z.string().min(1).max(256),
        operation: z.enum(['CREATE', 'UPDATE', 'DELETE', 'CONNECT']),
        subResource: z.string().nullish(),
        namespace: z.string().nullish(),
        userInfo: z.object({ username: z.string().nullish() }).nullish(),
        object: objectSchema,
        oldObject: objectSchema,
      })
      .refine(({ operation, object }) => object || operation === 'DELETE', { path: ['object'], error: 'is required' }),
  })
  .meta({ id: 'AdmissionReviewRequest', description: 'The fields of an AdmissionReview that Lotse reads.' });

const responseSchema = z.object({
  allowed: z.boolean(),
  status: jsonObjectSchema.optional().describe('For a denial: `code` 422, and the errors in `message`.'),
  warnings: z.array(z.string()).optional(),
  patchType: z.literal('JSONPatch').optional(),
  patch: z.string().optional().describe('A JSON Patch, in base64.'),
});
export type Response = z.infer<typeof responseSchema>;

export const answeredReviewSchema = headSchema
  .extend({ response: responseSchema.extend({ uid: z.string() }) })
  .meta({ id: 'AdmissionReviewResponse' });
export type AnsweredReview = z.infer<typeof answeredReviewSchema>;

export interface Webhook extends PipelineConfig {
  /** Names the scope, if there is one. */
  readonly query: OptionTexts;
  readonly isEnforcing: boolean;
}

export interface Review {
  readonly uid: string;
  /** It concerns a part of an object, such as its status, and not the object. */
  readonly isPartial: boolean;
  readonly namespace: string | undefined;
  readonly isByController: boolean;
  /** Undefined when it is deleted. */
  readonly object: Field | undefined;
  readonly oldObject: Field | undefined;
}

export function readReview(body: Uint8Array, maxBodyBytes: number): Review {
  const { documents, faults } = parseSource({ content: body, unlocated: true }, new Budget(limitsFor(maxBodyBytes)));
  const [review] = documents;
  if (!review || documents.length > 1 || faults.length > 0) {
    throw new Problem('unreadable-input', `The body must be one AdmissionReview. ${faults[0]?.message ?? ''}`.trim());
  }
  const { data, error } = reviewSchema.safeParse(review.value, { error: wordIssue });
  if (error) {
    const causes = error.issues.map(({ path, message }) => `${dottedPath(path as Key[]) || 'it'} ${message}`);
    throw new Problem(
      'unreadable-input',
      `The body is no AdmissionReview of ${HEAD.apiVersion}: ${causes.join('; ')}.`,
    );
  }
  const { uid, operation, subResource, namespace, userInfo } = data.request;
  const objectAt = (key: string): Field | undefined =>
    isObject(review.at('request', key).value) ? review.at('request', key) : undefined;
  return {
    uid,
    isPartial: !!subResource || operation === 'CONNECT',
    namespace: namespace || undefined,
    isByController: /^system:(?:serviceaccount:|kube-)/.test(userInfo?.username ?? ''),
    object: operation === 'DELETE' ? undefined : objectAt('object'),
    oldObject: objectAt('oldObject'),
  };
}

/** One short line. `rule` is kept whole, since it is what people look up. */
export function warningOf(message: string, rule?: string): string {
  const suffix = rule === undefined ? '' : ` [${rule}]`;
  return clip(printableLine(`lotse: ${message}`), MAX_WARNING_LENGTH - suffix.length) + suffix;
}

export function answered({ uid }: Review, { warnings: all = [], ...response }: Response): AnsweredReview {
  const warnings = [...new Set(all)];
  const leftOut = warnings.splice(MAX_WARNINGS).length;
  if (leftOut > 0) warnings.push(warningOf(`${leftOut} more. "lotse check" shows all.`));
  return { ...HEAD, response: { uid, ...response, ...(warnings.length > 0 && { warnings }) } };
}
