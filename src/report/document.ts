import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { groupBy } from '../core/grouping.js';
import type { Rule } from '../core/rule.js';
import type { Block } from '../core/view.js';
import type { Finding, Outcome, Report } from '../core/wire.js';
import { countOf } from '../core/words.js';

/** Everything that a format may show. The parts that only some formats need are made on demand. */
export interface ReportDocument {
  readonly report: Report;
  readonly rules: ReadonlyMap<string, Rule>;
  readonly version: string;
  /** The caller asked for certain rules or severities, and so wants to see each finding. */
  readonly isUnfolded?: boolean;
  blocks(): Block[];
  outcomes(): Outcome[];
}

/** Stands in for the name of a text that had none, where a format needs one. */
const UNNAMED_FILE = 'input.yaml';

export function fileOf({ location }: Pick<Finding, 'location'>): string {
  return location?.file ?? UNNAMED_FILE;
}

/** "apps/cache.yaml:14:5" */
export function placeOf({ location }: Pick<Finding, 'location'>): string | undefined {
  return location && `${fileOf({ location })}:${location.line}:${location.column}`;
}

/** "Not ok: 1 error, 2 warnings, 0 notes." */
export function verdictLine({ ok, summary, findings }: Report): string {
  const counts = Object.entries(summary).map(([severity, count]) => countOf(count, severity));
  const passed = findings.some(({ rule }) => rule === 'scope-not-chosen') ? 'Depends on the scope' : 'Ok';
  return `${ok ? passed : 'Not ok'}: ${counts.join(', ')}.`;
}

/** For readers: the notes of one rule become their first, with a count, so that they do not bury the errors. */
export function foldedFindings({ report, isUnfolded }: ReportDocument): Finding[] {
  const folds = ({ severity, routine }: Finding): boolean => !isUnfolded && (severity === 'note' || !!routine);
  const groups = groupBy(report.findings, (finding): unknown[] => [folds(finding) ? finding.rule : finding]);
  return [...groups.values()].flatMap(([first, ...others]) => {
    if (!first || others.length === 0) return first ?? [];
    return { ...first, message: `${first.message} (first of ${others.length + 1} ${first.severity}s of this rule)` };
  });
}

export function truncationNotice({ truncated, findings }: Report): string | undefined {
  return truncated ? `Only the first ${findings.length} findings are shown.` : undefined;
}

/** CI systems match paths against the repository's root, and refuse `./` and `/` in front. */
export function relativePath(file: string): string {
  return file.replaceAll('\\', '/').replace(/^(?:[A-Za-z]:(?=\/))?(?:\.?\/)*/, '') || UNNAMED_FILE;
}

/** Web Crypto has no synchronous digest, and operations and formats are plain functions. */
export function hashOf(parts: Iterable<string | Uint8Array>): string {
  const hash = sha256.create();
  for (const part of parts) {
    const bytes = typeof part === 'string' ? utf8ToBytes(part) : part;
    hash.update(utf8ToBytes(`${bytes.length}:`)).update(bytes);
  }
  return bytesToHex(hash.digest()).slice(0, 32);
}

/**
 * Gives each finding a fingerprint that survives a move to another line. CI systems merge equal fingerprints,
 * so findings that differ only in their line are numbered.
 */
export function fingerprinter(): (finding: Finding) => string {
  const occurrences = new Map<string, number>();
  return (finding) => {
    const { resource, rule, pointer, message, scope } = finding;
    const identity = JSON.stringify([fileOf(finding), resource, rule, pointer, message, scope]);
    const occurrence = (occurrences.get(identity) ?? 0) + 1;
    occurrences.set(identity, occurrence);
    return hashOf([identity, String(occurrence)]);
  };
}
