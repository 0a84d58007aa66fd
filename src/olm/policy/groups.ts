// Overrides may overlap, and what happens to a limit depends on all that match a container. So the containers
// of any version are split into groups that share none, and each group gets one fixed list of edits.
import type { Meter } from '../../kube/meter.js';
import { countAmounts, isAbove, type Resources, SECTIONS, type Section } from '../../kube/resources/block.js';
import { mergeWanted, type Wanted } from '../../kube/resources/resize.js';
import type { Override } from '../../resources/overrides.js';
import { withCarried } from '../operators/plan.js';
import { EVERY_CONTAINER, type NameTest, outside, type Selection, within } from './name-tests.js';

/** Beyond these, nobody could review the policy, and CEL would near the API server's limits. */
export const MAX_GROUPS = 32;
export const MAX_VALUES = 32;

const STEPS_PER_VALUE = 8;
const NOT_INIT: NameTest[] = [{ subject: 'list', pattern: 'containers' }];

/** `raise` and `lower` move an amount that is there and lies on the wrong side of `value`. */
export type Edit =
  | {
      readonly action: 'set' | 'raise' | 'lower';
      readonly section: Section;
      readonly name: string;
      readonly value: string;
    }
  | { readonly action: 'remove'; readonly section: Section; readonly name: string };

/** For a comment beside such an edit. */
export const PURPOSES = {
  raise: 'Raise a limit that is below the new request.',
  lower: 'Lower a request that is above the new limit.',
};

export interface Group {
  readonly selection: Selection;
  readonly edits: readonly Edit[];
}

interface Part {
  readonly selection: Selection;
  readonly wanted: Wanted;
}

function countValues({ requests, limits }: Wanted): number {
  return requests.size + limits.size;
}

function testsOf({ container, deployment = '*' }: Override): NameTest[] {
  const tests: NameTest[] = [
    { subject: 'deployment', pattern: deployment },
    { subject: 'container', pattern: container },
  ];
  return tests.filter(({ pattern }) => /[^*]/.test(pattern));
}

function areEqual(left: Wanted, right: Wanted): boolean {
  if (countValues(left) !== countValues(right)) return false;
  return SECTIONS.every((section) => [...left[section]].every(([name, value]) => right[section].get(name) === value));
}

/** Gives `wanted` to those containers of the part that pass the tests. */
function split(part: Part, tests: readonly NameTest[], wanted: Wanted, meter: Meter): Part[] {
  meter.charge(STEPS_PER_VALUE * countValues(wanted));
  const inside = within(part.selection, tests, meter);
  if (!inside || areEqual(part.wanted, wanted)) return [part];
  const rest = outside(part.selection, tests, meter);
  return [{ selection: inside, wanted }, ...(rest ? [{ selection: rest, wanted: part.wanted }] : [])];
}

/** A patch is refused for such a container, so a policy leaves it alone. */
function contradictsItself({ requests, limits }: Wanted): boolean {
  return [...requests].some(([name, request]) => {
    const limit = limits.get(name);
    return !!request && !!limit && isAbove(request, limit);
  });
}

function editsOf(wanted: Wanted): Edit[] {
  const named: Edit[] = [];
  const adjustments: Edit[] = [];
  for (const section of SECTIONS) {
    const [other, action] = section === 'requests' ? (['limits', 'raise'] as const) : (['requests', 'lower'] as const);
    for (const [name, value] of wanted[section]) {
      named.push(value === null ? { action: 'remove', section, name } : { action: 'set', section, name, value });
      if (value !== null && !wanted[other].has(name)) adjustments.push({ action, section: other, name, value });
    }
  }
  return [...named, ...adjustments];
}

function areTooMany(parts: readonly Part[]): boolean {
  const matched = parts.filter(({ wanted }) => countValues(wanted) > 0);
  return matched.length > MAX_GROUPS || matched.some(({ wanted }) => countValues(wanted) > MAX_VALUES);
}

/** `carried` is the Subscription's override. Undefined when there would be too many groups or values. */
export function groupsOf(overrides: readonly Override[], carried: Resources, meter: Meter): Group[] | undefined {
  let parts: Part[] = [{ selection: EVERY_CONTAINER, wanted: mergeWanted([]) }];
  for (const override of overrides) {
    parts = parts.flatMap((part) => split(part, testsOf(override), mergeWanted([part.wanted, override]), meter));
    if (areTooMany(parts)) return undefined;
  }
  meter.charge(STEPS_PER_VALUE * parts.length * countAmounts(carried));
  parts = parts
    .filter(({ wanted }) => countValues(wanted) > 0 && !contradictsItself(wanted))
    .flatMap((part) => split(part, NOT_INIT, withCarried(part.wanted, carried).wanted, meter));
  return areTooMany(parts) ? undefined : parts.map(({ selection, wanted }) => ({ selection, edits: editsOf(wanted) }));
}
