// What can be said of manifests before any domain looks at them.
import { commonRules } from '../core/common-rules.js';
import { type Fix, unsafeFix } from '../core/fix.js';
import type { Field, Kind, Manifest } from '../core/manifest.js';
import { nearestName } from '../core/nearest.js';
import type { RequestState } from '../core/operation.js';
import { qualifiedName } from '../core/view.js';
import { listOf, quote } from '../core/words.js';
import { isObject } from '../kube/json.js';
import { nameFix } from './fixes.js';
import type { Contents } from './manifest.js';
import { identityOf, isOfKind } from './manifest-set.js';
import { reportParseWarnings } from './metadata.js';

function apiVersionsOf({ group, versions }: Kind): string {
  const apiVersions = versions.map((version) => (group === '' ? version : `${group}/${version}`));
  return listOf(apiVersions, 'or');
}

function apiVersionFix({ root, version }: Manifest, { group, versions }: Kind): Fix {
  const known = versions.includes(version) ? version : versions[0];
  const to = group === '' ? String(known) : `${group}/${known}`;
  return unsafeFix(`Write ${to} as the apiVersion`, { set: root.at('apiVersion'), to });
}

function reportNonManifest(document: Field, { findings }: RequestState): void {
  const message = isObject(document.value)
    ? 'A document has no kind, so it was not checked.'
    : 'A document is a single value and not a map, so it was not checked.';
  findings.add(commonRules['not-a-manifest'], { message, at: document });
}

function isNear(name: string, known: string): boolean {
  return nearestName(name, [known]) !== undefined;
}

/** One of kind and group must be right and the other nearly so: many projects have a `Policy`. */
function isNearMiss(manifest: Manifest, kind: Kind): boolean {
  if (manifest.kind !== kind.kind) return manifest.group === kind.group && isNear(manifest.kind, kind.kind);
  const lacksVersion = manifest.group === '' && manifest.version === kind.group;
  const lacksGroup = manifest.group === '' && kind.versions.includes(manifest.version);
  return lacksVersion || lacksGroup || isNear(manifest.group, kind.group);
}

function reportNearMiss(manifest: Manifest, kinds: readonly Kind[], { findings }: RequestState): void {
  const meant = kinds.find((kind) => isNearMiss(manifest, kind));
  if (!meant) return;
  findings.add(commonRules['unknown-kind'], {
    message: `${quote(manifest.kind)} of ${quote(manifest.resource.apiVersion)} is not known, so it was not checked.`,
    hint: `Did you mean ${meant.kind} of ${apiVersionsOf(meant)}?`,
    at: manifest.root.at(manifest.kind === meant.kind ? 'apiVersion' : 'kind'),
    fix: () =>
      manifest.kind === meant.kind ? apiVersionFix(manifest, meant) : nameFix(manifest.root.at('kind'), [meant.kind]),
  });
}

function reportWrongApiVersion(manifest: Manifest, kind: Kind, { findings }: RequestState): void {
  const { apiVersion } = manifest.resource;
  if (apiVersion === '' || (manifest.group === kind.group && kind.versions.includes(manifest.version))) return;
  findings.add(commonRules['unknown-kind'], {
    message: `${kind.kind} is not known in ${quote(apiVersion)}. It was read as ${apiVersionsOf(kind)}.`,
    hint: `Write ${apiVersionsOf(kind)} as its apiVersion.`,
    at: manifest.root.at('apiVersion'),
    fix: () => apiVersionFix(manifest, kind),
  });
}

function reportDuplicate(manifest: Manifest, { findings }: RequestState): void {
  findings.add(commonRules['duplicate-resource'], {
    message: `${manifest.kind} ${quote(qualifiedName(manifest))} is in the input more than once. The last one counts.`,
    at: manifest.root.at('metadata', 'name'),
  });
}

/** Warns of documents that are no manifests, of misspelt kinds, and of duplicates in manifests of the given kinds. */
export function screenManifests(
  { manifests, nonManifests }: Contents,
  kinds: readonly Kind[],
  state: RequestState,
): void {
  for (const document of nonManifests) reportNonManifest(document, state);
  const seen = new Set<string>();
  for (const manifest of manifests) {
    const kind = kinds.find((each) => isOfKind(manifest, each));
    if (!kind) {
      reportNearMiss(manifest, kinds, state);
      continue;
    }
    reportWrongApiVersion(manifest, kind, state);
    reportParseWarnings(manifest.root, state);
    const identity = identityOf(manifest, kind);
    if (identity === undefined || kind.duplicatesConflict) continue;
    const key = `${kinds.indexOf(kind)}/${identity}`;
    if (seen.has(key)) reportDuplicate(manifest, state);
    seen.add(key);
  }
}
