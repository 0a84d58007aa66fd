// Checks a repository again with some texts changed, and compares the findings.
import type { Budget } from '../../core/budget.js';
import { pointerTo } from '../../core/findings.js';
import type { Manifest, Source } from '../../core/manifest.js';
import { isBuilt, type Origin, originsOf, parseSource, pathInDocument } from '../../manifests/index.js';
import type { FindingRecord } from '../check/finding-log.js';
import { type Checked, check } from '../check/index.js';
import { load } from '../load/index.js';
import type { ParsedRequest } from '../load/request.js';

const STEPS_PER_CHECK = 5000;
const STEPS_PER_FILE = 20;

/** The repository in one state. */
export interface Revision {
  readonly request: ParsedRequest;
  readonly checked: Checked;
}

/** An object of an envelope is taken from the envelope's changed text. */
function changedSource(source: Source, texts: ReadonlyMap<Source | undefined, Source>, budget: Budget): Source {
  if (!('field' in source)) return texts.get(source) ?? source;
  const envelope = texts.get(originsOf(source.field)[0]?.source);
  const field = envelope && parseSource(envelope, budget).documents[0]?.at(...pathInDocument(source.field).path);
  return field ? { field } : source;
}

/** Each check has the limits of a request, and its work is then charged to `allowance`. */
export function recheck({ request }: Revision, texts: ReadonlyMap<Origin, string>, allowance: Budget): Revision {
  const changed = new Map<Source | undefined, Source>();
  for (const [{ source }, content] of texts) changed.set(source, { ...source, content });
  const unchanged = request.sources.filter((source) => !changed.has(source));
  const budget = request.budget.renewed([...unchanged, ...[...request.attachments.values()].flat()]);
  const next = { ...request, budget, sources: request.sources.map((each) => changedSource(each, changed, budget)) };
  const checked = check(load(next), next);
  allowance.charge(STEPS_PER_CHECK + STEPS_PER_FILE * next.sources.length + budget.spent);
  return { request: next, checked };
}

/** Names a manifest in every check of the repository. A finding in a base stands for overlays with several names. */
export function identityOf(manifest: Manifest | undefined): string {
  const name = manifest && !isBuilt(manifest.root) ? [manifest.namespace, manifest.name] : [];
  return JSON.stringify([manifest?.file, manifest?.kind, ...name]);
}

/** One for each scope that has the finding. The message is left out, since it may quote a value that a fix changed. */
export function keysOf({ rule, observation: { at, location }, scopes }: FindingRecord): string[] {
  const place = at ? identityOf(at.manifest) + pointerTo(at) : location?.file;
  return [...scopes].map((scope) => JSON.stringify([rule.id, scope, place]));
}

export function countByKey(findings: readonly FindingRecord[] = []): Map<string, number> {
  const counts = new Map<string, number>();
  for (const key of findings.flatMap(keysOf)) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}
