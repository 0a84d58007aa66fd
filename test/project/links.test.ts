import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { lexer, walkTokens } from 'marked';
import { expect, test } from 'vitest';

const docs = readdirSync('docs').map((name) => join('docs', name));
const pages = ['README.md', 'CONTRIBUTING.md', 'SECURITY.md', ...docs.filter((path) => path.endsWith('.md'))];

function tokensOf(page, ...types) {
  const found = [];
  walkTokens(lexer(readFileSync(page, 'utf8')), (token) => types.includes(token.type) && found.push(token));
  return found;
}

const anchorsOf = (page) =>
  tokensOf(page, 'heading').map(({ text }) =>
    text
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

function targetsOf(page) {
  const local = tokensOf(page, 'link', 'image').filter(({ href }) => !/^\w+:/.test(href));
  return local.map(({ href }) => {
    const [path, anchor] = href.split('#');
    return { path: path ? join(dirname(page), path) : page, anchor };
  });
}

test.each(pages)('the links of %s lead somewhere', (page) => {
  const isBroken = ({ path, anchor }) => !existsSync(path) || (anchor && !anchorsOf(path).includes(anchor));
  expect(targetsOf(page).filter(isBroken)).toEqual([]);
});

test('the README leads to every page', () => {
  expect(targetsOf('README.md').map(({ path }) => path)).toEqual(expect.arrayContaining(docs));
});
