import fc from 'fast-check';
import { gzipSync } from 'fflate';
import { ask } from '../support/api.js';
import { manifest } from '../support/manifests.js';
import { MERGE } from '../support/texts.js';

export const EXTRACT = '/v1/ssp/extract';
export const SET = '/v1/ssp/set';

const API = 'ops.shturval.tech/v1beta2';

export const config = (customvalues, spec = {}, name = 'web') =>
  manifest(API, 'ShturvalServiceConfig', { name }, { spec: { mode: 'auto', customvalues, ...spec } });

export const patch = (name, patchOrder, customvalues, spec = {}, metadata = {}) =>
  manifest(
    API,
    'ShturvalServicePatch',
    { name, ...metadata },
    { spec: { shturvalServiceConfigName: 'web', patchOrder, customvalues, ...spec } },
  );

export const systemPatch = (values, spec = {}) =>
  patch('system', 10_000, values, spec, { labels: { 'generated-by': 'cluster-manager' } });

/** Patches called a, b, c and so on, from pairs of an order and values. */
export const patchesOf = (layers) => layers.map(([order, values], index) => patch('abcdefgh'[index], order, values));

/** The report, with its first result at hand. */
export async function merge(manifests, options = {}) {
  const report = await ask(MERGE, { manifests, ...options });
  return { ...report, result: report.results[0] };
}

export const complaintsOf = (report) => report.findings.filter(({ severity }) => severity !== 'note');

/** Few keys, so that layers meet often. */
export function valuesArbitrary({ withNulls = true, keys = ['a', 'b', 'on', 'x.y/z'] } = {}) {
  const scalars = [
    0,
    1,
    1.5,
    true,
    false,
    '',
    'yes',
    '0755',
    '1e3',
    'two\nlines',
    ...(withNulls ? [null, null, null] : []),
  ];
  const scalar = fc.constantFrom(...scalars);
  const mapOf = (value) =>
    fc.array(fc.tuple(fc.constantFrom(...keys), value), { maxLength: 4 }).map(Object.fromEntries);
  const leaf = fc.oneof({ arbitrary: scalar, weight: 4 }, fc.array(fc.oneof(scalar, mapOf(scalar)), { maxLength: 2 }));
  const orMap = (value) => fc.oneof(leaf, mapOf(value));
  return mapOf(orMap(orMap(orMap(leaf))));
}

export const layersArbitrary = (values = valuesArbitrary()) =>
  fc.array(fc.tuple(fc.constantFrom(null, -1, 0, 1, 1, 2, 10_001), values), { maxLength: 4 });

/** The files of a chart called web, from a map of paths to texts or to values. */
export const chartFiles = (files, folder = '') =>
  Object.entries({ 'Chart.yaml': { apiVersion: 'v2', name: 'web', version: '1.0.0' }, ...files }).map(
    ([name, content]) => ({
      name: folder + name,
      content: typeof content === 'string' || content instanceof Uint8Array ? content : JSON.stringify(content),
    }),
  );

export function tarOf(files) {
  const blocks = files.flatMap(({ name, content }) => {
    const bytes = Buffer.from(content);
    const header = Buffer.alloc(512);
    header.write(name);
    header.write(bytes.length.toString(8).padStart(11, '0'), 124);
    header.write('        0', 148);
    header.write(
      `${header
        .reduce((sum, byte) => sum + byte)
        .toString(8)
        .padStart(6, '0')}\0`,
      148,
    );
    return [header, bytes, Buffer.alloc(-bytes.length & 511)];
  });
  return Buffer.concat([...blocks, Buffer.alloc(1024)]);
}

export const archiveOf = (files) => gzipSync(tarOf(chartFiles(files, 'web/')));

export function formWith(manifests, archive) {
  const form = new FormData();
  form.append('file', new Blob([JSON.stringify(manifests)]), 'service.json');
  form.append('chart.web', new Blob([archive]), 'web-1.0.0.tgz');
  return form;
}
