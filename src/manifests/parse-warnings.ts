import { commonRules } from '../core/common-rules.js';
import type { Field } from '../core/manifest.js';
import type { RequestState } from '../core/operation.js';
import { quote } from '../core/words.js';
import { originOf, rowOf } from './field.js';
import { lastPassing } from './lines.js';

/** Warns of duplicate keys and rounded integers in a field and below it. */
export function reportParseWarnings(field: Field, { findings, budget }: RequestState): void {
  const { outline, host } = originOf(field);
  const row = outline.warnings.length > 0 ? rowOf(field) : undefined;
  if (row === undefined) return;
  const { start, end } = outline.span(row);
  const { warnings } = outline;
  const firstFrom = (offset: number): number =>
    lastPassing(warnings.length, (index) => (warnings[index]?.offset ?? 0) < offset) + 1;
  // Keys inside a Secret's value are part of that value.
  const isSecret = host?.manifest?.kind === 'Secret';

  for (const { rule, offset } of warnings.slice(firstFrom(start), firstFrom(end))) {
    const path = outline.pathTo(row, offset);
    budget.charge(path.length);
    const key = isSecret ? 'A key' : `The key ${quote(String(path.at(-1)))}`;
    const message =
      rule === 'duplicate-key'
        ? `${key} is written more than once, and only its last value counts.`
        : 'An integer is above 2^53, so its last digits are lost.';
    findings.add(commonRules[rule], { message, at: field.at(...path) });
  }
}
