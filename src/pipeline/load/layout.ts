// Which files of a repository count, and which cluster each belongs to.
import { z } from 'zod';
import type { Source, TextSource } from '../../core/manifest.js';
import type { Meter } from '../../kube/meter.js';
import { Glob, normalPath, segmentsOf } from './globs.js';

export const CONFIG_NAMES = ['.lotse.yaml', '.lotse.yml'];

export const layoutSchema = z.object({
  scopes: z
    .array(z.string())
    .optional()
    .describe(
      'Globs such as `clusters/*`. Each matching folder is a cluster of its own, which also sees all other files.',
    ),
  exclude: z.array(z.string()).optional().describe('Globs of files and folders to leave out.'),
  render: z
    .boolean()
    .optional()
    .describe('Judge what kustomize builds, in place of the files that it reads. Only the command can do that.'),
});
export type LayoutOptions = z.infer<typeof layoutSchema>;

export interface UnmatchedGlob {
  readonly option: 'scopes' | 'exclude';
  readonly index: number;
  readonly text: string;
}

/** The paths by which globs know a file. The first is the one from the repository's root. */
export function pathsOf(source: Source): string[][] {
  if ('field' in source || source.name === undefined) return [];
  return (source.aliases ?? [source.name]).map(segmentsOf);
}

export function folderFromRoot(source: TextSource): string {
  return pathsOf(source)[0]?.slice(0, -1).join('/') || '.';
}

export function isConfig(source: Source): boolean {
  const [path] = pathsOf(source);
  return path?.length === 1 && CONFIG_NAMES.includes(path[0] ?? '');
}

export class Layout {
  private readonly globs: Record<UnmatchedGlob['option'], Glob[]>;
  private readonly matched = new Set<Glob>();

  constructor(
    readonly options: LayoutOptions,
    meter: Meter,
  ) {
    this.globs = {
      scopes: (options.scopes ?? []).map((text) => new Glob(text, meter)),
      exclude: (options.exclude ?? []).map((text) => Glob.atAnyDepth(text, meter)),
    };
  }

  excludes(source: Source): boolean {
    return this.firstMatch(this.globs.exclude, pathsOf(source)) !== undefined;
  }

  /** Undefined for a file outside every scope. */
  scopeOf(source: Source): string | undefined {
    const folders = pathsOf(source).map((path) => path.slice(0, -1));
    return this.firstMatch(this.globs.scopes, folders);
  }

  /** The globs that matched none of the files so far. */
  unmatched(): UnmatchedGlob[] {
    return (['scopes', 'exclude'] as const).flatMap((option) =>
      (this.options[option] ?? [])
        .map((text, index) => ({ option, index, text }))
        .filter(({ index }) => !this.matched.has(this.globs[option][index] as Glob)),
    );
  }

  /** A glob that starts with a wildcard sees only the first path, or it would match the folders above the repository. */
  private firstMatch(globs: readonly Glob[], paths: readonly string[][]): string | undefined {
    let first: string | undefined;
    for (const [index, path] of paths.entries()) {
      for (const glob of globs) {
        if (first !== undefined && this.matched.has(glob)) continue;
        if (index > 0 && normalPath(glob.text).startsWith('*')) continue;
        const prefix = glob.matchedPrefix(path);
        if (prefix !== undefined) this.matched.add(glob);
        first ??= prefix;
      }
    }
    return first;
  }
}
