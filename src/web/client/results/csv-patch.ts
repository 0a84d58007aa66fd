import { toYaml } from '../../../manifests/write.js';
import { type Child, h } from '../dom.js';
import { containerTitle, type Inspection } from './csv-inspect.js';
import { patchBars } from './csv-patch-bars.js';
import {
  type Answered,
  asInstalled,
  badge,
  card,
  cards,
  folded,
  followUp,
  isSameResource,
  literal,
  type ResultOf,
  table,
  targetOf,
} from './parts.js';
import { applyButton, patchProduct, product } from './products.js';

type Patched = ResultOf<'csvPatch'>;

function changesOf({ changes }: Patched): Child {
  return table(
    'Changes',
    ['Container', 'Field', 'From', 'To'],
    changes,
    ({ container, deployment, field, from, to }) => [
      containerTitle({ name: container, deployment, init: false }),
      field,
      literal(from),
      literal(to),
    ],
  );
}

function products(result: Patched, { report, editor }: Answered<Patched>): Child {
  const { patch, subscription, subscriptionPatch, commands } = result;
  const forSubscription = subscription ? [{ resource: subscription, patch: subscriptionPatch }] : [];
  const apply = applyButton(editor, { ...targetOf(result, report), patch }, ...forSubscription);
  const needsBoth = patch.length > 0 && subscriptionPatch.length > 0;
  return [
    patchProduct('Patch for the CSV', 'csv-patch.json', patch, { action: apply, summary: changesOf(result) }),
    patchProduct('Patch for the Subscription', 'subscription-patch.json', subscriptionPatch, {
      action: !needsBoth && apply,
    }),
    needsBoth &&
      apply &&
      h('p', 'help', 'Apply to the editor applies both patches, since the Subscription would cancel the first.'),
    commands.length > 0 && product('Commands', 'commands.sh', `${commands.join('\n')}\n`),
    result.patchedYaml !== undefined && product('The patched text', 'patched.yaml', result.patchedYaml),
    result.patchedManifest && product('The patched CSV', 'patched-csv.yaml', toYaml(result.patchedManifest)),
    result.changed &&
      folded(
        'How to undo it',
        patchProduct('For the CSV', 'csv-undo.json', result.undo),
        patchProduct('For the Subscription', 'subscription-undo.json', result.subscriptionUndo),
      ),
  ];
}

export async function drawPatches(answered: Answered<Patched>): Promise<Child> {
  const { report, request } = answered;
  if (report.results.length === 0) return undefined;
  const inspections = await followUp<Inspection>('/v1/csv/inspect', answered, ['csv', 'namespace']);
  return cards(report.results, (result) => {
    const { resource, copy = 0 } = targetOf(result, report);
    const inspection = inspections.results.filter((each) => isSameResource(each.resource, resource))[copy];
    return card(
      asInstalled(result),
      result.changed ? badge('note', 'needs the patch') : badge('good', 'already as wanted'),
      patchBars(result, inspection?.containers ?? [], request.options),
      inspections.excuse,
      products(result, answered),
    );
  });
}
