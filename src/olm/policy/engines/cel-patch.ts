// A group's edits in CEL. They are a JSON Patch, since an apply configuration would replace the CSV's lists.
import { toPointer } from '../../../kube/pointer.js';
import { SECTIONS } from '../../../kube/resources/block.js';
import { type Edit, PURPOSES } from '../groups.js';
import { type ConditionSyntax, conditionOf, isWildcard, type NameTest, type Selection } from '../name-tests.js';
import { regexOf } from '../target.js';

const SUBJECTS = { deployment: 'd.name', list: 'field', container: 'c.name' };
const DEPLOYMENTS = 'object.spec.install.spec.deployments';

function comparison(test: NameTest, operator: '==' | '!='): string {
  const subject = SUBJECTS[test.subject];
  if (!isWildcard(test)) return `${subject} ${operator} "${test.pattern}"`;
  return `${operator === '==' ? '' : '!'}${subject}.matches("^${regexOf(test.pattern)}$")`;
}

const CEL: ConditionSyntax = {
  passes: (test) => comparison(test, '=='),
  fails: (test) => comparison(test, '!='),
  not: (condition) => `!(${condition})`,
};

function filterOf(selection: Selection): string {
  const condition = conditionOf(selection, CEL);
  return condition ? ` ${condition},` : '';
}

/** How CEL finds containers and goes over them. `flatten()` and `lists.range()` do not compile on Kubernetes 1.34. */
export interface Loops {
  /** The expression of a variable that holds each selected container, and the path of its resources. */
  find(selection: Selection): string;
  /** Follows that variable, and opens a macro that gives a list. */
  readonly each: string;
  /** What the two are called inside the macro. */
  readonly container: string;
  readonly path: string;
}

export const TWO_VARIABLE_LOOPS: Loops = {
  find: (selection) => `object.?spec.?install.?spec.?deployments.orValue([]).transformMapEntry(i, d,
  ["containers", "initContainers"].transformMapEntry(n, field,
    d.?spec.?template.?spec[?field].orValue([]).transformMapEntry(j, c,${filterOf(selection)}
      {"/spec/install/spec/deployments/%d/spec/template/spec/%s/%d/resources".format([i, field, j]): c})))
`,
  each: '.transformList(path, c,',
  container: 'c',
  path: 'path',
};

/** Kubernetes 1.32 refuses the others in a new policy. */
export const ONE_VARIABLE_LOOPS: Loops = {
  find: (
    selection,
  ) => `// Kubernetes 1.32 has no loop with an index and no flatten, so positions pass through one string.
object.?spec.?install.?spec.?deployments.orValue([]).map(d,
  ["containers", "initContainers"].map(field,
    d.?spec.?template.?spec[?field].orValue([]).map(c,${filterOf(selection)} "%d/%s/%d".format([
      ${DEPLOYMENTS}.map(x, x.name).indexOf(d.name),
      field,
      d.spec.template.spec[field].map(x, x.name).indexOf(c.name)
    ])).join(" ")
  ).join(" ")
).join(" ").split(" ").map(text, text != "", text.split("/")).map(at, {
  "path": dyn("/spec/install/spec/deployments/%s/spec/template/spec/%s/%s/resources".format(at)),
  "container": ${DEPLOYMENTS}[int(at[0])].spec.template.spec[at[1]][int(at[2])]
})
`,
  each: '.map(found,',
  container: 'found.container',
  path: 'found.path',
};

/** The same for a Deployment, whose `metadata` stands in for a CSV's entry where a test reads the name. */
export const DEPLOYMENT_LOOPS: Loops = {
  ...TWO_VARIABLE_LOOPS,
  find: (selection) => `[object.metadata].transformMapEntry(i, d,
  ["containers", "initContainers"].transformMapEntry(n, field,
    object.?spec.?template.?spec[?field].orValue([]).transformMapEntry(j, c,${filterOf(selection)}
      {"/spec/template/spec/%s/%d/resources".format([field, j]): c})))
`,
};

export const ONE_VARIABLE_DEPLOYMENT_LOOPS: Loops = {
  ...ONE_VARIABLE_LOOPS,
  find: (
    selection,
  ) => `// Kubernetes 1.32 has no loop with an index and no flatten, so positions pass through one string.
[object.metadata].map(d,
  ["containers", "initContainers"].map(field,
    object.?spec.?template.?spec[?field].orValue([]).map(c,${filterOf(selection)} "%s/%d".format([
      field,
      object.spec.template.spec[field].map(x, x.name).indexOf(c.name)
    ])).join(" ")
  ).join(" ")
)[0].split(" ").map(text, text != "", text.split("/")).map(at, {
  "path": dyn("/spec/template/spec/%s/%s/resources".format(at)),
  "container": object.spec.template.spec[at[0]][int(at[1])]
})
`,
};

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
