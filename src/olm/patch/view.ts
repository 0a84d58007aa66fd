import type { Block } from '../../core/view.js';
import { countOf } from '../../core/words.js';
import { toYaml } from '../../manifests/index.js';
import { installedName, totalsTable } from '../inspect/view.js';
import type { PatchResult } from './schema.js';

function verdictOf({ changes, subscription, subscriptionPatch }: PatchResult): string {
  const verdict =
    changes.length === 0
      ? 'The CSV already has these values.'
      : `The patch changes ${countOf(changes.length, 'value')}, until the next upgrade.`;
  if (subscriptionPatch.length > 0) return `${verdict} The Subscription's override must go too.`;
  return subscription ? verdict : `${verdict} No usable Subscription was seen, and one that sets resources would win.`;
}

function changesTable({ changes }: PatchResult): Block[] {
  const rows = changes.map(({ deployment, container, field, from = 'none', to = 'none' }) => {
    return [deployment, container, field, from, to];
  });
  return rows.length === 0
    ? []
    : [{ type: 'table', columns: ['Deployment', 'Container', 'Field', 'From', 'To'], rows }];
}

function patchedCsv({ patchedYaml, patchedManifest }: PatchResult): Block[] {
  const text = patchedYaml ?? (patchedManifest && toYaml(patchedManifest));
  return text === undefined ? [] : [{ type: 'code', title: 'Patched CSV', language: 'yaml', text }];
}

export function viewPatches(results: PatchResult[]): Block[] {
  return results.flatMap((result): Block[] => [
    { type: 'heading', title: 'CSV', subject: installedName(result) },
    { type: 'sentence', text: verdictOf(result) },
    ...changesTable(result),
    totalsTable([
      ['now', result.totals.before],
      ['patched', result.totals.after],
      ['through the Subscription', result.totals.viaSubscription],
    ]),
    { type: 'code', title: 'Commands', language: 'sh', text: result.commands.join('\n') },
    ...patchedCsv(result),
  ]);
}
