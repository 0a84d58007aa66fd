// Files of a GitOps repository that are not what the cluster receives.

import type { Observation } from '../../core/findings.js';
import type { Field, TextSource } from '../../core/manifest.js';
import type { Rule } from '../../core/rule.js';
import { isObject } from '../../kube/json.js';
import { findTemplateAction, locateIn, type Parsed } from '../../manifests/index.js';
import { OWN_KINDS } from '../domains.js';
import { repositoryRules } from '../rules.js';
import { normalPath } from './globs.js';

export type FileFinding = [Rule, Observation];

const REASONS = {
  patch: {
    message: 'The file is a kustomize patch, and so only part of a manifest.',
    hint: 'Check the output of "kustomize build" to see its effect.',
  },
  encrypted: {
    message: 'The file is encrypted with SOPS.',
    hint: 'Check the output of "sops --decrypt" where the key is at hand.',
  },
  noManifest: {
    message: 'The file holds no manifest.',
    hint: 'If it configures Helm or kustomize, check the output of "helm template" or "kustomize build".',
  },
};

export function skipped(reason: keyof typeof REASONS, { name }: TextSource): FileFinding {
  return [repositoryRules['file-skipped'], { ...REASONS[reason], location: locateIn('', name)(0, 0) }];
}

export function isEncrypted(document: Field): boolean {
  return isObject(document.at('sops').value) && JSON.stringify(document.value).includes('ENC[');
}

const KIND_LINE = /\bkind"?:[ \t]*["']?(\w+)/g;

/** Other projects have a Subscription too, so a kind is ours unless the file spells out only other groups. */
function ownKindIn(text: string): string | undefined {
  const named = new Set(Array.from(text.matchAll(KIND_LINE), ([, kind]) => kind));
  const isGroupOpen = !text.includes('apiVersion') || /apiVersion:[ \t]*["']?\{\{/.test(text);
  return OWN_KINDS.find(({ kind, group }) => named.has(kind) && (isGroupOpen || text.includes(group)))?.kind;
}

/** Helm renders a chart's templates also inside their strings, where `{{ }}` is plain text anywhere else. */
export function skippedTemplate(
  source: TextSource,
  text: string,
  parsed: Parsed,
  inChart: boolean,
): FileFinding | undefined {
  const outsideStrings = parsed.faults.length > 0 ? findTemplateAction(text) : undefined;
  const action = outsideStrings ?? (inChart ? text.indexOf('{{') : -1);
  if (action === -1) return undefined;
  const kind = ownKindIn(text);
  const observation = {
    message: `The file is an unrendered template${kind === undefined ? '' : ` of a ${kind}, which was not checked`}.`,
    hint: 'Check the output of "helm template" instead.',
    location: locateIn(text, source.name)(action, action + 2),
  };
  return [repositoryRules[kind === undefined ? 'file-skipped' : 'file-not-rendered'], observation];
}

const KUSTOMIZATION = /(?:^|[\\/])(?:kustomization\.ya?ml|Kustomization)$/;

export function isKustomization(name: string): boolean {
  return KUSTOMIZATION.test(name);
}

/** Inline patches and URLs come out as paths that no file has. */
function pathsFrom(name: string, entries: readonly Field[]): string[] {
  const written = entries.map((entry) => (typeof entry.value === 'string' ? entry.value : entry.at('path').value));
  return written.flatMap((path) => (typeof path === 'string' ? [normalPath(`${name}/../${path}`)] : []));
}

/** The files that some kustomization names as a patch, and that none names as a resource. */
export function patchFiles(kustomizations: readonly { name: string; document: Field }[]): Set<string> {
  const listedUnder = (...keys: string[]): string[] =>
    kustomizations.flatMap(({ name, document }) => keys.flatMap((key) => pathsFrom(name, document.at(key).items())));
  const patches = new Set(listedUnder('patches', 'patchesStrategicMerge', 'patchesJson6902'));
  for (const resource of listedUnder('resources')) patches.delete(resource);
  return patches;
}
