// These files are committed, and derive from the source. `npm run update` writes them anew.
import { expect, test } from 'vitest';
import { configJsonSchema } from '../../src/pipeline/index.js';
import { get } from '../support/api.js';

const cell = (text) => text.replace(/[|<*]/g, '\\$&');

function rulesPage(rules) {
  const rows = rules.map(({ id, severity, basis, description, remedy, fix = '' }) => {
    return `| \`${id}\` | ${severity} | ${basis} | ${cell(description)} | ${cell(remedy)} | ${fix} |`;
  });
  return `# Rules

Every finding names one of these. \`GET /v1/rules\` gives the same list, and \`npm run update\` writes this page from it.

The basis is *documented* where the vendor says so, *observed* where it was seen in the real tool or its source, and
*inferred* where it is our own reading. The last column shows which rules have a [fix](fix.md): a *safe* one, an
*unsafe* one that makes a choice, or either (*mixed*).

| Rule | Severity | Basis | Meaning | Remedy | Fix |
|---|---|---|---|---|---|
${rows.join('\n')}
`;
}

test('the committed OpenAPI document is the one that is served', async () => {
  const { body } = await get('/openapi.json');
  await expect(`${JSON.stringify(body, null, 2)}\n`).toMatchFileSnapshot('../../openapi/openapi.json');
  await expect((await get('/openapi.yaml')).text).toMatchFileSnapshot('../../openapi/openapi.yaml');
});

test('the published schema of .lotse.yaml is the one that Lotse reads', async () => {
  await expect(`${JSON.stringify(configJsonSchema(), null, 2)}\n`).toMatchFileSnapshot(
    '../../openapi/lotse.schema.json',
  );
});

test('the page of rules is the catalogue', async () => {
  await expect(rulesPage((await get('/v1/rules')).body.rules)).toMatchFileSnapshot('../../docs/rules.md');
});
