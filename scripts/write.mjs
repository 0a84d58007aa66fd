import { existsSync, readFileSync, writeFileSync } from 'node:fs';

/** Writing a file again would restart `wrangler dev`, and a build that runs beside this one could read half of it. */
export function writeIfChanged(path, text) {
  if (!existsSync(path) || readFileSync(path, 'utf8') !== text) writeFileSync(path, text);
}
