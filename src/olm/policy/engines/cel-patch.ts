// A group's edits in CEL. They are a JSON Patch, since an apply configuration would replace the CSV's lists.
import { toPointer } from '../../../kube/pointer.js';
import { SECTIONS } from '../../../kube/resources/block.js';
import { type Edit, PURPOSES } from '../groups.js';
import type { Loops } from './cel-loops.js';

/** One operation for each container, or for each that meets the condition. With no value, it removes. */
interface Term {
  readonly comment?: string;
  readonly condition?: string;
  /** Below `resources`. */
  readonly keys: readonly string[];
  readonly value?: string;
}

function optionalAt(container: string, keys: readonly string[]): string {
  return `${container}.?resources${keys.map((key) => (/^[a-z]+$/.test(key) ? `.?${key}` : `[?"${key}"]`)).join('')}`;
}

/** Unlike a ClusterPolicy's `add`, this one needs its parent to exist. */
function parentTerms(edits: readonly Edit[], container: string): Term[] {
  const sections = SECTIONS.filter((each) => edits.some(({ action, section }) => action === 'set' && section === each));
  const parents = sections.length === 0 ? [] : [[], ...sections.map((section) => [section])];
  return parents.map((keys) => ({
    condition: `${optionalAt(container, keys)}.orValue(null) == null`,
    keys,
    value: '{}',
  }));
}

function termOf(edit: Edit, container: string): Term {
  const keys = [edit.section, edit.name];
  const amount = optionalAt(container, keys);
  if (edit.action === 'remove') return { condition: `${amount}.hasValue()`, keys };
  const value = `"${edit.value}"`;
  if (edit.action === 'set') return { keys, value };
  const test = edit.action === 'raise' ? 'isLessThan' : 'isGreaterThan';
  const condition = `quantity(string(${amount}.orValue(${value}))).${test}(quantity(${value}))`;
  return { comment: PURPOSES[edit.action], condition, keys, value };
}

function operationOf({ keys, value }: Term, base: string): string {
  const path = keys.length === 0 ? base : `${base} + "${toPointer(keys)}"`;
  return value ? `JSONPatch{op: "add", path: ${path}, value: ${value}}` : `JSONPatch{op: "remove", path: ${path}}`;
}

/** The patch for the containers in a variable that holds what `loops.find` gives. */
export function patchExpression(variable: string, edits: readonly Edit[], { each, container, path }: Loops): string {
  const terms = [...parentTerms(edits, container), ...edits.map((edit) => termOf(edit, container))];
  const lists = terms.map((term) => {
    const lines = [
      term.comment && `// ${term.comment}`,
      `${variable}${each}`,
      term.condition && `  ${term.condition},`,
      `  ${operationOf(term, path)})`,
    ];
    return lines.filter(Boolean).join('\n');
  });
  return `${lists.join(' +\n')}\n`;
}
