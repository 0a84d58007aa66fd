// A fix counts only if a new check shows that its findings went and no error came. A check is costly, so many fixes
// are tried at once, and split only when it is not clear which of them failed.
import type { Budget } from '../../core/budget.js';
import { groupBy } from '../../core/grouping.js';
import { editYaml, type Origin } from '../../manifests/index.js';
import type { FindingRecord } from '../check/finding-log.js';
import type { Candidate } from './candidates.js';
import { countByKey, identityOf, keysOf, type Revision, recheck } from './recheck.js';

const STEPS_PER_FINDING = 10;

function manifestOf({ observation }: FindingRecord): string {
  return identityOf(observation.at?.manifest);
}

/** Neighbours go to different halves, so that the fixes of one manifest are soon apart. */
function halves(batch: readonly Candidate[]): Candidate[][] {
  return [0, 1].map((half) => batch.filter((_, index) => index % 2 === half));
}

/** Collects the fixes that hold together, starting from one state of the repository. */
export class Confirmation {
  accepted: readonly Candidate[] = [];
  /** The changed files, with all accepted fixes in them. */
  texts: ReadonlyMap<Origin, string> = new Map();
  /** The repository with those texts. */
  result: Revision;

  private readonly before: Map<string, number>;

  constructor(
    private readonly base: Revision,
    private readonly allowance: Budget,
  ) {
    this.result = base;
    this.before = countByKey(base.checked.findings);
  }

  /** No two of the candidates may overlap. */
  add(candidates: readonly Candidate[]): void {
    const { batch, texts } = this.edit(candidates);
    if (batch.length === 0) return;
    for (const next of this.attempt(batch, texts)) this.add(next);
  }

  /** Leaves out the candidates that their file's text cannot take. */
  private edit(candidates: readonly Candidate[]): { batch: Candidate[]; texts: Map<Origin, string> } {
    const texts = new Map(this.texts);
    const earlier = groupBy(this.accepted, ({ file }) => [file]);
    const batch = [...groupBy(candidates, ({ file }) => [file])].flatMap(([file, ofFile]) => {
      let fitting: Candidate[] = [];
      const tryOut = (some: readonly Candidate[]): void => {
        const edits = [...(earlier.get(file) ?? []), ...fitting, ...some].flatMap((each) => each.edits);
        const { text } = editYaml(file.text, edits, this.allowance);
        if (text !== undefined) {
          texts.set(file, text);
          fitting = fitting.concat(some);
        } else if (some.length > 1) {
          const middle = some.length >> 1;
          for (const half of [some.slice(0, middle), some.slice(middle)]) tryOut(half);
        }
      };
      tryOut(ofFile);
      return fitting;
    });
    return { batch, texts };
  }

  /** Accepts the whole batch, or gives the smaller batches to try in its place. */
  private attempt(batch: readonly Candidate[], texts: ReadonlyMap<Origin, string>): Candidate[][] {
    const result = recheck(this.base, texts, this.allowance);
    const { findings = [] } = result.checked;
    const all = [...this.accepted, ...batch];
    this.allowance.charge(STEPS_PER_FINDING * (findings.length + all.length));

    const [after, aimedAt] = [countByKey(findings), countByKey(all.flatMap((each) => each.findings))];
    const isTooFrequent = (key: string): boolean =>
      (after.get(key) ?? 0) > (this.before.get(key) ?? 0) - (aimedAt.get(key) ?? 0);
    const failures = findings.filter((finding) =>
      keysOf(finding).some((key) => isTooFrequent(key) && (finding.rule.severity === 'error' || aimedAt.has(key))),
    );
    if (failures.length === 0) {
      [this.accepted, this.texts, this.result] = [all, texts, result];
      return [];
    }

    // A failure is put down to the fixes of its own manifest. Where there is only one, that is enough to drop it.
    const byManifest = groupBy(batch, (candidate) => candidate.findings.map(manifestOf));
    const blamed = [...new Set(failures.map(manifestOf))].map((manifest) => byManifest.get(manifest) ?? []);
    const suspects = new Set(blamed.flat());
    if (suspects.size === 0) return batch.length > 1 ? halves(batch) : [];
    const unclear = [...new Set(blamed.filter((fixes) => fixes.length > 1).flat())];
    return [batch.filter((candidate) => !suspects.has(candidate)), ...halves(unclear)];
  }
}
