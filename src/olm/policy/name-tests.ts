// Which containers a part of a policy is for, as tests on names that every engine can write in its own language.
import type { Meter } from '../../kube/meter.js';
import { matchesWildcard } from '../../kube/wildcard.js';

/** `list` is the pod's field that holds the container: `containers` or `initContainers`. */
export type Subject = 'deployment' | 'container' | 'list';

/** The pattern is a Kubernetes name in which `*` may stand, so it is safe inside quotes. */
export interface NameTest {
  readonly subject: Subject;
  readonly pattern: string;
}

/** The containers that pass all of `tests`, apart from those that pass all of one of `exceptions`. */
export interface Selection {
  readonly tests: readonly NameTest[];
  readonly exceptions: readonly (readonly NameTest[])[];
}

export const EVERY_CONTAINER: Selection = { tests: [], exceptions: [] };

export function isWildcard({ pattern }: NameTest): boolean {
  return pattern.includes('*');
}

/** Read as a name, the narrower pattern matches only if the wider one has a `*` wherever it has one. */
function implies(tests: readonly NameTest[], wider: NameTest, meter: Meter): boolean {
  return tests.some((test) => test.subject === wider.subject && matchesWildcard(wider.pattern, test.pattern, meter));
}

function contradict(left: NameTest, right: NameTest, meter: Meter): boolean {
  meter.charge(1);
  if (left.subject !== right.subject) return false;
  if (!isWildcard(left)) return !implies([left], right, meter);
  if (!isWildcard(right)) return !implies([right], left, meter);
  // Two wildcards share a name unless their fixed starts or ends differ.
  const [leftStart, leftEnd] = fixedEnds(left);
  const [rightStart, rightEnd] = fixedEnds(right);
  const startsAgree = leftStart.startsWith(rightStart) || rightStart.startsWith(leftStart);
  return !startsAgree || !(leftEnd.endsWith(rightEnd) || rightEnd.endsWith(leftEnd));
}

function fixedEnds({ pattern }: NameTest): [start: string, end: string] {
  return [pattern.slice(0, pattern.indexOf('*')), pattern.slice(pattern.lastIndexOf('*') + 1)];
}

function areDisjoint(left: readonly NameTest[], right: readonly NameTest[], meter: Meter): boolean {
  return left.some((one) => right.some((other) => contradict(one, other, meter)));
}

/** Drops what the tests already settle. Undefined when no container is left. */
function simplified({ tests, exceptions }: Selection, meter: Meter): Selection | undefined {
  const open = exceptions
    .filter((exception) => !areDisjoint(tests, exception, meter))
    .map((exception) => exception.filter((test) => !implies(tests, test, meter)));
  return open.some((exception) => exception.length === 0) ? undefined : { tests, exceptions: open };
}

/** The part of a selection that passes the tests. Undefined when it is empty. */
export function within(selection: Selection, tests: readonly NameTest[], meter: Meter): Selection | undefined {
  if (areDisjoint(selection.tests, tests, meter)) return undefined;
  const added = tests.filter((test) => !implies(selection.tests, test, meter));
  const kept = selection.tests.filter((test) => !implies(added, test, meter));
  return simplified({ ...selection, tests: [...kept, ...added] }, meter);
}

/** The rest of the selection. Undefined when it is empty. */
export function outside(selection: Selection, tests: readonly NameTest[], meter: Meter): Selection | undefined {
  return simplified({ ...selection, exceptions: [...selection.exceptions, tests] }, meter);
}

/** How one language writes a condition. All of ours share `&&`. */
export interface ConditionSyntax {
  passes(test: NameTest): string;
  fails(test: NameTest): string;
  not(condition: string): string;
}

/** Undefined for every container. */
export function conditionOf({ tests, exceptions }: Selection, syntax: ConditionSyntax): string | undefined {
  const excluded = exceptions.map((exception) => {
    const [only] = exception;
    return only && exception.length === 1 ? syntax.fails(only) : syntax.not(exception.map(syntax.passes).join(' && '));
  });
  return [...tests.map(syntax.passes), ...excluded].join(' && ') || undefined;
}
