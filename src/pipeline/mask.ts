// An operation gets the site context already masked (see `load`), so it has no credential to give away. What is left
// for this stage is to keep a mask from being applied to a cluster, and to say that there is one.
import { commonRules } from '../core/common-rules.js';
import type { Operation } from '../core/operation.js';
import { Problem } from '../core/problem.js';
import type { Finding } from '../core/wire.js';
import { isObject, type Json, type JsonObject } from '../kube/json.js';
import { type MaskedContext, withoutNumbers } from '../masking/index.js';
import { type Answer, viewOf } from './conclude.js';
import type { Loaded } from './load/index.js';
import type { ParsedRequest } from './load/request.js';
import { rawProduct } from './render.js';
import { RULES } from './rules.js';

const holdsMask = (value: unknown): boolean => withoutNumbers(value) !== value;

/** Messages cut long values short, so a credential is known by its start. */
const TELLING_LENGTH = 12;
const SHORTEST_CUT = 3;

/** Its start, and what is left of that where a message is cut in the middle of it. */
function spellingsOf(credential: string): string[] {
  const start = credential.slice(0, TELLING_LENGTH);
  const cuts = Array.from(start, (_, length) => `${start.slice(0, length)}…`).slice(SHORTEST_CUT);
  return [start, ...cuts].flatMap((each) => [each, JSON.stringify(each).slice(1, -1)]);
}

/** `/v1/results` judges the real values. A finding that quotes a credential is told in the words of its rule. */
function withoutCredentials(findings: readonly Finding[], { credentials }: MaskedContext): Finding[] {
  // A short credential may be an everyday word, so it counts only in findings on its own manifest.
  const long = [...credentials.values()].flat().filter(({ length }) => length >= TELLING_LENGTH);
  const everywhere = [...new Set(long.flatMap(spellingsOf))];
  const uncut = everywhere.filter((spelling) => !spelling.endsWith('…'));
  return findings.map((finding) => {
    const [text, rule] = [`${finding.message} ${finding.hint}`, RULES.get(finding.rule)];
    const own = (credentials.get(finding.resource) ?? []).flatMap(spellingsOf);
    const spellings = (text.includes('…') ? everywhere : uncut).concat(own);
    const isQuoted = spellings.some((spelling) => text.includes(spelling));
    return isQuoted ? { ...finding, message: `${rule?.title}.`, hint: rule?.remedy } : finding;
  });
}

function withoutCommand(step: Json): Json {
  if (!isObject(step) || !holdsMask(step.command)) return step;
  const { command: _, ...rest } = step;
  return rest;
}

/** Results keep their shell commands in `commands` and `steps[].command`. */
function withoutMaskedCommands({ ...result }: JsonObject): JsonObject {
  if (Array.isArray(result.commands)) result.commands = result.commands.filter((command) => !holdsMask(command));
  if (Array.isArray(result.steps)) result.steps = result.steps.map(withoutCommand);
  return result;
}

/** Such a result says itself that it was masked, and needs no warning. */
function hasRedactedField({ result }: Operation): boolean {
  return 'shape' in result && isObject(result.shape) && 'redacted' in result.shape;
}

function refuseMaskedRaw(answer: Answer): void {
  if (!holdsMask(rawProduct(answer).value)) return;
  const detail = 'Credentials would be masked, so format=raw is refused. Add redact=false, if this server allows it.';
  throw new Problem('no-single-result', detail);
}

export function mask(answer: Answer, { masks }: Loaded, request: ParsedRequest): Answer {
  const { operation, report } = answer;
  const { site, redact, findings } = request;
  if (operation.loads === 'context' && site && redact) {
    return { ...answer, report: { ...report, findings: withoutCredentials(report.findings, site.masked()) } };
  }
  // A fixed file is the caller's own text, which must come back byte for byte.
  if (masks.count === 0 || operation.fixes) return answer;

  // What a repository gets back is verdicts, or its own files, which may be written to disk.
  const masked = new Set(operation.loads === 'repository' ? [] : report.results.filter(holdsMask));
  if (masked.size > 0 && answer.format === 'raw') refuseMaskedRaw(answer);
  const flag = hasRedactedField(operation) && { redacted: true };
  if (masked.size > 0 && !flag) {
    findings.add(commonRules['values-masked'], { message: 'Credentials in the result are masked. Do not apply it.' });
  }
  const shown = {
    ...report,
    findings: (masked.size > 0 ? findings.list() : report.findings).map((finding) => ({
      ...finding,
      ...withoutNumbers({ message: finding.message, hint: finding.hint }),
    })),
    ...(report.valueChanges && { valueChanges: withoutNumbers(report.valueChanges) }),
    results: report.results.map((each) =>
      masked.has(each) && isObject(each) ? withoutNumbers({ ...withoutMaskedCommands(each), ...flag }) : each,
    ),
  };
  return { ...answer, report: shown, blocks: () => viewOf(operation, shown) };
}
