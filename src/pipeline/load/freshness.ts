// Whether the site context still shows the cluster as it is.
import type { PipelineConfig } from './request.js';
import type { ContextFile, Site } from './site.js';

/** A snapshot's first line is a comment, so that kubectl and other tools read the file as plain manifests. */
const HEADER = /^# lotse snapshot, format (\d+), taken at (\S+)/;
const HEADER_BYTES = 100;

export const SNAPSHOT_FILE = 'lotse-snapshot.yaml';

export interface Snapshot {
  readonly file: string;
  readonly takenAt: string;
  readonly scope: string | undefined;
}

export function snapshotHeader(takenAt: Date): string {
  return `# lotse snapshot, format 1, taken at ${takenAt.toISOString()}\n`;
}

export function snapshotsIn(files: readonly ContextFile[], scopes: readonly string[]): Snapshot[] {
  return files
    .filter(({ name }) => name.split('/').at(-1) === SNAPSHOT_FILE)
    .flatMap((file) => {
      const start = file.content.slice(0, HEADER_BYTES);
      const takenAt = HEADER.exec(typeof start === 'string' ? start : new TextDecoder().decode(start))?.[2];
      const scope = scopes.find((each) => file.name.startsWith(`${each}/`));
      return takenAt === undefined ? [] : [{ file: file.name, takenAt, scope }];
    });
}

/** One sentence for each reason. `isUsed` tells whether the answer rests on a scope's files. */
export function reasonsForStaleness(
  { snapshots }: Site,
  { reloadError, maxSnapshotAgeMs = Infinity }: PipelineConfig,
  isUsed: (scope: string) => boolean,
): string[] {
  const old = snapshots.filter(
    ({ scope, takenAt }) =>
      (scope === undefined || isUsed(scope)) && Date.now() - Date.parse(takenAt) > maxSnapshotAgeMs,
  );
  return [
    ...(reloadError ? [`The site context changed, but its old revision is still in use. ${reloadError}`] : []),
    ...old.map(
      ({ file, takenAt }) => `The snapshot ${file} is from ${takenAt}, which is older than LOTSE_CONTEXT_MAX_AGE.`,
    ),
  ];
}
