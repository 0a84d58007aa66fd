// A whole repository: its verdicts, the values that it changes, and its fixes.
import { qualifiedName } from '../../../core/view.js';
import type { Counts, Outcome, ValueChanges } from '../../../core/wire.js';
import { countOf } from '../../../core/words.js';
import { button, downloadButton } from '../controls.js';
import { type Child, h, styled } from '../dom.js';
import { changesPicture, diffPicture } from '../pictures/diff.js';
import { type Answered, card, cards, type ResultOf, table, VERDICT_TONES, verdictBadge } from './parts.js';

const WORST_FIRST = ['invalid', 'pending', 'valid', 'skipped'] as const;
const CHECKERS = { schema: "the API server's rules", lotse: "Lotse's rules" };
const APPLY = { icon: 'apply', class: 'button primary' } as const;

export function totalOf(counts: Counts): number {
  return WORST_FIRST.reduce((sum, verdict) => sum + counts[verdict], 0);
}

/** One bar of all verdicts, with their numbers below it. */
export function countsPicture(counts: Counts): Child {
  const present = WORST_FIRST.filter((verdict) => counts[verdict] > 0);
  const shares = present.map((verdict) => styled(h('span', VERDICT_TONES[verdict]), 'flex-grow', counts[verdict]));
  const numbers = present.map((verdict) =>
    h('span', `toned ${VERDICT_TONES[verdict]}`, `${counts[verdict].toLocaleString('en')} ${verdict}`),
  );
  return [h('span', 'shares', shares), h('span', 'counts', numbers)];
}

/** How much a verdict is worth: who checked, or why nobody did. */
export function groundsOf({ checkedBy, reason }: Outcome): string {
  return reason ?? `Checked by ${checkedBy.map((each) => CHECKERS[each]).join(' and ') || 'general rules'}.`;
}

function valueChangesCard({ service, scope, changes }: ValueChanges): HTMLElement {
  const where = scope !== undefined && h('span', 'muted', `in ${scope}`);
  return card({ kind: 'Changed values of', name: service }, where, changesPicture(changes));
}

export function drawCheck({ report, editor }: Answered<Outcome>): Child {
  const { results, counts, valueChanges = [] } = report;
  const changed = cards(valueChanges, valueChangesCard);
  if (!counts || totalOf(counts) === 0) return changed;
  const rows = WORST_FIRST.flatMap((verdict) => results.filter((result) => result.verdict === verdict));
  const verdicts = table('Verdicts', ['Verdict', 'Manifest'], rows, (row) => [
    verdictBadge(row.verdict),
    [
      h('span', 'kind', row.resource.kind),
      ' ',
      qualifiedName(row.resource),
      h('div', 'facts', editor.link(row.location), row.scope !== undefined && h('span', '', `in ${row.scope}`)),
      h('div', 'facts grounds', groundsOf(row)),
    ],
  ]);
  const head = h('div', 'panel-head', h('h3', '', countOf(totalOf(counts), 'manifest')));
  const body = h('div', 'panel-body stack', h('div', '', countsPicture(counts)), verdicts);
  return [changed, h('article', 'panel result', head, body)];
}

export function drawFixes({ report: { results }, request, editor }: Answered<ResultOf<'fix'>>): Child {
  if (results.length === 0) {
    const offer = request.options.unsafe !== true && ' Those that make a choice need the option unsafe.';
    return h('p', 'panel panel-body', 'No fix was applied.', offer);
  }
  const forAll = h(
    'div',
    'panel panel-head bare',
    h('h3', '', `Fixes for ${countOf(results.length, 'file')}`),
    h(
      'div',
      'buttons',
      button('Apply all', () => editor.replace(results), APPLY),
      downloadButton('fixes.diff', results.map(({ diff }) => diff).join('')),
    ),
  );
  const files = cards(results, (result) => {
    const { file, content, fixed, diff } = result;
    const titles = [...Map.groupBy(fixed, ({ title }) => title)].map(([title, same]) =>
      h('li', '', title, h('div', 'kind', [...new Set(same.map(({ rule }) => rule))].join(', '))),
    );
    return card(
      { kind: 'File', name: file },
      [button('Apply to the editor', () => editor.replace([result]), APPLY), downloadButton(file, content)],
      h('ul', 'fixed', titles),
      diffPicture(file, diff),
    );
  });
  return [results.length > 1 && forAll, files];
}
