// Policies that keep an operator's resources, and what they do to a CSV.
import { toYaml } from '../../../manifests/write.js';
import { codeBlock, copyButton } from '../controls.js';
import { type Child, h } from '../dom.js';
import type { Tone } from '../icons.js';
import { type Bar, resourceBars } from '../pictures/bars.js';
import {
  type Answered,
  asInstalled,
  badge,
  card,
  cards,
  folded,
  literal,
  part,
  type ResultOf,
  table,
} from './parts.js';
import { manifestsProduct, patchProduct, product } from './products.js';

type Policy = ResultOf<'csvPolicy'>;

function stepItem({ title, command }: Policy['steps'][number], index: number): HTMLElement {
  if (command === undefined) return h('li', '', title);
  const label = `the command of step ${index + 1}`;
  return h(
    'li',
    '',
    h(
      'div',
      'product-head',
      title,
      copyButton(label, () => command),
    ),
    codeBlock(label, command, { wraps: true }),
  );
}

/** The name under which the steps apply the manifests. */
function fileNameIn({ steps }: Policy): string {
  return /apply -f ([\w.-]+)/.exec(steps.map(({ command }) => command).join('\n'))?.[1] ?? 'policy.yaml';
}

function comparison({ alternatives }: Policy): Child {
  const headings = ['Way', 'Survives an upgrade', 'Window', 'Extra component', 'Effort'];
  return table('Alternatives', headings, alternatives, ({ id, survivesUpgrade, window, extraComponent, effort }) => [
    literal(id),
    survivesUpgrade ? 'yes' : 'no',
    window,
    extraComponent ?? 'none',
    effort,
  ]);
}

export function drawPolicies({ report }: Answered<Policy>): Child {
  return cards(report.results, (result) =>
    card(
      { kind: 'Operator', name: result.operator, namespace: result.namespace },
      badge('note', result.engine),
      manifestsProduct('Manifests', fileNameIn(result), result.manifests),
      part('Steps', h('ol', 'steps', result.steps.map(stepItem))),
      folded('Compare the alternatives', comparison(result)),
    ),
  );
}

type Simulation = ResultOf<'csvSimulate'>;

const TONES: Record<Simulation['rules'][number]['outcome'], Tone> = {
  applied: 'good',
  unchanged: 'neutral',
  'not-matched': 'warning',
  'not-evaluated': 'warning',
  error: 'error',
};

function barsOf({ totals: { before, after }, complete }: Simulation): Bar[] {
  return [
    { label: 'before', look: 'before', resources: before },
    { label: 'after', look: 'after', resources: complete && after ? after : undefined },
  ];
}

export function drawSimulations({ report }: Answered<Simulation>): Child {
  return cards(report.results, (result) =>
    card(
      asInstalled(result),
      !result.complete && badge('warning', 'not fully evaluated'),
      table('Rules', ['Outcome', 'Rule'], result.rules, ({ policy, rule, outcome, message }) => [
        badge(TONES[outcome], outcome),
        [h('div', '', rule ? `${policy} / ${rule}` : policy), h('div', 'muted', message)],
      ]),
      resourceBars([{ title: 'All pods together', bars: barsOf(result) }]),
      patchProduct(`What the ${result.complete ? '' : 'evaluated '}rules change`, 'simulated-patch.json', result.patch),
      result.patchedManifest &&
        product(
          result.complete ? 'The changed CSV' : 'The CSV after the evaluated rules',
          'patched-csv.yaml',
          toYaml(result.patchedManifest),
        ),
    ),
  );
}
