// Packs the site context into the Worker, which has no file system. wrangler runs this before every build.
import { existsSync, readFileSync } from 'node:fs';
import { parseEnv } from 'node:util';
import { writeIfChanged } from './write.mjs';

const TARGET = 'src/context.generated.ts';

async function pack(folder, env) {
  const { loadSite } = await import('../dist/pipeline/index.js');
  const { readContextFolder } = await import('../dist/cli/files.js');
  const { readSettings } = await import('../dist/http/settings.js');
  const { sourceText } = await import('../dist/manifests/index.js');

  const { contextScopes, maxBodyBytes } = readSettings(env, false);
  const found = readContextFolder(folder);
  // Loading it here stops the deployment of a context that does not parse.
  loadSite(found, contextScopes, maxBodyBytes);
  console.log(`Packed the site context from ${folder}:`);
  for (const { name, content } of found) console.log(`  ${name} (${content.length} bytes)`);
  const packFile = ({ name, content }) =>
    name.endsWith('.tgz')
      ? { name, base64: Buffer.from(content).toString('base64') }
      : { name, content: sourceText({ name, content }) };
  return { scopes: contextScopes.join(), files: found.map(packFile) };
}

/** `.dev.vars` holds the settings of `wrangler dev`, and must never shape a deployment. */
function settings() {
  const hasDevVars = process.env.WRANGLER_COMMAND === 'dev' && existsSync('.dev.vars');
  return { ...(hasDevVars && parseEnv(readFileSync('.dev.vars', 'utf8'))), ...process.env };
}

async function packFromSettings() {
  const env = settings();
  if (!env.LOTSE_CONTEXT) return console.log('Packed no site context: LOTSE_CONTEXT is not set.');
  try {
    return await pack(env.LOTSE_CONTEXT, env);
  } catch (error) {
    console.error(error.message);
    process.exit(2);
  }
}

const packed = process.argv.includes('--empty') ? undefined : await packFromSettings();
const type = '{ scopes: string; files: { name: string; content?: string; base64?: string }[] } | undefined';
const source = `export const PACKED_CONTEXT: ${type} = ${JSON.stringify(packed)};\n`;
writeIfChanged(TARGET, source);
