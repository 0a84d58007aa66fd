import { type Json, valueAt } from '../../../kube/json.js';
import { applyPatch } from '../../../kube/json-patch.js';
import { parsePointer } from '../../../kube/pointer.js';
import { toYaml } from '../../../manifests/write.js';
import { codeBlock } from '../controls.js';
import { type Child, h } from '../dom.js';
import { type Instance, sizingPicture } from '../pictures/sizing.js';
import { drawClasses, sizeOf } from './memcached-options.js';
import {
  type Answered,
  badge,
  card,
  cards,
  facts,
  folded,
  followUp,
  literal,
  pairsOf,
  part,
  type ResultOf,
  table,
  targetOf,
  verdictBadge,
} from './parts.js';
import { applyButton, patchProduct } from './products.js';

type Validation = ResultOf<'memcachedValidate'>;

function instanceOf({ deployable, suggestedPatch }: Validation, manifest: Json | undefined): Instance | undefined {
  const patched = suggestedPatch ? applyPatch(manifest ?? null, suggestedPatch as Json).document : undefined;
  const [size, suggestion] = [manifest, patched].map((each) => sizeOf(valueAt(each, ['spec'])));
  return size && { size, isValid: deployable, suggestion };
}

function suggestedChanges({ suggestedPatch }: Validation, manifest: Json | undefined): Child {
  const steps = suggestedPatch?.filter(({ op }) => op !== 'test') ?? [];
  return (
    manifest !== undefined &&
    table('Suggested changes', ['Field', 'Now', 'Suggested'], steps, ({ path, value }) => {
      const keys = parsePointer(path) ?? [];
      return [keys.slice(1).join('.\u200b'), literal(valueAt(manifest, keys)), literal(value)];
    })
  );
}

function whatRuns({ effective }: Validation): Child {
  if (!effective) return undefined;
  const { resources, topology, serverArgs, placement } = effective;
  const settings = facts([
    ['Requests', pairsOf(resources.requests)],
    ['Limits', pairsOf(resources.limits)],
    ['Topology', topology],
    ['Command', literal(['memcached', ...serverArgs].join(' '))],
  ]);
  const isPlaced = Object.keys(placement).length > 0;
  return part(
    'What each pod runs with',
    settings,
    isPlaced && folded('Placement', codeBlock('Placement', toYaml(placement))),
  );
}

export async function drawValidations(answered: Answered<Validation>): Promise<Child> {
  const { report, editor } = answered;
  const classes = await followUp<ResultOf<'memcachedOptions'>>('/v1/memcached/options', answered);
  if (report.results.length === 0) {
    const sent = classes.results.filter((each) =>
      editor.find({ resource: { kind: 'MemcachedClass', name: each.class } }),
    );
    return [drawClasses(sent), classes.excuse];
  }
  return cards(report.results, (result) => {
    const { resource, verdict, deployable, suggestedPatch, switchPatch, acceptedBy } = result;
    const target = targetOf(result, report);
    const manifest = editor.find(target)?.value;
    const sizes = classes.results.find((each) => each.class === result.class)?.sizes;
    return card(
      resource,
      [verdictBadge(verdict), verdict === 'valid' && !deployable && badge('error', 'will not start')],
      sizes && part(`Sizes in class ${result.class}`, sizingPicture(sizes, instanceOf(result, manifest))),
      classes.excuse,
      verdict === 'pending' &&
        h('p', '', 'Nothing is deployed until the class ', literal(result.class), ' exists and is valid.'),
      patchProduct('Suggested patch', `${resource.name}-patch.json`, suggestedPatch, {
        action: applyButton(editor, { ...target, patch: suggestedPatch ?? [] }),
        summary: suggestedChanges(result, manifest),
      }),
      patchProduct(`Move to ${result.class}`, `${resource.name}-switch.json`, switchPatch, {
        action: applyButton(editor, { ...target, patch: switchPatch ?? [] }),
      }),
      acceptedBy.length > 0 && facts([['Accepted as it is by', acceptedBy.join(', ')]]),
      whatRuns(result),
    );
  });
}
