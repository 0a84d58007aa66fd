import { type Block, qualifiedName } from '../core/view.js';
import { countOf } from '../core/words.js';
import { describeAmounts } from '../kube/resources/block.js';
import type { KastenResult } from './result.js';
import { GLOBAL_PATH, UNSET } from './settings.js';

type Shown = Pick<KastenResult['workerPods'], 'resources' | 'source'>;

const SHARED_SOURCES = [GLOBAL_PATH.join('.'), UNSET.source];

function rowOf(label: string, { resources, source }: Shown): string[] {
  if (!resources) return [label, '?', '?', source];
  return [label, describeAmounts(resources.requests), describeAmounts(resources.limits), source];
}

/** Containers without an entry of their own share a row. */
function resourceRows({ components, workerPods }: KastenResult): string[][] {
  const groups = [
    ...components.filter(({ source }) => !SHARED_SOURCES.includes(source)).map((each) => [each]),
    ...SHARED_SOURCES.map((shared) => components.filter(({ source }) => source === shared)),
  ];
  const rows = groups.flatMap(([first, ...others]) => {
    if (!first) return [];
    return [
      rowOf(
        others.length > 0 ? countOf(others.length + 1, 'container') : `${first.workload}/${first.container}`,
        first,
      ),
    ];
  });
  return [
    ...rows,
    rowOf(`worker pods (${workerPods.podType})`, workerPods),
    rowOf('their metrics sidecar', workerPods.metricSidecar),
  ];
}

export function viewKasten(result: KastenResult): Block[] {
  const { resource, patch, changes } = result;
  const blocks: Block[] = [
    { type: 'heading', title: 'Resources of K10', subject: qualifiedName(resource) },
    { type: 'table', columns: ['Container', 'Requests', 'Limits', 'Source'], rows: resourceRows(result) },
  ];
  if (patch.length === 0) return blocks;
  const rows = changes.map(({ workload, container, field, from, to }) => [
    `${workload}/${container}`,
    field,
    from ?? 'unset',
    to ?? 'unset',
  ]);
  return [
    ...blocks,
    { type: 'table', columns: ['Container', 'Field', 'From', 'To'], rows },
    { type: 'code', title: 'Patch', language: 'json', text: JSON.stringify(patch) },
  ];
}
