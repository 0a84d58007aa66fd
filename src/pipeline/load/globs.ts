import type { Meter } from '../../kube/meter.js';
import { matchesWildcard } from '../../kube/wildcard.js';

/** A path's folders and file name, with `.` and `..` worked out. */
export function segmentsOf(path: string): string[] {
  const segments: string[] = [];
  for (const segment of path.split(/[\\/]/)) {
    if (segment === '..' && segments.length > 0 && segments.at(-1) !== '..') segments.pop();
    else if (segment !== '' && segment !== '.') segments.push(segment);
  }
  return segments;
}

/**
 * The length of the shortest start of a path that a glob matches. `*` stays within a segment, and `**` spans any
 * number. All ways to match are followed at once, so no glob can make it backtrack.
 */
export function matchedPrefix(glob: readonly string[], path: readonly string[], meter: Meter): number | undefined {
  let lengths = [0];
  for (const part of glob) {
    const [shortest] = lengths;
    if (shortest === undefined) return undefined;
    meter.charge(lengths.length);
    if (part === '**') {
      lengths = Array.from({ length: path.length - shortest + 1 }, (_, more) => shortest + more);
      continue;
    }
    const matching = lengths.filter((at) => at < path.length && matchesWildcard(part, path[at] ?? '', meter));
    lengths = matching.map((at) => at + 1);
  }
  return lengths.find((length) => length > 0);
}

/** As in `.gitignore`, a glob with no slash matches at any depth, and a folder takes its files with it. */
export function exclusionGlob(pattern: string): string[] {
  const segments = segmentsOf(pattern);
  return /\/./.test(pattern) ? segments : ['**', ...segments];
}
