import { readFileSync } from 'node:fs';
import { lexer } from 'marked';
import { expect, test } from 'vitest';
import { runTool } from '../cluster/support/tools.js';

const recipes = lexer(readFileSync('docs/recipes.md', 'utf8')).filter(({ lang }) => lang === 'yaml');

test('actionlint takes the recipe for GitHub Actions', async () => {
  const { text } = recipes.find((each) => each.text.includes('runs-on'));
  expect(await runTool('actionlint', ['-'], { input: text })).toMatchObject({ status: 0, stdout: '' });
  expect((await runTool('actionlint', ['-'], { input: text.replace('cancelled()', 'canceled()') })).status).toBe(1);
});

test('no recipe lets npx fetch a package that is not installed', () => {
  const calls = recipes.flatMap(({ text }) => text.match(/npx \S+/g) ?? []);
  expect(new Set(calls)).toEqual(new Set(['npx --no']));
});
