// The validating webhook: `/v1/check` on one object, against the site context.
import { Budget } from '../core/budget.js';
import { groupBy } from '../core/grouping.js';
import type { Field } from '../core/manifest.js';
import type { Finding } from '../core/wire.js';
import { clip } from '../core/words.js';
import { manifestsIn } from '../manifests/index.js';
import { answer, CHECK, DOMAINS, type OptionTexts, type Part, RESULTS } from '../pipeline/index.js';
import { printableLine } from '../report/index.js';
import { type Response, type Review, type Webhook, warningOf } from './review.js';

const MAX_DENIAL_ERRORS = 10;
const MAX_ERROR_LENGTH = 600;

/** A deletion leaves nothing to check, and the status is what the cluster said before this change. */
const IGNORED = ['ignore', 'nothing-checked,status-failed'] as const;

function findingsOn(object: Field | undefined, previous: Field | undefined, webhook: Webhook): Finding[] {
  const parts: Part[] = [
    ...(object ? [{ name: 'manifests', source: { field: object } }] : []),
    ...(previous ? [{ name: 'previous', source: { field: previous } }] : []),
  ];
  const config = { ...webhook, isAdmitted: true, annotationsKeepErrors: webhook.isEnforcing };
  const { findings } = answer(CHECK, { query: [...webhook.query, IGNORED], parts }, config).report;
  return findings.filter(({ severity }) => severity !== 'note');
}

/** Messages of the context may be reworded to keep a credential out, so there they do not count. */
function identityOf({ rule, resource, pointer, message, location }: Finding): string {
  return JSON.stringify([rule, resource?.kind, resource?.name, pointer, location?.inContext ? location : message]);
}

/** Those that the site context has without the object, too. Where it has too many to list, any may be among them. */
function contextsOwn(errors: readonly Finding[], webhook: Webhook): Finding[] {
  const inContext = errors.filter(({ location }) => location?.inContext);
  return [...groupBy(inContext, ({ rule }) => [rule])].flatMap(([rule, ofRule]) => {
    // Text has no pages, and `IGNORED` replaces the list in the context's .lotse.yaml, as it does for the object.
    const query: OptionTexts = [...webhook.query, IGNORED, ['format', 'text'], ['rules', rule]];
    const { findings, truncated } = answer(RESULTS, { query }, { ...webhook, annotationsKeepErrors: true }).report;
    return truncated ? ofRule : findings;
  });
}

/** An object that is wrong already must stay changeable, or even its finalizer could not be removed. */
function newErrors(errors: readonly Finding[], { oldObject }: Review, webhook: Webhook): Finding[] {
  if (errors.length === 0) return [];
  const earlier = oldObject ? findingsOn(oldObject, undefined, webhook) : [];
  const known = new Set([...earlier, ...contextsOwn(errors, webhook)].map(identityOf));
  return errors.filter((error) => !known.has(identityOf(error)));
}

function deniable(findings: readonly Finding[], { object, oldObject, isByController }: Review): Finding[] {
  const { manifests } = manifestsIn([object ?? [], oldObject ?? []].flat(), new Budget());
  const onlyWarns = (finding: Finding): boolean =>
    DOMAINS.some((domain) => manifests.some((each) => domain.onlyWarns?.(finding, each, isByController)));
  return findings.filter((finding) => finding.severity === 'error' && !onlyWarns(finding));
}

/** kubectl shows only the text, so a finding on another manifest names that one. */
function textOf({ message, resource, location }: Finding): string {
  return location?.inContext && resource ? `${resource.kind} ${resource.name}: ${message}` : message;
}

function denialOf(errors: readonly Finding[]): Response['status'] {
  const lines = errors.slice(0, MAX_DENIAL_ERRORS).map((error) => {
    const text = `${textOf(error).replace(/\.?$/, '.')} ${error.hint ?? ''}`;
    return `${clip(printableLine(text), MAX_ERROR_LENGTH)} [${error.rule}]`;
  });
  if (errors.length > lines.length) lines.push(`And ${errors.length - lines.length} more.`);
  return { code: 422, reason: 'Invalid', message: lines.join('\n') };
}

export function validate(review: Review, webhook: Webhook): Response {
  if (!review.object && !review.oldObject) return { allowed: true };
  const findings = findingsOn(review.object, review.oldObject, webhook);
  const denials = new Set(webhook.isEnforcing ? newErrors(deniable(findings, review), review, webhook) : []);
  const warnings = findings.filter((each) => !denials.has(each)).map((each) => warningOf(textOf(each), each.rule));
  return denials.size === 0
    ? { allowed: true, warnings }
    : { allowed: false, status: denialOf([...denials]), warnings };
}
