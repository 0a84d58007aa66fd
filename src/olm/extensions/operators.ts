// The operators of both generations of OLM that a request is about.
import type { Manifest, ManifestSet } from '../../core/manifest.js';
import type { Input, RequestState } from '../../core/operation.js';
import { defineRules } from '../../core/rule.js';
import { quote } from '../../core/words.js';
import { matchesWildcard } from '../../kube/wildcard.js';
import { CLUSTER_EXTENSION, CSV } from '../kinds.js';
import { operatorOf, textAt } from '../operators/csv.js';
import { type Installation, readInstallations } from '../operators/installations.js';
import type { Selection } from '../operators/selection.js';
import { isExtension, OWNER_NAME_LABEL, readExtensions, withConfigApplied } from './read.js';

export const extensionRules = defineRules({
  'extension-deployments-missing': {
    severity: 'warning',
    title: "A ClusterExtension's Deployments are not in the input",
    description: 'OLM v1 stores no CSV, so only the Deployments tell which containers the operator has.',
    remedy: `Send them too: they carry the label ${OWNER_NAME_LABEL}.`,
    basis: 'inferred',
  },
  'extension-not-patched': {
    severity: 'note',
    title: 'A ClusterExtension gets no patch',
    description: 'OLM v1 stores no CSV, and undoes changes to the Deployments that it made.',
    remedy: 'Ask /v1/csv/policy for a policy on its Deployments.',
    basis: 'inferred',
  },
});

/** What the option `csv` may call a CSV or a ClusterExtension. */
export function namesOf(operator: Manifest): string[] {
  const short = isExtension(operator)
    ? textAt(operator, 'spec', 'source', 'catalog', 'packageName')
    : operatorOf(operator);
  return [operator.name, short ?? operator.name];
}

function namedIn(set: ManifestSet, pattern: string, { budget }: RequestState): Manifest[] {
  const isNamed = (each: Manifest): boolean => namesOf(each).some((name) => matchesWildcard(pattern, name, budget));
  return [...set.ofKind(CSV), ...set.latest(CLUSTER_EXTENSION)].filter(isNamed);
}

/** As `readInstallations`, with the ClusterExtensions after the CSVs. Their config is not applied yet. */
export function readCsvsAndExtensions(input: Input, selection: Selection, copies?: 'keep'): Installation[] {
  const { csv } = selection;
  const sent = csv === undefined ? input.manifests.latest(CLUSTER_EXTENSION) : namedIn(input.manifests, csv, input);
  const named = csv === undefined || sent.length > 0 ? sent : namedIn(input.known, csv, input);
  const extensions = named.filter(isExtension);
  const namesNoCsv = csv !== undefined && extensions.length > 0 && extensions.length === named.length;
  return [...(namesNoCsv ? [] : readInstallations(input, selection, copies)), ...readExtensions(extensions, input)];
}

/** The same, without copies, and with each extension's Deployments as they reach the cluster. */
export function readOperators(input: Input, selection: Selection): Installation[] {
  return readCsvsAndExtensions(input, selection).map((each) =>
    isExtension(each.manifest) ? withConfigApplied(each) : each,
  );
}

/** Tells whether an operator's containers are known, and warns when they are not. */
export function showsContainers({ manifest, deployments }: Installation, { findings }: RequestState): boolean {
  if (!isExtension(manifest) || deployments.length > 0) return true;
  findings.add(extensionRules['extension-deployments-missing'], {
    message: `No Deployment in the input belongs to ClusterExtension ${quote(manifest.name)}, so its containers are not known.`,
    at: manifest.root.at('metadata', 'name'),
  });
  return false;
}
