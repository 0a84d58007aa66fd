// Bundles the playground and the API reference into one module of strings, which both runtimes serve.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { basename, extname, join } from 'node:path';
import { build } from 'esbuild';
import { writeIfChanged } from './write.mjs';

const TARGET = 'src/web/assets.generated.ts';
const SWAGGER = 'node_modules/swagger-ui-dist';
const MEDIA_TYPES = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.txt': 'text/plain',
};

const read = (path) => readFileSync(path, 'utf8');

const { outputFiles, metafile } = await build({
  entryPoints: ['client/playground.ts', 'client/reference.ts', 'styles/playground.css', 'styles/reference.css'].map(
    (path) => `src/web/${path}`,
  ),
  entryNames: '[name]',
  outdir: 'assets',
  bundle: true,
  minify: true,
  format: 'esm',
  target: ['chrome123', 'firefox120', 'safari17.5'],
  banner: { js: '/*! Third-party licences: licenses.txt */' },
  metafile: true,
  write: false,
});

function noticesOf(folder) {
  const { name, version } = JSON.parse(read(join(folder, 'package.json')));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice|swagger-ui-bundle\.js\.license)/i.test(file));
  if (files.length === 0) throw new Error(`${name} is bundled, but has no licence file to ship with it.`);
  return [`===== ${name} ${version} =====`, ...files.sort().map((file) => read(join(folder, file)).trim())].join(
    '\n\n',
  );
}

function licences() {
  const folders = Object.keys(metafile.inputs).flatMap(
    (path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? [],
  );
  return `${[...new Set([...folders, SWAGGER])].sort().map(noticesOf).join('\n\n')}\n`;
}

/** Swagger UI is minified already. Its source maps are not served. */
function swaggerFile(name) {
  return read(join(SWAGGER, name))
    .replace(/\/[/*]# sourceMappingURL=\S+\s*$/, '')
    .replace(`${name}.LICENSE.txt`, 'licenses.txt');
}

function asset(path, name, body) {
  const etag = `"${createHash('sha256').update(body).digest('hex').slice(0, 20)}"`;
  return { path, mediaType: MEDIA_TYPES[extname(name)], etag, body };
}

const files = [
  ...outputFiles.map((file) => [basename(file.path), file.text]),
  ...['swagger-ui-bundle.js', 'swagger-ui.css'].map((name) => [name, swaggerFile(name)]),
  ['logo.svg', read('src/web/pages/logo.svg')],
  ['licenses.txt', licences()],
];
const assets = [
  asset('/', 'playground.html', read('src/web/pages/playground.html')),
  asset('/docs', 'reference.html', read('src/web/pages/reference.html')),
  ...files.map(([name, body]) => asset(`/assets/${name}`, name, body)),
];

const type = 'readonly { path: string; mediaType: string; etag: string; body: string }[]';
const source = `export const ASSETS: ${type} = ${JSON.stringify(assets, null, 2)};\n`;
writeIfChanged(TARGET, source);
