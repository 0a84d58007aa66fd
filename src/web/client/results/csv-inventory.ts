import { qualifiedName } from '../../../core/view.js';
import { type Child, h } from '../dom.js';
import { type Answered, type ResultOf, table } from './parts.js';
import { manifestsProduct } from './products.js';

type Operator = ResultOf<'csvInventory'>;

function cpuAndMemory(load: Operator['used']): string {
  return load ? `${load.cpuMillis}m, ${Math.round(load.memoryBytes / 1024 ** 2)}Mi` : 'no metrics';
}

function cellsOf({ resource, namespace, reserved, used, reclaimable }: Operator): Child[] {
  const name = qualifiedName({ name: resource.name, namespace: namespace ?? undefined });
  return [name, ...[reserved, used, reclaimable].map(cpuAndMemory)];
}

export function drawInventory({ report: { results } }: Answered<Operator>): Child {
  const suggestions = results.flatMap(({ suggestion }) => suggestion ?? []);
  const body = [
    table('Operators', ['Operator', 'Reserved', 'Used', 'To free'], results, cellsOf),
    manifestsProduct('Suggestions', 'operator-resources.yaml', suggestions),
  ];
  return results.length > 0 && h('article', 'panel result', h('div', 'panel-body stack', body));
}
