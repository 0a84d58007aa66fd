import type { Finding, Outcome, Severity } from '../core/wire.js';
import { toYamlStream } from '../manifests/index.js';
import { type Case, casesOf, ERRORS_ELSEWHERE } from './cases.js';
import { fingerprinter, placeOf, type ReportDocument } from './document.js';

type Result = 'pass' | 'fail' | 'warn' | 'error' | 'skip';

interface Entry {
  result: Result;
  [field: string]: unknown;
}

const SOURCE = { source: 'lotse', policy: 'lotse' };

/** etcd refuses an object above 1.5 MB. */
const MAX_RESULTS = 1000;
const MAX_BYTES = 1_000_000;

/** Policy Reporter merges results that agree in resource, rule and message, unless each has a `resultID`. */
type ResultId = (finding: Finding) => string;

const BY_SEVERITY: Record<Severity, { result: Result; severity: string }> = {
  error: { result: 'fail', severity: 'high' },
  warning: { result: 'warn', severity: 'medium' },
  note: { result: 'pass', severity: 'info' },
};

const BY_VERDICT: Record<Outcome['verdict'], { result: Result; severity: string; message: string }> = {
  valid: { result: 'pass', severity: 'info', message: 'The manifest is valid.' },
  invalid: { result: 'fail', severity: 'high', message: ERRORS_ELSEWHERE },
  pending: { result: 'skip', severity: 'info', message: 'The manifest waits for another resource.' },
  skipped: { result: 'skip', severity: 'info', message: 'Lotse did not judge this manifest.' },
};

function findingEntry(finding: Finding, idOf: ResultId): Entry {
  const { rule, severity, message, resource, hint, scope } = finding;
  const properties = { resultID: idOf(finding), hint, location: placeOf(finding), scope };
  // A note on no manifest tells of something that was left out, which must not count as a pass.
  const grade =
    severity === 'note' && !resource ? { ...BY_SEVERITY.note, result: 'skip' as const } : BY_SEVERITY[severity];
  return { ...SOURCE, rule, ...grade, message, resources: resource ? [resource] : [], properties };
}

/** A manifest that no finding speaks for gets an entry of its own, so that passes are counted too. */
function entriesOf({ outcome, findings }: Case, idOf: ResultId): Entry[] {
  const entries = findings.map((finding) => findingEntry(finding, idOf));
  const speaksForVerdict = (entry: Entry): boolean => outcome?.verdict !== 'invalid' || entry.result === 'fail';
  if (!outcome || entries.some(speaksForVerdict)) return entries;
  const { verdict, resource, location, scope } = outcome;
  const resultID = idOf({ rule: 'verdict', severity: 'note', message: verdict, resource, location, scope });
  const own = {
    ...SOURCE,
    rule: 'verdict',
    ...BY_VERDICT[verdict],
    resources: [resource],
    properties: { resultID, scope },
  };
  return [...entries, own];
}

function inBatches(entries: readonly Entry[]): Entry[][] {
  let batch: Entry[] = [];
  const batches = [batch];
  let bytes = 0;
  for (const entry of entries) {
    const size = new TextEncoder().encode(JSON.stringify(entry)).length;
    if (batch.length === MAX_RESULTS || bytes + size > MAX_BYTES) {
      batch = [];
      batches.push(batch);
      bytes = 0;
    }
    batch.push(entry);
    bytes += size;
  }
  return batches;
}

function clusterReport(results: readonly Entry[], index: number): object {
  const summary: Record<Result, number> = { pass: 0, fail: 0, warn: 0, error: 0, skip: 0 };
  for (const { result } of results) summary[result] += 1;
  const name = index === 0 ? 'lotse' : `lotse-${index + 1}`;
  const metadata = { name, labels: { 'app.kubernetes.io/managed-by': 'lotse' } };
  return { apiVersion: 'openreports.io/v1alpha1', kind: 'ClusterReport', metadata, summary, results };
}

/** One ClusterReport or more, as Policy Reporter reads them. */
export function renderOpenReports(document: ReportDocument): string {
  const idOf = fingerprinter();
  const entries = casesOf(document).flatMap((each) => entriesOf(each, idOf));
  return toYamlStream(inBatches(entries).map(clusterReport));
}
