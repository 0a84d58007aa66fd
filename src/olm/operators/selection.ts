// The CSVs that a request is about.
import type { Manifest } from '../../core/manifest.js';
import type { Input } from '../../core/operation.js';
import { qualifiedName } from '../../core/view.js';
import { listOf, quote } from '../../core/words.js';
import { dnsLabelFault, dnsSubdomainFault } from '../../kube/names.js';
import { matchesWildcard } from '../../kube/wildcard.js';
import { textSchema } from '../../manifests/index.js';
import { patternSchema } from '../../resources/options.js';
import { CSV } from '../kinds.js';
import { sharedRules } from '../rules.js';
import { isCopy, operatorOf } from './csv.js';

/** Spread into an operation's options. */
export const selectionOptions = {
  csv: patternSchema(dnsSubdomainFault)
    .optional()
    .describe('Only CSVs of this name, with or without the version. Takes `*`.'),
  namespace: textSchema(dnsLabelFault)
    .optional()
    .describe("Where the operator is installed. By default that of a CSV from a cluster, else the Subscription's."),
};

export interface Selection {
  readonly csv?: string;
  readonly namespace?: string;
}

/** The request's CSVs of that name. Only when it has none are those of the site context taken. */
export function selectCsvs({ manifests, known, budget, findings }: Input, pattern?: string): readonly Manifest[] {
  if (pattern === undefined) return manifests.ofKind(CSV);
  const isNamed = (csv: Manifest): boolean =>
    matchesWildcard(pattern, csv.name, budget) || matchesWildcard(pattern, operatorOf(csv), budget);
  const sent = manifests.ofKind(CSV).filter(isNamed);
  const selected = sent.length > 0 ? sent : known.ofKind(CSV).filter(isNamed);
  if (selected.length === 0) {
    const names = [...new Set(known.ofKind(CSV).map(({ name }) => name))];
    const others = names.length > 0 ? `The names are: ${listOf(names)}.` : 'There is no CSV at all.';
    findings.add(sharedRules['csv-not-found'], {
      message: `No CSV is named ${quote(pattern)}. ${others}`,
      hint: names.length > 0 ? undefined : 'Send the CSV with the request.',
      at: manifests.ofKind(CSV)[0]?.root.at('metadata', 'name'),
    });
  }
  return selected;
}

/** Leaves copies out, with a note on each. */
export function withoutCopies(csvs: readonly Manifest[], { findings }: Input): Manifest[] {
  for (const copy of csvs.filter(isCopy)) {
    findings.add(sharedRules['csv-copy-skipped'], {
      message: `${quote(qualifiedName(copy))} is a copy that OLM made. It runs nothing, and changes to it are undone.`,
      at: copy.root.at('metadata', 'name'),
    });
  }
  return csvs.filter((csv) => !isCopy(csv));
}
