import { commonRules } from '../core/common-rules.js';
import { didYouMean } from '../core/nearest.js';
import { Problem } from '../core/problem.js';
import { defineRules, type Rule } from '../core/rule.js';
import { quote } from '../core/words.js';
import { DOMAINS } from './domains.js';

export const repositoryRules = defineRules({
  'yaml-syntax': {
    severity: 'error',
    title: 'A document does not parse',
    description: 'The document is neither valid YAML nor valid JSON. The other documents and files were still checked.',
    remedy: 'Correct the syntax at that line, or leave the file out with the option exclude.',
    basis: 'observed',
  },
  'file-skipped': {
    severity: 'note',
    title: 'A file was passed over',
    description: 'Templates, values files, encrypted files and kustomize patches are not what the cluster receives.',
    remedy: 'To check what the file contributes, render or decrypt it first and send the output.',
    basis: 'observed',
  },
  'file-not-rendered': {
    severity: 'warning',
    title: 'A template or a kustomization was not rendered',
    description:
      'The file is a Helm template of a kind that Lotse judges, or a kustomization that it cannot build here.',
    remedy: 'Render it with "helm template" or "kustomize build", and check the output.',
    basis: 'observed',
  },
  'render-failed': {
    severity: 'error',
    title: 'kustomize cannot build an overlay',
    description: 'The cluster receives nothing from this kustomization. The other folders were still checked.',
    remedy: 'Run "kustomize build" on the folder, and correct what it names.',
    basis: 'observed',
  },
  'glob-unmatched': {
    severity: 'warning',
    title: 'A glob matches nothing',
    description: 'A glob in scopes or exclude matches no path, so it has no effect.',
    remedy: "Write it as a path from the repository's root, or remove it.",
    basis: 'observed',
  },
  'scope-not-chosen': {
    severity: 'warning',
    title: 'The answer depends on the cluster',
    description:
      'The site context has scopes, none was chosen, and some of them hold manifests that change the answer.',
    remedy: 'Name the cluster in the option scope.',
    basis: 'observed',
  },
  'context-stale': {
    severity: 'warning',
    title: 'The site context is out of date',
    description: 'Its folder changed and could not be read, or a snapshot in it is older than LOTSE_CONTEXT_MAX_AGE.',
    remedy: "Mend the file that the server's log names, or see why lotse snapshot fails.",
    basis: 'observed',
  },
  'status-failed': {
    severity: 'warning',
    title: 'The cluster reports a failure',
    description: 'The manifest comes from a cluster, and its own status says that it failed there.',
    remedy: "Follow the cluster's message. The cause may lie outside the manifest, where Lotse cannot see it.",
    basis: 'observed',
  },
  'fixes-incomplete': {
    severity: 'note',
    title: 'Some fixes were left out',
    description:
      'Each fix is confirmed by a new check, and the work allowed for that is used up. Verdicts are complete.',
    remedy: 'Apply the fixes that came and ask again, or send fewer files at once.',
    basis: 'observed',
  },
  'nothing-checked': {
    severity: 'warning',
    title: 'Nothing was checked',
    description: 'The input has no manifest of a kind that Lotse judges, so "ok" says nothing about it.',
    remedy: 'Check the paths and the option exclude, and render templates first.',
    basis: 'observed',
  },
});

const TABLES: Readonly<Record<string, Rule>>[] = [commonRules, ...DOMAINS.map(({ rules }) => rules), repositoryRules];

export const RULES: ReadonlyMap<string, Rule> = new Map(TABLES.flatMap((table) => Object.entries(table)));

export function findRule(id: string): Rule {
  const rule = RULES.get(id);
  if (rule) return rule;
  throw new Problem('not-found', `There is no rule ${quote(id)}. ${suggestRule(id)}`);
}

export function suggestRule(id: string): string {
  return didYouMean(id, RULES.keys()) ?? 'GET /v1/rules lists them.';
}
