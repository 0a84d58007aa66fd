import { type Child, h } from '../dom.js';
import { type BarGroup, resourceBars } from '../pictures/bars.js';
import { type Answered, card, cards, folded, literal, pairsOf, part, type ResultOf, table, targetOf } from './parts.js';
import { applyButton, patchProduct } from './products.js';

type Kasten = ResultOf<'kastenResources'>;
type Component = Kasten['components'][number];

function nameOf({ workload, container }: Pick<Component, 'workload' | 'container'>): string {
  return workload === container ? workload : `${workload}/${container}`;
}

/** Containers with the same values from the same source share a bar. */
function groupsOf(components: readonly Component[]): BarGroup[] {
  const groups = Map.groupBy(components, ({ source, effective }) => JSON.stringify([source, effective]));
  return [...groups.values()].flatMap(([first, ...others]) => {
    if (!first) return [];
    const name = others.length > 0 ? `${nameOf(first)} and ${others.length} more` : nameOf(first);
    return {
      title: [name, ' ', h('span', 'kind', `from ${first.source}`)],
      bars: [{ label: 'runs with', look: 'after', resources: first.effective ?? {} }],
    };
  });
}

function services({ components, chartVersion }: Kasten): Child {
  const groups = groupsOf(components);
  return [
    groups.length > 0 && resourceBars(groups),
    h('p', 'muted', `The defaults are those of chart ${chartVersion}.`),
    folded(
      'Each container',
      table('Containers', ['Container', 'Requests', 'Limits'], components, (each) => [
        [nameOf(each), h('div', 'kind', `from ${each.source}`)],
        ...[each.effective?.requests, each.effective?.limits].map((amounts) => pairsOf(amounts ?? {}) || 'unset'),
      ]),
    ),
  ];
}

function workerPods({ workerPods: pods }: Kasten): Child {
  const rows = [
    { name: pods.podType === '*' ? 'any type' : pods.podType, ...pods },
    { name: 'metrics sidecar', ...pods.metricSidecar },
  ];
  return table('Worker pods', ['Pod', 'Requests', 'Limits'], rows, ({ name, resources, source, sources }) => [
    [name, [...new Set([source, ...Object.values(sources)])].map((each) => h('div', 'kind', `from ${each}`))],
    ...[resources?.requests, resources?.limits].map(
      (amounts) => pairsOf(amounts ?? {}) || (source === 'unknown' ? 'unknown' : 'unset'),
    ),
  ]);
}

export function drawKasten({ report, editor }: Answered<Kasten>): Child {
  return cards(report.results, (result) => {
    const { resource, patch, changes } = result;
    const action = applyButton(editor, { ...targetOf(result, report), patch });
    const summary = table('Changes', ['Container', 'Field', 'Now', 'Patched'], changes, (change) => [
      nameOf(change),
      change.field,
      literal(change.from),
      literal(change.to),
    ]);
    return card(
      resource,
      undefined,
      patchProduct('Patch for the K10', 'k10-patch.json', patch, { action, summary }),
      services(result),
      part('Worker pods', workerPods(result)),
    );
  });
}
