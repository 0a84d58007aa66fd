import { type Child, h } from '../dom.js';
import { loadText, type Operator, operatorBars } from '../pictures/operators.js';
import { containerTitle } from './csv-inspect.js';
import { type Answered, badge, folded, pairsOf, table } from './parts.js';
import { manifestsProduct } from './products.js';

function containersOf(operators: readonly Operator[]): Child {
  const containers = operators.flatMap((operator) => operator.containers);
  return table('Containers', ['Container', 'Requests', 'Peak use'], containers, (container) => [
    [containerTitle({ ...container, init: false }), ' ', container.oomKilled && badge('error', 'out of memory')],
    pairsOf(container.effective.requests ?? {}) || 'unset',
    container.used ? loadText(container.used) : 'no metrics',
  ]);
}

export function drawInventory({ report: { results } }: Answered<Operator>): Child {
  const suggestions = results.flatMap(({ suggestion }) => suggestion ?? []);
  const body = [
    operatorBars(results, ({ resource, namespace }) => [
      h('b', '', resource.name),
      namespace !== null && h('span', 'kind', `in ${namespace}`),
    ]),
    folded('Each container', containersOf(results)),
    manifestsProduct('Suggested requests', 'operator-resources.yaml', suggestions),
  ];
  return results.length > 0 && h('article', 'panel result', h('div', 'panel-body stack', body));
}
