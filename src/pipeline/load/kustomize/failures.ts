// The findings on kustomizations that gave no output.

import type { Budget } from '../../../core/budget.js';
import { Findings } from '../../../core/findings.js';
import { groupBy } from '../../../core/grouping.js';
import type { Field } from '../../../core/manifest.js';
import type { Location } from '../../../core/wire.js';
import { clip, listOf, quote } from '../../../core/words.js';
import { parseSource, reportParseWarnings } from '../../../manifests/index.js';
import { repositoryRules } from '../../rules.js';
import { segmentsOf } from '../globs.js';
import { type FileFinding, startOf } from '../skipping.js';
import { documentsOfPatch, type Kustomization, type OpenFile, withIncludes } from './kustomizations.js';

export interface Failure {
  /** kustomize's words. */
  readonly message: string;
  /** The folders on its way to the fault, from the overlay down. */
  readonly folders: readonly string[];
}

function foldersOf(roots: readonly Kustomization[]): string {
  return listOf(roots.map(({ folder }) => quote(folder)));
}

export function notRendered(roots: readonly Kustomization[], reason: string, at?: Field): FileFinding {
  const observation = {
    message: `Lotse did not build ${foldersOf(roots)}, because ${reason}.`,
    hint: 'Build it yourself, and check the output: "kustomize build FOLDER | lotse check -".',
    location: at?.location() ?? (roots[0] && startOf(roots[0].source)),
  };
  return [repositoryRules['file-not-rendered'], observation];
}

/** kustomize is never given `--enable-helm` or `--enable-alpha-plugins`, and says so when it misses one. */
function missingFeature({ message }: Failure): string | undefined {
  if (message.includes('--enable-helm')) return 'it needs Helm';
  return /external plugins disabled|unable to load external plugin/.test(message) ? 'it needs a plugin' : undefined;
}

function patchDocuments({ patches }: Kustomization, budget: Budget): Field[] {
  return patches.flatMap((patch) => documentsOfPatch(patch, budget));
}

/** kustomize names a patch that fits nothing by its object, as `Deployment.v1.apps/web.[noNs]`. */
function unusedPatch(kustomization: Kustomization, message: string, budget: Budget): Field | undefined {
  const isNamed = (patch: Field): boolean =>
    message.includes(` ${patch.at('kind').value}.`) && message.includes(`/${patch.at('metadata', 'name').value}.`);
  return patchDocuments(kustomization, budget).find(isNamed)?.at('metadata', 'name');
}

/** kustomize names a failed step of a JSON 6902 patch by its path. */
function failedStep(kustomization: Kustomization, message: string, budget: Budget): Field | undefined {
  const steps = patchDocuments(kustomization, budget).flatMap((document) => document.items());
  const words = message.split(/['"]?:? ['"]?/);
  return steps.find((step) => words.includes(String(step.at('path').value)));
}

function unknownKey({ document }: Kustomization, message: string): Field | undefined {
  return document?.entries().find(([key]) => message.includes(`unknown field "${key}"`))?.[1];
}

function namedEntry({ document }: Kustomization, message: string): Field | undefined {
  const entries = (document?.entries() ?? []).flatMap(([, list]) => list.items());
  const ofGenerators = entries.flatMap((entry) => [...entry.at('files').items(), ...entry.at('envs').items()]);
  return [...entries, ...ofGenerators].find((entry) => {
    const path = typeof entry.value === 'string' ? entry.value : entry.at('path').value;
    const name = typeof path === 'string' ? path.split(/[/=]/).findLast(Boolean) : undefined;
    return name !== undefined && [`'${path}'`, `"${path}"`, `/${name}'`].some((words) => message.includes(words));
  });
}

/** kustomize often names no file for these, and counts the lines of its own copy. */
function syntaxFault(kustomization: Kustomization, message: string, budget: Budget): Location | undefined {
  if (!/yaml: |unable to parse/.test(message)) return undefined;
  const { source, resources, patches } = kustomization;
  const files = [source, ...resources, ...patches.flatMap(({ file }) => file ?? [])];
  return files.flatMap((file) => parseSource(file, budget).faults)[0]?.location;
}

/** kustomize finds a repeated key only as it writes its output, and does not say in which object. */
function repeatedKey(all: readonly Kustomization[], message: string, budget: Budget): Location | undefined {
  const [, key] = /mapping key "([^"]*)" already defined/.exec(message) ?? [];
  if (key === undefined) return undefined;
  const findings = new Findings();
  for (const file of all.flatMap(({ resources }) => resources)) {
    for (const document of parseSource(file, budget).documents) reportParseWarnings(document, { findings, budget });
  }
  return findings.list().find((each) => each.rule === 'duplicate-key' && each.message.includes(quote(key)))?.location;
}

function placeOf(root: Kustomization, failure: Failure, open: OpenFile, budget: Budget): Location | undefined {
  const { message, folders } = failure;
  const all = [...withIncludes(root)];
  const onTheWay = folders.flatMap((folder) =>
    all.filter(({ source }) => source === open(`${folder}/${segmentsOf(source.name ?? '').at(-1)}`)),
  );
  const last = onTheWay.at(-1) ?? root;
  const field =
    unknownKey(last, message) ??
    namedEntry(last, message) ??
    unusedPatch(last, message, budget) ??
    failedStep(last, message, budget);
  return (
    syntaxFault(last, message, budget) ?? repeatedKey(all, message, budget) ?? field?.location() ?? startOf(last.source)
  );
}

/** Overlays that fail for one reason at one place share a finding, which the first of them gets. */
export function failureFindings(
  failed: readonly [Kustomization, Failure][],
  open: OpenFile,
  budget: Budget,
): Map<Kustomization, FileFinding> {
  const placed = failed.map(([root, failure]) => ({ root, failure, location: placeOf(root, failure, open, budget) }));
  const groups = groupBy(placed, ({ failure, location }) => [JSON.stringify([failure.message, location])]);
  const findings = new Map<Kustomization, FileFinding>();
  for (const same of groups.values()) {
    const [{ root: first, failure, location }] = same;
    const roots = same.map(({ root }) => root);
    const reason = missingFeature(failure);
    const message = `kustomize cannot build ${foldersOf(roots)}: ${clip(failure.message, 2000)}`;
    findings.set(
      first,
      reason ? notRendered(roots, reason) : [repositoryRules['render-failed'], { message, location }],
    );
  }
  return findings;
}
