// A Worker has no file system, so what the app needs of the project's files is packed into a module.
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { writeIfChanged } from './write.mjs';

const examples = readdirSync('examples', { recursive: true, withFileTypes: true })
  .filter((entry) => entry.isFile() && !entry.name.endsWith('.md'))
  .map((entry) => join(entry.parentPath, entry.name))
  .sort()
  .map((path) => [relative('examples', path).replaceAll(sep, '/'), readFileSync(path, 'utf8')]);
const { version } = JSON.parse(readFileSync('package.json', 'utf8'));

writeIfChanged(
  'src/pipeline/project.generated.ts',
  `export const VERSION: string = ${JSON.stringify(version)};\n` +
    `export const EXAMPLE_FILES: [string, string][] = ${JSON.stringify(examples, null, 2)};\n`,
);

// Each definition stays text until a request needs it, so that start-up does not pay for them.
const { kubernetes, kinds, definitions } = JSON.parse(readFileSync('schemas/built-in.json', 'utf8'));
const texts = Object.fromEntries(Object.entries(definitions).map(([name, schema]) => [name, JSON.stringify(schema)]));
writeIfChanged(
  'src/kube/schema/built-in.generated.ts',
  "import type { PublishedKind } from './open-api.js';\n" +
    `export const KUBERNETES_VERSION: string = ${JSON.stringify(kubernetes)};\n` +
    `export const KINDS: [string, PublishedKind][] = ${JSON.stringify(Object.entries(kinds))};\n` +
    `export const DEFINITIONS: Record<string, string> = ${JSON.stringify(texts, null, 2)};\n`,
);
