// `lotse fix` writes to people's files: each one whole or not at all, and none outside the paths that were named.
import { randomUUID } from 'node:crypto';
import { chmodSync, chownSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { TextSource } from '../core/manifest.js';
import type { Operation } from '../core/operation.js';
import { Problem } from '../core/problem.js';
import { encodingOf } from '../manifests/index.js';
import { type Answer, answer, type FixResult, type PipelineConfig, type Submission } from '../pipeline/index.js';
import { bytesOf } from './files.js';
import { isWithin } from './inputs.js';
import { tell } from './terminal.js';

function filesOf({ parts = [] }: Submission): TextSource[] {
  return parts.flatMap(({ name, source }) => (name === 'manifests' && 'content' in source ? [source] : []));
}

/** Marks the files that a link leads to from outside the named folders, so that their findings get no fix. */
function protectOutsideFiles(submission: Submission, paths: readonly string[]): void {
  const named = paths.filter((path) => path !== '-');
  const folders = [...new Set(named.map((path) => realpathSync(statSync(path).isDirectory() ? path : dirname(path))))];
  const isInside = (path: string): boolean =>
    !!statSync(path, { throwIfNoEntry: false })?.isFile() && folders.some((each) => isWithin(each, realpathSync(path)));
  for (const source of filesOf(submission)) {
    if (source.name !== undefined && !isInside(source.name)) Object.assign(source, { readOnly: true });
  }
}

/** The text still has its byte order mark. */
function encodeLike(original: Uint8Array, text: string): Buffer {
  const encoding = encodingOf(original);
  const bytes = Buffer.from(text, encoding === 'utf-8' ? 'utf8' : 'utf16le');
  return encoding === 'utf-16be' ? bytes.swap16() : bytes;
}

/** Writes the new text beside the file, under a hidden name that no check reads. */
function writeCopy(path: string, copy: string, source: TextSource | undefined, text: string): void {
  const original = bytesOf(path);
  if (!source || !Buffer.from(source.content).equals(original)) throw new Error('it changed while it was checked');
  const { mode, uid, gid } = statSync(path);
  writeFileSync(copy, encodeLike(original, text), { flag: 'wx', mode: 0o600, flush: true });
  const written = statSync(copy);
  if (written.uid !== uid || written.gid !== gid) chownSync(copy, uid, gid);
  chmodSync(copy, mode);
}

/** All new texts are on the disk before the first takes its file's place, which a rename does in one step. */
function writeFixes({ report }: Answer, submission: Submission): void {
  const sources = new Map(filesOf(submission).map((source) => [source.name, source]));
  const copies = new Map<string, string>();
  let [current, replaced] = ['', 0];
  try {
    for (const { file, content } of report.results as FixResult[]) {
      current = file;
      const path = realpathSync(file);
      if (copies.has(path)) continue;
      const copy = join(dirname(path), `.lotse-${randomUUID()}.tmp`);
      copies.set(path, copy);
      writeCopy(path, copy, sources.get(file), content);
    }
    for (const [path, copy] of copies) {
      current = path;
      renameSync(copy, path);
      replaced += 1;
    }
  } catch (error) {
    for (const copy of copies.values()) rmSync(copy, { force: true });
    const outcome = replaced === 0 ? 'No file was changed.' : 'It is unchanged, and so are the files after it.';
    throw new Problem('unreadable-input', `Cannot write ${current}: ${(error as Error).message}. ${outcome}`);
  }
  for (const file of new Set(report.findings.map(({ location }) => location?.file))) {
    if (sources.get(file)?.readOnly) tell(`${file} was not changed, since it lies outside the folder.`);
  }
}

export function fixFiles(
  operation: Operation,
  submission: Submission,
  config: PipelineConfig,
  { paths, isDryRun }: { paths: readonly string[]; isDryRun: boolean },
): Answer {
  if (paths.includes('-') && !isDryRun) {
    throw new Problem('invalid-option', 'Standard input cannot be changed in place. Name files, or add --dry-run.');
  }
  protectOutsideFiles(submission, paths);
  const result = answer(operation, submission, isDryRun ? { ...config, defaultFormat: 'raw' } : config);
  // A diff is there to be applied, so it never comes with the change already made.
  if (!isDryRun && result.format !== 'raw') writeFixes(result, submission);
  return result;
}
