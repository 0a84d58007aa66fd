// Operators by what they reserve. Each bar is the reservation: the part in use, a margin, and the part that could go.
import { paged } from '../controls.js';
import { type Child, h, styled } from '../dom.js';
import type { ResultOf } from '../results/parts.js';

export type Operator = ResultOf<'csvInventory'>;
type Load = Operator['reserved'];

const MIB = 1024 ** 2;
const OPERATORS_PER_PAGE = 10;

const MEASURES: { key: keyof Load; title: string; write(amount: number): string }[] = [
  { key: 'cpuMillis', title: 'CPU', write: (millis) => `${Math.round(millis)}m` },
  { key: 'memoryBytes', title: 'Memory', write: (bytes) => `${Math.round(bytes / MIB)}Mi` },
];

export function loadText(load: Load): string {
  return MEASURES.map(({ key, write }) => write(load[key])).join(', ');
}

/** The order of the API's own ranking, for operators from several answers. */
export function byReclaimable(left: Operator, right: Operator): number {
  const reclaimable = (right.reclaimable?.cpuMillis ?? 0) - (left.reclaimable?.cpuMillis ?? 0);
  return reclaimable || right.reserved.cpuMillis - left.reserved.cpuMillis;
}

function sumUp(operators: readonly Operator[]): Child {
  const loads = operators.flatMap(({ reclaimable }) => reclaimable ?? []);
  if (loads.length === 0) return 'There are no PodMetrics, so only what is reserved is known.';
  const [cpu, memory] = MEASURES.map(({ key, write }) => write(loads.reduce((sum, load) => sum + load[key], 0)));
  return ['Lower requests would free ', h('b', '', `${cpu} of CPU`), ' and ', h('b', '', `${memory} of memory`), '.'];
}

export function operatorBars<Each extends Operator>(
  operators: readonly Each[],
  titleOf: (operator: Each) => Child,
): HTMLElement {
  const scales = MEASURES.map(({ key }) =>
    operators.reduce((most, { reserved, used }) => Math.max(most, reserved[key], used?.[key] ?? 0), 1),
  );

  function bars({ reserved, used, reclaimable }: Operator): Child {
    return MEASURES.map(({ key, title, write }, index) => {
      const percent = (amount: number): string => `${(100 * amount) / (scales[index] ?? 1)}%`;
      const shape = (look: string, width: number, left = 0): Child =>
        width > 0 && styled(styled(h('span', look), 'width', percent(width)), 'left', percent(left));
      const spare = reclaimable?.[key] ?? 0;
      const shapes = [
        shape('reserved', reserved[key]),
        shape('spare', spare, reserved[key] - spare),
        shape('used', used?.[key] ?? 0),
      ];
      const use = used ? `${write(used[key])} of ${write(reserved[key])}` : `${write(reserved[key])} reserved`;
      const figures = h('p', 'figures', h('span', '', `${title} ${use}`), spare > 0 && h('b', '', `−${write(spare)}`));
      return h('div', '', h('span', 'track', shapes), figures);
    });
  }

  const list = h('ol');
  const more = paged(operators, OPERATORS_PER_PAGE, list, (each) =>
    h('li', '', h('p', 'operator-name', titleOf(each)), bars(each)),
  );
  const keys = { used: 'used', reserved: 'reserved', spare: 'could be freed' };
  const legend = Object.entries(keys).map(([look, text]) => h('span', '', h('i', look), text));
  return h('figure', 'operators', h('p', '', sumUp(operators)), list, more, h('figcaption', 'legend', legend));
}
