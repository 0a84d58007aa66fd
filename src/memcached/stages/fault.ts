import type { FindingSink } from '../../core/findings.js';
import type { LazyFix } from '../../core/fix.js';
import type { Field } from '../../core/manifest.js';
import type { Rule } from '../../core/rule.js';
import { DIMENSION_PATHS, type Dimension } from '../instance.js';
import type { Size } from '../values.js';

/** One objection to a spec. It knows no manifest, so suggestions can be judged by the same code. */
export interface Fault {
  readonly rule: Rule;
  readonly message: string;
  /** The values that it depends on. It is shown at the first of them that the spec has. */
  readonly reads: readonly Dimension[];
  /** Its place in the spec, when that is none of those. */
  readonly path?: readonly string[];
  /** Most faults are never shown, so the hint is worded only on demand. */
  hint(): string;
}

function placeOf({ reads, path }: Fault, spec: Field): Field {
  if (path) return spec.at(...path);
  const places = reads.map((dimension) => spec.at(...DIMENSION_PATHS[dimension]));
  return places.find(({ value }) => value !== undefined) ?? spec.at('memcachedClassName');
}

class FaultObservation {
  readonly message: string;
  readonly at: Field;

  constructor(
    private readonly fault: Fault,
    spec: Field,
    readonly fix: LazyFix | undefined,
  ) {
    this.message = fault.message;
    this.at = placeOf(fault, spec);
  }

  get hint(): string {
    return this.fault.hint();
  }
}

/** `fix` mends all of the errors at once. */
export function reportFaults(faults: readonly Fault[], spec: Field, findings: FindingSink, fix?: LazyFix): void {
  for (const fault of faults) findings.add(fault.rule, new FaultObservation(fault, spec, fault.rule.fix && fix));
}

/** A sentence for a size such as 512k, whose author probably meant 512Ki. Empty for any other. */
export function decimalSuffixHint(size: Size | undefined): string {
  const [, number, suffix] = /^(\d+)([kMG])$/.exec(size?.text ?? '') ?? [];
  if (!size || !number || !suffix) return '';
  const binary = BigInt(number) * 1024n ** BigInt('kMG'.indexOf(suffix) + 1);
  return ` ${size.text} is ${size.bytes} bytes: write ${number}${suffix.toUpperCase()}i for ${binary}.`;
}
