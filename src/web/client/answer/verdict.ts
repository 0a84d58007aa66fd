// The one line that people act on. It says "OK" only of what was really judged.
import type { Report } from '../../../core/wire.js';
import { countOf } from '../../../core/words.js';
import { isObject } from '../../../kube/json.js';
import type { Failure } from '../api.js';
import { type Child, h } from '../dom.js';
import { icon, type Tone } from '../icons.js';

interface Subject {
  isExample: boolean;
  /** The report speaks of the files as they would be after its fixes. */
  isFixed: boolean;
}

function banner(tone: Tone, headline: string, rest: Child): HTMLElement {
  return h('div', `verdict ${tone}`, icon(tone), h('strong', '', headline), ' ', h('span', '', rest));
}

/** The counts tell too, since a filter can hide the finding. */
function gapIn({ findings, counts, results }: Report): string | undefined {
  const has = (rule: string): boolean => findings.some((finding) => finding.rule === rule);
  if (has('nothing-checked') || (counts && counts.valid + counts.invalid + counts.pending === 0)) {
    return 'Nothing was checked';
  }
  if (has('scope-not-chosen')) return 'Choose a scope';
  return results.some((result) => isObject(result) && result.complete === false) ? 'Not fully evaluated' : undefined;
}

function headlineOf(report: Report, { isFixed }: Subject): [Tone, string] {
  if (!report.ok) return ['error', 'Not OK'];
  const gap = gapIn(report);
  if (gap) return ['warning', gap];
  if (isFixed) return ['note', 'OK after the fixes'];
  return report.summary.warning > 0 ? ['warning', 'OK, with warnings'] : ['good', 'OK'];
}

export function verdictOf(report: Report, subject: Subject): HTMLElement {
  const { summary, contextRevision } = report;
  const skipped = report.counts?.skipped ?? 0;
  const counts = Object.entries(summary).flatMap(([severity, count]) => (count > 0 ? countOf(count, severity) : []));
  return banner(...headlineOf(report, subject), [
    counts.join(', ') || 'No findings',
    skipped > 0 && ` · ${countOf(skipped, 'manifest')} not checked`,
    subject.isExample && ' · for the example',
    contextRevision !== undefined && ' · with the site context',
  ]);
}

export function failedVerdict({ title }: Failure): HTMLElement {
  return banner('neutral', 'No verdict', title);
}

export function waitingVerdict(): HTMLElement {
  return banner('neutral', 'No manifests yet', 'Paste them into the editor, or drop files on the page.');
}
