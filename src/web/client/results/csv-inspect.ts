// What operators run with, and whether that is what was wanted.
import { type Child, h } from '../dom.js';
import { type Bar, type Resources, resourceBars } from '../pictures/bars.js';
import { type Answered, asInstalled, badge, card, cards, literal, type ResultOf, table } from './parts.js';
import { manifestsProduct } from './products.js';

export type Inspection = ResultOf<'csvInspect'>;
export type Container = Inspection['containers'][number];

export function containerTitle({ name, deployment, init }: Pick<Container, 'name' | 'deployment' | 'init'>): Child {
  return [name, ' ', h('span', 'kind', `${init ? 'init container ' : ''}in ${deployment}`)];
}

function barsOf(
  { subscription }: Inspection,
  { declared, effective }: Record<'declared' | 'effective', Resources>,
): Bar[] {
  const runs: Bar = { label: 'runs with', look: 'after', resources: effective };
  return subscription ? [{ label: 'in the CSV', look: 'before', resources: declared }, runs] : [runs];
}

export function drawInspections({ report }: Answered<Inspection>): Child {
  return cards(report.results, (result) => {
    const { resource, copied, subscription, containers, totals, deployments = [] } = result;
    const groups = containers.map((container) => ({
      title: containerTitle(container),
      bars: barsOf(result, container),
    }));
    return card(
      asInstalled(result),
      [
        copied && badge('neutral', 'a copy'),
        badge('neutral', subscription ? 'with its Subscription' : 'no Subscription sent'),
      ],
      resourceBars([...groups, { title: 'All pods together', bars: barsOf(result, totals) }]),
      manifestsProduct('Deployments', `${resource.name}-deployments.yaml`, deployments),
    );
  });
}

type Drift = ResultOf<'csvDrift'>;

const CAUSES: Record<NonNullable<Drift['cause']>, string> = {
  'subscription-override': "The Subscription's resources override those of the CSV.",
  'csv-not-patched': 'The CSV does not have the patch.',
  'not-rolled-out': 'The change has not been rolled out yet.',
};

export function drawDrift({ report }: Answered<Drift>): Child {
  return cards(report.results, ({ resource, inSync, differences, cause }) =>
    card(
      resource,
      inSync ? badge('good', 'in sync') : badge('error', 'drifted'),
      cause && h('p', '', CAUSES[cause]),
      table(
        'Differences',
        ['Container', 'Field', 'Wanted', 'Actual'],
        differences,
        ({ container, deployment, field, want, actual }) => [
          deployment === undefined ? container : containerTitle({ name: container, deployment, init: false }),
          field,
          literal(want ?? undefined),
          literal(actual ?? undefined),
        ],
      ),
    ),
  );
}
