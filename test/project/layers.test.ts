import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';

const DOMAINS = ['olm', 'kasten', 'ssp', 'memcached', 'profiles'];

/** From the top down, as in docs/architecture.md. */
const LAYERS = [
  ['worker.ts', 'index.ts', 'cli'],
  ['http'],
  ['chat', 'admission', 'web'],
  ['pipeline'],
  DOMAINS,
  ['resources'],
  ['mutating-policies'],
  ['kyverno'],
  ['report', 'masking'],
  ['manifests'],
  ['core'],
  ['kube'],
];

const partOf = (path) => path.split('/')[0];
const depthOf = (path) => LAYERS.findIndex((layer) => layer.includes(partOf(path)));

/** Why `file` may not import `specifier`, if so. Paths are within `src/`. */
function objection(file, specifier) {
  const part = partOf(file);
  if (specifier.startsWith('node:')) return part === 'cli' ? undefined : 'only the command may use Node';
  if (/^@?hono\b/.test(specifier)) return depthOf(file) <= depthOf('http') ? undefined : 'only HTTP may see Hono';
  if (!specifier.startsWith('.')) return undefined;

  const target = posix.join(posix.dirname(file), specifier).replace(/\.js$/, '.ts');
  if (target === 'context.generated.ts') return file === 'worker.ts' ? undefined : 'only the Worker has a context';
  if (partOf(target) === part) return undefined;
  const isDomain = DOMAINS.includes(partOf(target));
  if (isDomain && target !== `${partOf(target)}/index.ts`) return 'a domain is used through its index';
  const pointsDown = depthOf(target) > depthOf(file) || (isDomain && DOMAINS.includes(part));
  return pointsDown ? undefined : 'it does not point down';
}

const files = readdirSync('src', { recursive: true })
  .map((path) => path.replaceAll('\\', '/'))
  .filter((path) => path.endsWith('.ts') && !path.endsWith('.generated.ts'));

test('every source file belongs to a layer', () => {
  expect(files.length).toBeGreaterThan(100);
  expect(files.filter((file) => depthOf(file) === -1)).toEqual([]);
});

test('imports point down', () => {
  const objections = files.flatMap((file) =>
    ts
      .preProcessFile(readFileSync(`src/${file}`, 'utf8'))
      .importedFiles.map(({ fileName }) => [file, fileName, objection(file, fileName)])
      .filter(([, , reason]) => reason),
  );
  expect(objections).toEqual([]);
});

test.each([
  ['core/budget.ts', '../manifests/index.js'],
  ['kasten/index.ts', '../olm/totals.js'],
  ['ssp/index.ts', 'hono'],
  ['http/app.ts', 'node:fs'],
  ['http/app.ts', '../context.generated.js'],
  ['chat/index.ts', '../web/index.js'],
])('%s may not import %s', (file, specifier) => {
  expect(objection(file, specifier)).toBeDefined();
});
