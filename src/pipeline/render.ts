import { limitExceeded } from '../core/limits.js';
import type { RawProduct } from '../core/operation.js';
import { Problem } from '../core/problem.js';
import { countOf } from '../core/words.js';
import { REPORT_FORMATS, type Rendered, renderRaw } from '../report/index.js';
import type { Answer } from './conclude.js';

function refuseRaw(reason: string, { report }: Answer): Problem {
  const errors = report.findings.filter(({ severity }) => severity === 'error');
  const causes = errors.map(({ message, pointer, location }) => ({ detail: message, pointer, location }));
  return new Problem('no-single-result', `${reason} Leave format=raw out to see the report.`, causes);
}

export function rawProduct(answer: Answer): RawProduct {
  const { operation, report } = answer;
  if (!report.ok && !operation.rawDespiteErrors) {
    throw refuseRaw(`The report has ${countOf(report.summary.error, 'error')}.`, answer);
  }
  if (operation.rawOfAll) return operation.rawOfAll(report.results);
  if (report.results.length === 1 && operation.raw) return operation.raw(report.results[0]);
  const narrow = operation.selector && report.results.length > 1 ? ` The option ${operation.selector} picks one.` : '';
  throw refuseRaw(`format=raw needs exactly one result, and there are ${report.results.length}.${narrow}`, answer);
}

export function render(answer: Answer): Rendered {
  if (answer.format === 'raw') return renderRaw(rawProduct(answer));
  const format = REPORT_FORMATS[answer.format];
  const body = format.render(answer);
  if (body.length > answer.maxReplyBytes) throw limitExceeded(answer.maxReplyBytes, 'bytes in a reply');
  return { mediaType: format.mediaType, body };
}
