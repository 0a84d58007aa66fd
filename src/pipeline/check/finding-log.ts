import type { Budget } from '../../core/budget.js';
import { type FindingSink, type Observation, pointerTo } from '../../core/findings.js';
import type { Manifest } from '../../core/manifest.js';
import type { Rule } from '../../core/rule.js';
import type { ManifestRecord, Verdicts } from './verdicts.js';

/** Findings are kept until every verdict is known, so each is charged for its memory. */
const STEPS_PER_FINDING = 25;

export interface FindingRecord {
  readonly rule: Rule;
  readonly observation: Observation;
  /** Undefined for a finding on a file, or on a manifest of the site context. */
  readonly subject: ManifestRecord | undefined;
  /** The scopes in which it came up. */
  readonly scopes: Set<string | undefined>;
}

/** The values of the site context's Secrets stay inside, so what is found in them is told in general words. */
function withoutValues(rule: Rule, observation: Observation): Observation {
  const manifest = observation.at?.manifest;
  if (!manifest?.host?.fromContext) return observation;
  return { message: `${rule.title}.`, at: manifest.root, location: observation.location ?? observation.at?.location() };
}

/** Keeps a repository's findings for the filters, each once, however many clusters see its manifest. */
export class FindingLog {
  readonly records: FindingRecord[] = [];

  private readonly earlier = new Map<Manifest, Map<string, FindingRecord>>();

  constructor(
    private readonly verdicts: Verdicts,
    private readonly budget: Budget,
  ) {}

  /** `isSeenAgain` tells which manifests other clusters see too, so that their findings may be repeats. */
  sink(scope: string | undefined, isSeenAgain: (manifest: Manifest) => boolean = () => false): FindingSink {
    const scopes = new Set([scope]);
    return {
      add: (rule, observation) => {
        const manifest = observation.at?.manifest;
        const subject = manifest && this.verdicts.of(manifest);
        const record = { rule, observation: withoutValues(rule, observation), subject, scopes };
        if (manifest && isSeenAgain(manifest)) this.keepOnce(record, subject?.manifest ?? manifest, scope);
        else this.keep(record);
        this.verdicts.markFinding(rule, manifest);
      },
    };
  }

  private keepOnce(record: FindingRecord, manifest: Manifest, scope: string | undefined): void {
    const { message, at, location } = record.observation;
    const key = JSON.stringify([record.rule.id, message, at && pointerTo(at), location ?? at?.location()]);
    const earlier = this.earlier.get(manifest) ?? new Map<string, FindingRecord>();
    const first = earlier.get(key) ?? this.keep({ ...record, scopes: new Set() });
    this.budget.charge(STEPS_PER_FINDING);
    first.scopes.add(scope);
    this.earlier.set(manifest, earlier.set(key, first));
  }

  private keep(record: FindingRecord): FindingRecord {
    this.budget.charge(STEPS_PER_FINDING);
    this.records.push(record);
    return record;
  }
}
