// A mask must never reach a cluster. No route puts a credential into a command today, so a made-up one does.
import { expect, test } from 'vitest';
import { z } from 'zod';
import { CSV as CSV_KIND } from '../../src/olm/kinds.js';
import { answer, loadSite, render } from '../../src/pipeline/index.js';
import { CSV, csvWith, leaks, publicSite } from './support.js';

const plain = csvWith({ env: [{ name: 'LOG_LEVEL', value: 'debug' }] }, {}, { name: 'plain.v1.0.0' });
const FIRST_VALUE = [
  'spec',
  'install',
  'spec',
  'deployments',
  0,
  'spec',
  'template',
  'spec',
  'containers',
  0,
  'env',
  0,
];

function resultFor({ root }) {
  const { value } = root.at(...FIRST_VALUE, 'value');
  const commands = [`echo ${value}`, 'true'];
  return { value, commands, steps: commands.map((command, index) => ({ title: `Step ${index}`, command })) };
}

function replyTo(format, products, ...manifests) {
  const operation = {
    id: 'echo',
    path: '/v1/echo',
    options: z.object({}),
    result: z.object({}),
    needs: [],
    run: ({ known }) => known.ofKind(CSV_KIND).map(resultFor),
    view: (results) => [{ type: 'code', title: 'Results', language: 'json', text: JSON.stringify(results) }],
    ...products,
  };
  const config = { site: loadSite(publicSite(...manifests).context, [], 1024 ** 2), alwaysRedact: true };
  return render(answer(operation, { query: [['format', format]], body: { content: '' } }, config)).body;
}

test('a command that holds a mask is left out, and the others stay', () => {
  const { results, findings } = JSON.parse(replyTo('json', {}, CSV, plain));
  expect(findings).toMatchObject([{ rule: 'values-masked' }]);
  expect(results.map(({ commands }) => commands)).toEqual([['true'], ['echo debug', 'true']]);
  expect(results[0].steps).toEqual([{ title: 'Step 0' }, { title: 'Step 1', command: 'true' }]);
});

test.each(['text', 'markdown', 'yaml'])('so it is in %s', (format) => {
  const text = replyTo(format, {}, CSV);
  expect([text.includes('Step 0'), text.includes('echo '), leaks(text)]).toEqual([true, false, false]);
});

const raw = ({ value }) => ({ format: 'yaml', value });
const rawOfAll = (results) => ({ format: 'yaml-stream', value: results.map(({ value }) => ({ value })) });

test.each([
  ['raw', { raw }, []],
  ['rawOfAll, with one result', { rawOfAll }, []],
  ['rawOfAll, with the mask in the last result', { rawOfAll }, [plain]],
])('format=raw is refused for %s', (_, products, others) => {
  expect(() => replyTo('raw', products, ...others, CSV)).toThrow(/Credentials would be masked/);
  expect(replyTo('raw', products, plain)).toContain('debug');
});
