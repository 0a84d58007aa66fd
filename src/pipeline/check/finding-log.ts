import type { Budget } from '../../core/budget.js';
import { type FindingSink, IGNORE_ANNOTATION, type Observation, pointerTo } from '../../core/findings.js';
import type { Field, Manifest } from '../../core/manifest.js';
import type { Rule } from '../../core/rule.js';
import { isBuilt } from '../../manifests/index.js';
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

function keyOf({ rule, observation: { message, at, location } }: FindingRecord): string {
  return JSON.stringify([rule.id, message, at && pointerTo(at), location ?? at?.location()]);
}

/** One line of a base is one fault, whatever name, namespace and place in a list each overlay gives it. */
function builtKey(rule: Rule, { message, location }: Observation, at: Field): string {
  const { name = '', namespace = '', root } = at.manifest ?? {};
  const words = message.split(/([^\w.-]+)/).filter((word) => word !== name && word !== namespace);
  const general = words.join('').replace(/\[\d+\]/g, '');
  const ignored = root?.at('metadata', 'annotations', IGNORE_ANNOTATION).value;
  return JSON.stringify([rule.id, general, location ?? at.location(), root?.location(), ignored]);
}

/** Keeps a repository's findings for the filters, each once, however many clusters see its manifest. */
export class FindingLog {
  readonly records: FindingRecord[] = [];

  private readonly earlier = new Map<object, Map<string, FindingRecord>>();

  constructor(
    private readonly verdicts: Verdicts,
    private readonly budget: Budget,
  ) {}

  /** `isSeenAgain` tells which manifests other clusters see too, so that their findings may be repeats. */
  sink(scope: string | undefined, isSeenAgain: (manifest: Manifest) => boolean = () => false): FindingSink {
    const scopes = new Set([scope]);
    return {
      add: (rule, observation) => {
        const { at } = observation;
        const manifest = at?.manifest;
        const subject = manifest && this.verdicts.of(manifest);
        const record = { rule, observation: withoutValues(rule, observation), subject, scopes };
        if (at && isBuilt(at)) this.keepOnce(record, this, builtKey(rule, observation, at), scope);
        else if (manifest && isSeenAgain(manifest))
          this.keepOnce(record, subject?.manifest ?? manifest, keyOf(record), scope);
        else this.keep(record);
        this.verdicts.markFinding(rule, manifest);
      },
    };
  }

  private keepOnce(record: FindingRecord, owner: object, key: string, scope: string | undefined): void {
    const earlier = this.earlier.get(owner) ?? new Map<string, FindingRecord>();
    const first = earlier.get(key) ?? this.keep({ ...record, scopes: new Set() });
    this.budget.charge(STEPS_PER_FINDING);
    first.scopes.add(scope);
    this.earlier.set(owner, earlier.set(key, first));
  }

  private keep(record: FindingRecord): FindingRecord {
    this.budget.charge(STEPS_PER_FINDING);
    this.records.push(record);
    return record;
  }
}
