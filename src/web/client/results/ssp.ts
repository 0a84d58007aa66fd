import { toYaml } from '../../../manifests/write.js';
import { type Child, h } from '../dom.js';
import { valuesPicture } from '../pictures/values.js';
import { type Answered, badge, card, cards, literal, type ResultOf, table } from './parts.js';
import { manifestsProduct, product } from './products.js';

type Merged = ResultOf<'sspMerge'>;

const MASKED = 'Credentials are masked here, so this must not be applied as it is.';

function statusOf({ applied, patched }: Merged): HTMLElement {
  if (!applied) return badge('warning', 'patches not applied');
  return patched ? badge('good', 'patched') : badge('neutral', 'no patches');
}

function changesOf({ changes }: Pick<Merged, 'changes'>): Child {
  if (changes?.length === 0) return h('p', 'muted', 'No value changes.');
  return table('Changes', ['Changed value', 'From', 'To'], changes ?? [], ({ pointer, from, to }) =>
    [pointer, from, to].map(literal),
  );
}

export function drawMerge({ report, editor }: Answered<Merged>): Child {
  return cards(report.results, (result) => {
    const { service, values, helmValues, winningOrder, conflicts, redacted } = result;
    return card(
      { kind: 'Service', name: service },
      statusOf(result),
      valuesPicture(result, editor),
      winningOrder !== undefined &&
        h('p', '', 'To win at this path, give a patch ', literal(`patchOrder: ${winningOrder}`), '.'),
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
