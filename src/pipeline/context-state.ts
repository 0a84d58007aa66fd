// `GET /v1/context`: which revision of the site context is served, and how its clusters fare.
import { z } from 'zod';
import { groupBy } from '../core/grouping.js';
import { countsSchema } from '../core/wire.js';
import { check } from './check/index.js';
import { countVerdicts, withEmbedded } from './check/verdicts.js';
import { RESULTS } from './check-operations.js';
import { load } from './load/index.js';
import { type PipelineConfig, readRequest } from './load/request.js';

export const contextStateSchema = z
  .object({
    revision: z.string().describe('What reports give as `contextRevision`.'),
    loadedAt: z.string().describe('When this revision was read, in ISO 8601.'),
    reloadError: z.union([z.string(), z.null()]).describe('Why an old revision is still served, if one is.'),
    scopes: z.array(z.object({ name: z.string(), counts: countsSchema })).describe('Each without the shared files.'),
    counts: countsSchema,
    kinds: z.array(z.string()).describe('The kinds of its manifests, for the filter `kinds`.'),
    rules: z.array(z.string()).describe('The rules that it has findings of, for the filter `rules`.'),
    snapshots: z
      .array(z.object({ file: z.string(), takenAt: z.string(), scope: z.string().optional() }))
      .describe('The files that `lotse snapshot` wrote.'),
  })
  .meta({ id: 'ContextState', description: 'The state of the site context.' });
export type ContextState = z.infer<typeof contextStateSchema>;

/** Throws a `not-found` problem when there is no site context. */
export function contextState(config: PipelineConfig & { readonly loadedAt: string }): ContextState {
  const request = readRequest(RESULTS, {}, config);
  const loaded = load(request);
  const { verdicts, findings = [] } = check(loaded, request);
  const byScope = groupBy(verdicts.listed, ({ scope }) => [scope]);
  const names = [...loaded.repository.scopes.keys()];
  const reported = findings.filter(
    ({ rule, observation }) => !request.findings.ignores(rule, observation.at?.manifest),
  );
  return {
    revision: config.site?.revision ?? '',
    loadedAt: config.loadedAt,
    reloadError: config.reloadError ?? null,
    scopes: names.map((name) => ({ name, counts: countVerdicts(byScope.get(name)?.flatMap(withEmbedded) ?? []) })),
    counts: countVerdicts(verdicts.all()),
    kinds: [...new Set(verdicts.all().map(({ manifest }) => manifest.kind))].sort(),
    rules: [...new Set(reported.map(({ rule }) => rule.id))].sort(),
    snapshots: [...(config.site?.snapshots ?? [])],
  };
}
