import { listOf } from '../../../core/words.js';
import { toYaml } from '../../../manifests/write.js';
import type { Editor } from '../answer/editing.js';
import { type Child, h } from '../dom.js';
import { changesPicture } from '../pictures/diff.js';
import { valuesPicture } from '../pictures/values.js';
import { type Answered, badge, card, cards, literal, type ResultOf, table } from './parts.js';
import { manifestsProduct, product } from './products.js';

type Merged = ResultOf<'sspMerge'>;

const PATCH_KIND = 'ShturvalServicePatch';
const MASKED = 'Credentials are masked here, so this must not be applied as it is.';

function statusOf({ applied, patched }: Merged): HTMLElement {
  if (!applied) return badge('warning', 'patches not applied');
  return patched ? badge('good', 'patched') : badge('neutral', 'no patches');
}

function changesOf({ changes }: Pick<Merged, 'changes'>): Child {
  return changes && (changes.length > 0 ? changesPicture(changes) : h('p', 'muted', 'No value changes.'));
}

/** Who wins at the path that was asked for. An order is advised only to someone who does not win there. */
function adviceOf({ provenance, conflicts, winningOrder }: Merged, editor: Editor): Child {
  if (winningOrder === undefined) return undefined;
  if (provenance.length === 0) return 'No layer sets a value at this path.';
  const patchesIn = (sources: readonly { kind: string; name: string }[]): string[] => [
    ...new Set(sources.flatMap(({ kind, name }) => (kind === PATCH_KIND ? name : []))),
  ];
  const isSent = (name: string): boolean => !!editor.find({ resource: { kind: PATCH_KIND, name } });
  const winners = patchesIn(provenance.map(({ source }) => source));
  const losers = patchesIn(provenance.flatMap(({ overrides }) => overrides.map(({ source }) => source))).filter(isSent);
  const order = literal(`patchOrder: ${winningOrder}`);
  if (winners.length === 0) return 'Only the service config sets this path, so any patch wins there.';
  if (losers.length > 0) return [`For ${listOf(losers, 'or')} to win at this path, give it `, order, '.'];
  if (conflicts.length > 0 || !winners.every(isSent)) return ['To win at this path, give a patch ', order, '.'];
  return `Your ${winners.length > 1 ? 'patches' : 'patch'} ${listOf(winners)} already ${winners.length > 1 ? 'win' : 'wins'} at this path.`;
}

export function drawMerge({ report, editor }: Answered<Merged>): Child {
  return cards(report.results, (result) => {
    const { service, values, helmValues, conflicts, redacted } = result;
    const advice = adviceOf(result, editor);
    return card(
      { kind: 'Service', name: service },
      statusOf(result),
      valuesPicture(result, editor),
      advice && h('p', 'advice', advice),
      table('Conflicts', ['Conflict', 'Patches'], conflicts, ({ pointer, patches }) => [
        literal(pointer),
        patches.join(', '),
      ]),
      changesOf(result),
      redacted && h('p', 'toned warning', MASKED),
      product('Values for Helm', `${service}-values.yaml`, toYaml(values)),
      helmValues && product("With the chart's defaults", `${service}-helm-values.yaml`, toYaml(helmValues)),
    );
  });
}

export function drawExtract({ report }: Answered<ResultOf<'sspExtract'>>): Child {
  return cards(report.results, ({ service, manifests, redacted }) =>
    card(
      { kind: 'Service', name: service },
      manifests.length > 0 ? badge('note', 'edited directly') : badge('neutral', 'no patch'),
      redacted && h('p', 'toned warning', MASKED),
      manifestsProduct('The edits as a patch', `${service}-patch.yaml`, manifests) ||
        h('p', 'muted', 'There is no edit to move into a patch.'),
    ),
  );
}

export function drawSet({ report }: Answered<ResultOf<'sspSet'>>): Child {
  return cards(report.results, (result) =>
    card(
      { kind: 'Service', name: result.service },
      result.changes.length > 0 ? badge('note', 'needs a patch') : badge('good', 'already so'),
      changesOf(result),
      manifestsProduct('The patch', `${result.service}-patch.yaml`, result.manifests),
    ),
  );
}
