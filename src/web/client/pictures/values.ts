// Merged values as YAML, each leaf with the layer that it came from and what it overrode.
import { type Json, valueAt } from '../../../kube/json.js';
import { parsePointer } from '../../../kube/pointer.js';
import { toInlineYaml } from '../../../manifests/write.js';
import type { Editor } from '../answer/editing.js';
import { paged } from '../controls.js';
import { type Child, h, styled } from '../dom.js';
import { badge, type ResultOf } from '../results/parts.js';

type Merged = ResultOf<'sspMerge'>;
type Leaf = Merged['provenance'][number];
type Source = Leaf['source'];

const COLOURS = 6;
const LEAVES_PER_PAGE = 200;

/** Lowest first. The number and the name tell the layers apart, so colours may repeat. */
function layersOf({ resource, patches }: Merged): (Source & { remark: string })[] {
  const fromPatches = patches.map(({ name, patchOrder, system }) => ({
    kind: 'ShturvalServicePatch',
    name,
    remark: `${system ? 'system patch' : 'patch'}, ${patchOrder === null ? 'no order' : `order ${patchOrder}`}`,
  }));
  return [...(resource ? [{ ...resource, remark: 'service config' }] : []), ...fromPatches];
}

function indented(depth: number, ...content: Child[]): HTMLElement {
  return styled(h('div', 'yaml', content), '--depth', depth);
}

export function valuesPicture(merged: Merged, editor: Editor): HTMLElement {
  const layers = layersOf(merged);
  const indexes = new Map(layers.map(({ kind, name }, index) => [`${kind}/${name}`, index]));
  const conflicts = new Set(merged.conflicts.map(({ pointer }) => pointer));
  const indexOf = ({ kind, name }: Source): number => indexes.get(`${kind}/${name}`) ?? 0;
  const colourOf = (source: Source): string => `layer-${indexOf(source) % COLOURS}`;
  const label = (source: Source): HTMLElement =>
    h('span', `layer ${colourOf(source)}`, h('b', '', indexOf(source) + 1), ' ', source.name);

  function leafRow({ pointer, source, location, overrides }: Leaf, keys: readonly string[]): HTMLElement {
    const value = toInlineYaml(valueAt(merged.values as Json, keys));
    const lost = overrides
      .toReversed()
      .map((each) =>
        h('div', 'overrode', 'overrides ', h('code', '', toInlineYaml(each.value)), ' from ', label(each.source)),
      );
    const line = indented(keys.length - 1, h('span', 'key', keys.at(-1)), ': ', h('span', 'value', value));
    const origin = h(
      'span',
      'origin',
      conflicts.has(pointer) && badge('warning', 'conflict'),
      editor.link(location, label(source)),
    );
    return h(
      'div',
      `leaf ${colourOf(source)}`,
      h('div', 'winner', line, origin),
      lost.length > 0 && indented(keys.length - 1, lost),
    );
  }

  let openKeys: readonly string[] = [];
  function rows(leaf: Leaf): HTMLElement {
    const keys = parsePointer(leaf.pointer) ?? [];
    const parents = keys.slice(0, -1);
    const firstNew = parents.findIndex((key, depth) => key !== openKeys[depth]);
    const headings = parents.map(
      (key, depth) => firstNew !== -1 && depth >= firstNew && indented(depth, h('span', 'key', key), ':'),
    );
    openKeys = parents;
    return h('li', '', headings, leafRow(leaf, keys));
  }

  const list = h('ul', 'leaves');
  const more = paged(merged.provenance, LEAVES_PER_PAGE, list, rows);
  const legend = layers.map((layer) => h('span', '', label(layer), ` ${layer.remark}`));
  const isEmpty = merged.provenance.length === 0;
  return h(
    'figure',
    'values',
    isEmpty ? h('p', 'muted', 'No layer sets a value here.') : list,
    more,
    h('figcaption', 'legend', 'Layers, lowest first:', legend),
  );
}
