import { groupBy } from '../core/grouping.js';
import type { Finding, Outcome, Resource } from '../core/wire.js';
import { fileOf, type ReportDocument } from './document.js';

/** A manifest with its findings, or the findings of one file that belong to no listed manifest. */
export interface Case {
  file: string;
  outcome?: Outcome;
  findings: Finding[];
}

/** `where` is a file, or a scope. */
function keyOf(resource: Resource | undefined, where: string | undefined): string {
  return JSON.stringify([where, resource?.apiVersion, resource?.kind, resource?.namespace, resource?.name]);
}

function covers({ outcome }: Case, { location }: Finding): boolean {
  const whole = outcome?.location;
  if (!whole || !location) return true;
  const startsBefore = whole.line < location.line || (whole.line === location.line && whole.column <= location.column);
  return startsBefore && location.line <= whole.endLine;
}

export function casesOf({ report, outcomes }: ReportDocument): Case[] {
  const cases: Case[] = outcomes().map((outcome) => ({ file: fileOf(outcome), outcome, findings: [] }));
  const byManifest = groupBy(cases, ({ outcome, file }) => [keyOf(outcome?.resource, file)]);
  const byScope = groupBy(cases, ({ outcome }) => [keyOf(outcome?.resource, outcome?.scope)]);

  const byFile = new Map<string, Case>();
  for (const finding of report.findings) {
    const file = fileOf(finding);
    const copies = byManifest.get(keyOf(finding.resource, file))?.filter((each) => covers(each, finding));
    // Overlays share the file of a base, and a finding on an overlay may lie in its patch.
    const inScope = finding.scope === undefined ? undefined : byScope.get(keyOf(finding.resource, finding.scope));
    const own =
      copies?.findLast(({ outcome }) => outcome?.scope === finding.scope) ?? inScope?.at(-1) ?? copies?.at(-1);
    const owner = own ?? byFile.get(file) ?? { file, findings: [] };
    if (!owner.outcome) byFile.set(file, owner);
    owner.findings.push(finding);
  }
  return [...cases, ...byFile.values()];
}

export function hasFailed({ outcome, findings }: Case): boolean {
  return outcome?.verdict === 'invalid' || findings.some(({ severity }) => severity === 'error');
}

/** An invalid manifest's errors may have been cut, filtered out, or found in a manifest inside it. */
export const ERRORS_ELSEWHERE = 'The manifest is invalid. Its errors are listed elsewhere, or were left out.';
