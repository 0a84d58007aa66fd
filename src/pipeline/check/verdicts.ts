// The one place where verdicts are decided.
import type { FindingSink, Findings } from '../../core/findings.js';
import type { Manifest } from '../../core/manifest.js';
import type { Rule } from '../../core/rule.js';
import type { Counts, Outcome } from '../../core/wire.js';

type Verdict = Outcome['verdict'];
type Checker = Outcome['checkedBy'][number];

/** What is known of one manifest, over all the clusters that see it. */
export interface ManifestRecord {
  readonly manifest: Manifest;
  scope: string | undefined;
  /** Its verdict, were there no error. */
  withoutErrors: Exclude<Verdict, 'invalid'>;
  checkedBy?: Checker[];
  /** Why the API server's check passed it over. */
  reason?: string;
  /** The rules that it breaks, or that a manifest inside it breaks. */
  errors?: { rule: Rule; manifest: Manifest }[];
  /** The manifests inside it, by place and name: each cluster that sees it reads them anew. */
  embedded?: Map<string, ManifestRecord>;
}

/**
 * `ignore` does not change a verdict in `results`. A format whose cases pass or fail must agree with `ok` though, so it
 * gives the report's findings, and errors that they ignore do not count.
 */
export function verdictOf({ errors, withoutErrors }: ManifestRecord, findings?: Findings): Verdict {
  return errors?.some(({ rule, manifest }) => !findings?.ignores(rule, manifest)) ? 'invalid' : withoutErrors;
}

export function countVerdicts(records: readonly ManifestRecord[]): Counts {
  const counts = { valid: 0, invalid: 0, pending: 0, skipped: 0 };
  for (const record of records) counts[verdictOf(record)] += 1;
  return counts;
}

export function withEmbedded(record: ManifestRecord): ManifestRecord[] {
  return record.embedded ? [record, ...[...record.embedded.values()].flatMap(withEmbedded)] : [record];
}

export class Verdicts {
  /** Without the manifests inside them. */
  readonly listed: ManifestRecord[] = [];
  private readonly byManifest = new Map<Manifest, ManifestRecord>();

  /** Only a manifest that was added gets a verdict. */
  add(manifest: Manifest, scope: string | undefined): void {
    const record: ManifestRecord = { manifest, scope, withoutErrors: 'skipped' };
    this.listed.push(record);
    this.byManifest.set(manifest, record);
  }

  /** A manifest that comes up in several scopes belongs to none of them, and gets `sharedScope`. */
  addEmbedded(manifest: Manifest, scope: string, sharedScope: string): void {
    const host = manifest.host && this.of(manifest.host);
    if (!host || this.byManifest.has(manifest)) return;
    const key = JSON.stringify([manifest.root.location(), manifest.resource]);
    host.embedded ??= new Map();
    const record: ManifestRecord = host.embedded.get(key) ?? { manifest, scope, withoutErrors: 'skipped' };
    if (record.scope !== scope && record.scope?.endsWith(`/${sharedScope}`)) record.scope = sharedScope;
    host.embedded.set(key, record);
    this.byManifest.set(manifest, record);
  }

  of(manifest: Manifest): ManifestRecord | undefined {
    return this.byManifest.get(manifest);
  }

  /** In input order, each followed by the manifests inside it. */
  all(): ManifestRecord[] {
    return this.listed.flatMap(withEmbedded);
  }

  /** A manifest that waits in one cluster is pending, whatever the others say. */
  markChecked(manifest: Manifest, pending = false, checker: Checker = 'lotse'): void {
    const record = this.of(manifest);
    if (!record) return;
    if (record.withoutErrors !== 'pending') record.withoutErrors = pending ? 'pending' : 'valid';
    record.checkedBy ??= [];
    if (!record.checkedBy.includes(checker)) record.checkedBy.push(checker);
  }

  /** The reason is shown only if nothing else checks the manifest. */
  markSkipped(manifest: Manifest, reason: string): void {
    const record = this.of(manifest);
    if (record) record.reason ??= reason;
  }

  /** An error makes its manifest invalid, and the Secret that holds it. */
  markFinding(rule: Rule, manifest: Manifest | undefined): void {
    if (!manifest || rule.severity !== 'error') return;
    for (let each: Manifest | undefined = manifest; each; each = each.host) {
      const record = this.of(each);
      const last = record?.errors?.at(-1);
      if (!record || (last?.rule === rule && last.manifest === manifest)) continue;
      record.errors ??= [];
      record.errors.push({ rule, manifest });
    }
  }

  /** Passes findings on to `sink`, and draws the verdicts from them. */
  watching(sink: FindingSink): FindingSink {
    return {
      add: (rule, observation) => {
        this.markFinding(rule, observation.at?.manifest);
        sink.add(rule, observation);
      },
      markChecked: (manifest, pending) => this.markChecked(manifest, pending),
    };
  }
}
