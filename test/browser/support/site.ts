// A site context for the browser tests: the example repository, with faults, operators and an old snapshot.
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { snapshotHeader } from '../../../src/pipeline/index.js';
import { many } from '../../support/bulk.js';

const example = (path) => readFileSync(`examples/${path}`, 'utf8');
const HOUR_MS = 3_600_000;

export const SITE_SETTINGS = { LOTSE_CONTEXT_MAX_AGE: '1h' };

export function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

const configMap = (name) => `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: ${name}, namespace: bulk}\n`;

/** The cluster `bulk` has that many valid manifests, and after them one that is not. */
export function writeSite(folder, { bulk = 0, snapshotAgeMs = 3 * HOUR_MS } = {}) {
  cpSync('examples/gitops', folder, { recursive: true });
  const configMaps = [...many(bulk, (index) => `settings-${index}`), 'Last_One'].map(configMap).join('---\n');
  return writeFiles(folder, {
    '.lotse.yaml': 'scopes: [clusters/*]\nallKinds: true\n',
    'clusters/prod/lotse-snapshot.yaml':
      snapshotHeader(new Date(Date.now() - snapshotAgeMs)) + example('olm/cluster.yaml'),
    'clusters/edge/cache.yaml': example('gitops/clusters/prod/cache.yaml').replace('4Gi', '40Gi'),
    ...(bulk > 0 && { 'clusters/bulk/settings.yaml': configMaps }),
  });
}
