// A class's sizing policies as rectangles over cores and memory.
import { type Child, h, svg } from '../dom.js';
import { amountOf } from './bars.js';

type Amount = string | number;

export interface Policy {
  cores: { min: Amount; max: Amount };
  memory: { min: Amount; max: Amount; step?: Amount };
  coreFractions?: string[];
}

export interface Size {
  cores: Amount;
  memory: Amount;
}

interface Axis {
  ticks: { label: string; at: number }[];
  /** From 0 to 1. */
  at(value: Amount): number;
}

const [STEP_PX, MIN_HEIGHT_PX, MAX_HEIGHT_PX] = [36, 200, 420];
/** Bounds are included, so a rectangle reaches a little past them. That also gives `min: 2, max: 2` a width. */
const [MARGIN_PERCENT, MARGIN_PX] = [2.5, 7];
const [MAX_CORE_LABELS, MAX_MEMORY_LABELS] = [12, 24];

/** Each value that occurs gets an equal step: on a true scale, 128Mi and 256Mi would be one line beside 64Gi. */
function axisOf(values: readonly Amount[], maxLabels: number): Axis {
  const labels = new Map(values.toReversed().map((value) => [amountOf(value) ?? 0, String(value)]));
  const amounts = [...labels.keys()].sort((left, right) => left - right);
  const places = new Map(amounts.map((amount, index) => [amount, (index + 0.5) / amounts.length]));
  const ticks = [...places].map(([amount, at]) => ({ label: labels.get(amount) ?? '', at }));
  return {
    ticks: ticks.filter((_, index) => index % Math.ceil(ticks.length / maxLabels) === 0),
    at: (value) => places.get(amountOf(value) ?? 0) ?? 0,
  };
}

class Plot {
  readonly height: number;
  private readonly cores: Axis;
  private readonly memory: Axis;

  constructor(sizes: readonly Size[]) {
    this.cores = axisOf(
      sizes.map(({ cores }) => cores),
      MAX_CORE_LABELS,
    );
    this.memory = axisOf(
      sizes.map(({ memory }) => memory),
      MAX_MEMORY_LABELS,
    );
    this.height = Math.min(Math.max(this.memory.ticks.length * STEP_PX, MIN_HEIGHT_PX), MAX_HEIGHT_PX);
  }

  /** Across in percent and down in pixels, so that text keeps its size at any width. */
  place({ cores, memory }: Size): { x: number; y: number } {
    return { x: 100 * this.cores.at(cores), y: this.height * (1 - this.memory.at(memory)) };
  }

  grid(): Child {
    const columns = this.cores.ticks.map(({ label, at }) => {
      const x = `${100 * at}%`;
      return [
        svg('line', { x1: x, x2: x, y1: 0, y2: this.height }),
        svg('text', { x, y: this.height + 16, 'text-anchor': 'middle' }, label),
      ];
    });
    const rows = this.memory.ticks.map(({ label, at }) => {
      const y = this.height * (1 - at);
      return [
        svg('line', { x1: 0, x2: '100%', y1: y, y2: y }),
        svg('text', { x: -8, y: y + 4, 'text-anchor': 'end' }, label),
      ];
    });
    const titles = [
      svg('text', { class: 'axis', x: '50%', y: this.height + 32, 'text-anchor': 'middle' }, 'cores'),
      svg('text', { class: 'axis', x: -8, y: -4, 'text-anchor': 'end' }, 'memory'),
    ];
    return svg('g', { class: 'grid' }, columns, rows, titles);
  }
}

function cornersOf({ cores, memory }: Policy): [low: Size, high: Size] {
  return [
    { cores: cores.min, memory: memory.min },
    { cores: cores.max, memory: memory.max },
  ];
}

function rectangle(plot: Plot, policy: Policy, index: number): SVGElement {
  const [lowCorner, highCorner] = cornersOf(policy);
  const [low, high] = [plot.place(lowCorner), plot.place(highCorner)];
  const [x, y] = [`${low.x - MARGIN_PERCENT}%`, high.y - MARGIN_PX];
  const [width, height] = [`${high.x - low.x + 2 * MARGIN_PERCENT}%`, low.y - high.y + 2 * MARGIN_PX];
  return svg(
    'g',
    { class: 'policy' },
    svg('rect', { x, y, width, height, rx: 5 }),
    svg('text', { x, y, dx: 5, dy: 13 }, index + 1),
  );
}

function point(plot: Plot, size: Size, className: string, label: string, side: 'above' | 'below'): SVGElement {
  const { x, y } = plot.place(size);
  const text = svg('text', { x: `${x}%`, y: side === 'above' ? y - 12 : y + 21, 'text-anchor': 'middle' }, label);
  return svg('g', { class: `point ${className}` }, svg('circle', { cx: `${x}%`, cy: y, r: 6 }), text);
}

function points(plot: Plot, { size, isValid, suggestion }: Instance): Child {
  const [from, to] = [plot.place(size), plot.place(suggestion ?? size)];
  const instance = point(
    plot,
    size,
    isValid ? 'instance good' : 'instance error',
    'instance',
    to.y < from.y ? 'below' : 'above',
  );
  if (!suggestion || (from.x === to.x && from.y === to.y)) return instance;
  const move = svg('line', { class: 'move', x1: `${from.x}%`, y1: from.y, x2: `${to.x}%`, y2: to.y });
  return [move, point(plot, suggestion, 'suggestion good', 'suggestion', to.y < from.y ? 'above' : 'below'), instance];
}

export interface Instance {
  size: Size;
  isValid: boolean;
  suggestion?: Size;
}

function describe({ cores, memory, coreFractions }: Policy): string {
  const range = ({ min, max }: Policy['cores']): string => (min === max ? `${min}` : `${min} to ${max}`);
  const step = memory.step === undefined ? '' : ` in steps of ${memory.step}`;
  return `Cores ${range(cores)}, memory ${range(memory)}${step}${coreFractions ? `, fraction ${coreFractions.join(', ')}` : ''}`;
}

export function sizingPicture(policies: readonly Policy[], instance?: Instance): HTMLElement {
  const marked = [instance?.size, instance?.suggestion].filter((size) => size !== undefined);
  const plot = new Plot([...policies.flatMap(cornersOf), ...marked]);
  const spoken = marked.map(
    ({ cores, memory }, index) => ` ${index === 0 ? 'Instance' : 'Suggestion'}: cores ${cores}, memory ${memory}.`,
  );
  const drawing = svg(
    'svg',
    {
      width: '100%',
      height: plot.height,
      role: 'img',
      'aria-label': `Sizing policies over cores and memory.${spoken.join('')}`,
    },
    plot.grid(),
    policies.map((policy, index) => rectangle(plot, policy, index)),
    instance && points(plot, instance),
  );
  const key = h(
    'ol',
    '',
    policies.map((policy) => h('li', '', describe(policy))),
  );
  return h(
    'figure',
    'sizing',
    h('div', 'plot', drawing),
    h('figcaption', '', key, h('p', 'help', 'The axes are not to scale.')),
  );
}
