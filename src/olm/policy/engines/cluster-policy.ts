// A Kyverno ClusterPolicy. Its `add` creates missing parents, and its `remove` passes over a missing key.
import type { JsonObject } from '../../../kube/json.js';
import { toPointer } from '../../../kube/pointer.js';
import { toYaml } from '../../../manifests/index.js';
import { type Edit, type Group, PURPOSES } from '../groups.js';
import { type ConditionSyntax, conditionOf, isWildcard, type NameTest } from '../name-tests.js';
import { COPY_LABEL, COPY_REASON, HOME_ANNOTATION, policyMetadata, type Target } from '../target.js';

export const KYVERNO_DESCRIPTION = 'policies.kyverno.io/description';

const CONTAINER_PATH =
  '/spec/install/spec/deployments/{{elementIndex0}}/spec/template/spec/{{element1}}/{{elementIndex2}}';
const SUBJECTS = { deployment: 'element0.name', list: 'element1', container: 'element.name' };

function comparison(test: NameTest, operator: '==' | '!='): string {
  const subject = SUBJECTS[test.subject];
  if (!isWildcard(test)) return `${subject} ${operator} '${test.pattern}'`;
  return `${operator === '==' ? '' : '!'}pattern_match('${test.pattern}', ${subject})`;
}

/** Names are compared in JMESPath, since Kyverno's Equals takes "1h" for "60m". */
const JMESPATH: ConditionSyntax = {
  passes: (test) => comparison(test, '=='),
  fails: (test) => comparison(test, '!='),
  not: (condition) => `!(${condition})`,
};

function holds(expression: string): JsonObject {
  return { key: `{{ ${expression} }}`, operator: 'Equals', value: true };
}

function operationOf(edit: Edit): JsonObject {
  const path = CONTAINER_PATH + toPointer(['resources', edit.section, edit.name]);
  return edit.action === 'remove' ? { op: 'remove', path } : { op: 'add', path, value: edit.value };
}

function forEachContainer(conditions: JsonObject[], edits: readonly Edit[], comment = ''): JsonObject {
  return {
    list: 'lookup(element0.spec.template.spec, element1) || `[]`',
    ...(conditions.length > 0 && { preconditions: { all: conditions } }),
    patchesJson6902: comment + toYaml(edits.map(operationOf)),
  };
}

/** Both sides must be strings: beside a number, Kyverno reads "800m" as minutes. */
function isOnWrongSide({ action, section, name, value }: Edit & { value: string }): JsonObject {
  const field = /^[a-z]+$/.test(name) ? name : `"${name}"`;
  const key = `{{ to_string(element.resources.${section}.${field} || '${value}') }}`;
  return { key, operator: action === 'raise' ? 'LessThan' : 'GreaterThan', value };
}

function loopsOf({ selection, edits }: Group): JsonObject[] {
  const condition = conditionOf(selection, JMESPATH);
  const isSelected = condition === undefined ? [] : [holds(condition)];
  const named = edits.filter(({ action }) => action === 'set' || action === 'remove');
  const adjustments = edits.flatMap((edit) =>
    edit.action === 'raise' || edit.action === 'lower'
      ? [forEachContainer([...isSelected, isOnWrongSide(edit)], [edit], `# ${PURPOSES[edit.action]}\n`)]
      : [],
  );
  return [forEachContainer(isSelected, named), ...adjustments];
}

export function clusterPolicy(target: Target): JsonObject {
  const { namespace, csvNames, groups } = target;
  const resources = {
    kinds: ['operators.coreos.com/v1alpha1/ClusterServiceVersion'],
    namespaces: [namespace],
    names: [...csvNames.wildcards],
    operations: ['CREATE', 'UPDATE'],
    selector: { matchExpressions: [{ key: COPY_LABEL, operator: 'DoesNotExist' }] },
  };
  const preconditions = [
    holds(`regex_match('${csvNames.regex}', request.object.metadata.name)`),
    holds(`(request.object.status.reason || '') != '${COPY_REASON}'`),
    holds(`(request.object.metadata.annotations."${HOME_ANNOTATION}" || '${namespace}') == '${namespace}'`),
  ];
  const inEachList = { list: "['containers', 'initContainers']", foreach: groups.flatMap(loopsOf) };
  const rule = {
    name: 'set-resources',
    match: { any: [{ resources }] },
    preconditions: { all: preconditions },
    mutate: { foreach: [{ list: 'request.object.spec.install.spec.deployments || `[]`', foreach: [inEachList] }] },
  };
  return {
    apiVersion: 'kyverno.io/v1',
    kind: 'ClusterPolicy',
    metadata: policyMetadata(target, KYVERNO_DESCRIPTION),
    spec: { background: false, rules: [rule] },
  };
}
