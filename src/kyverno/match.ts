// `match` and `exclude`. A condition holds, fails, or needs something that only a cluster knows.
import type { Field } from '../core/manifest.js';
import { listOf, quote } from '../core/words.js';
import { childOf, isObject, type Json, type JsonObject, valueAt } from '../kube/json.js';
import type { Meter } from '../kube/meter.js';
import { matchesSelector, readSelector } from '../kube/selector.js';
import { matchesWildcard } from '../kube/wildcard.js';
import type { Admission } from './scope.js';

/** Why a rule does not apply, or why that is not known. Undefined stands for a condition that holds. */
export interface Mismatch {
  readonly isCertain: boolean;
  readonly text: string;
  readonly at: Field;
}
type Verdict = Mismatch | undefined;
type Test = (field: Field, admission: Admission, meter: Meter) => Verdict;

const USER_FIELDS = ['subjects', 'roles', 'clusterRoles'];

export const failed = (at: Field, text: string): Mismatch => ({ isCertain: true, text, at });
export const unknown = (at: Field, text: string): Mismatch => ({ isCertain: false, text, at });

export function isSet({ value }: Field): boolean {
  if (typeof value !== 'object' || value === null) return !!value;
  return (Array.isArray(value) ? value : Object.keys(value)).length > 0;
}

export function allOf(verdicts: readonly Verdict[]): Verdict {
  return verdicts.find((verdict) => verdict?.isCertain) ?? verdicts.find(Boolean);
}

/** Of several failures, one that got past the kind says most. */
function anyOf(verdicts: readonly Verdict[]): Verdict {
  if (verdicts.includes(undefined)) return undefined;
  const telling = verdicts.find((verdict) => verdict?.at.path().at(-1) !== 'kinds');
  return verdicts.find((verdict) => !verdict?.isCertain) ?? telling ?? verdicts[0];
}

function textsIn({ value }: Field): string[] {
  return [value ?? []].flat().map(String);
}

function among(what: string, read: (admission: Admission) => Json | undefined): Test {
  return (field, admission, meter) => {
    const [text, patterns] = [String(read(admission) ?? ''), textsIn(field)];
    if (patterns.some((pattern) => matchesWildcard(pattern, text, meter))) return undefined;
    return failed(field, `the ${what} ${quote(text)} is not ${listOf(patterns.map(quote), 'or')}`);
  };
}

const testKinds: Test = (field, { resource }, meter) => {
  if (textsIn(field).some((selector) => selectsKind(selector, resource, meter))) return undefined;
  return failed(
    field,
    `the kind ${resource.apiVersion}/${resource.kind} is not ${listOf(textsIn(field).map(quote), 'or')}`,
  );
};

function entriesOf(map: Json | undefined, meter: Meter): [string, string][] {
  const entries = isObject(map) ? Object.entries(map) : [];
  meter.charge(entries.length);
  return entries.map(([key, value]) => [key, typeof value === 'string' ? value : '']);
}

/** Keys and values may both hold wildcards. */
function testEntries(what: 'label' | 'annotation', wanted: Field, { resource }: Admission, meter: Meter): Verdict {
  const actual = entriesOf(valueAt(resource, ['metadata', `${what}s`]), meter);
  const missing = entriesOf(wanted.value, meter).find(
    ([key, value]) =>
      !actual.some((each) => matchesWildcard(key, each[0], meter) && matchesWildcard(value, each[1], meter)),
  );
  return missing && failed(wanted.at(missing[0]), `there is no ${what} ${quote(missing.join('='))}`);
}

const testSelector: Test = (field, admission, meter) => {
  const expressions = field.at('matchExpressions');
  for (const expression of expressions.items()) meter.charge(10 + expression.at('values').items().length);
  const { selector } = readSelector({ matchExpressions: expressions.value ?? null });
  if (!selector) return unknown(expressions, 'its matchExpressions are not valid');
  if (!matchesSelector(selector, childOf(admission.resource.metadata, 'labels'), meter)) {
    return failed(expressions, 'the labels do not satisfy matchExpressions');
  }
  return testEntries('label', field.at('matchLabels'), admission, meter);
};

const testName = among('name', ({ resource }) => childOf(resource.metadata, 'name'));

const TESTS: [string, Test][] = [
  ['kinds', testKinds],
  ['name', testName],
  ['names', testName],
  ['namespaces', among('namespace', ({ resource }) => childOf(resource.metadata, 'namespace'))],
  ['operations', among('operation', ({ operation }) => operation)],
  ['annotations', (field, admission, meter) => testEntries('annotation', field, admission, meter)],
  ['selector', testSelector],
  ['namespaceSelector', (field) => unknown(field, 'only a cluster knows the labels of the namespace')],
];

function testFilter(filter: Field, admission: Admission, meter: Meter): Verdict {
  meter.charge(TESTS.length);
  const resources = filter.at('resources');
  const tests = TESTS.filter(([key]) => isSet(resources.at(key)));
  const verdicts = [
    ...tests.map(([key, test]) => test(resources.at(key), admission, meter)),
    ...USER_FIELDS.map((key) => filter.at(key))
      .filter(isSet)
      .map((field) => unknown(field, 'only a cluster knows who sends the request')),
  ];
  return verdicts.length === 0 ? failed(filter, 'it names no resources') : allOf(verdicts);
}

function testBlock(block: Field, admission: Admission, meter: Meter): Verdict {
  const verdictsOf = (key: string): Verdict[] =>
    block
      .at(key)
      .items()
      .map((each) => testFilter(each, admission, meter));
  if (isSet(block.at('any'))) return anyOf(verdictsOf('any'));
  return isSet(block.at('all')) ? allOf(verdictsOf('all')) : testFilter(block, admission, meter);
}

/** Whether a rule's `match` names the resource's kind, whatever else it asks for. */
export function matchesKind(match: Field, resource: JsonObject, meter: Meter): boolean {
  const filters = [match, ...match.at('any').items(), ...match.at('all').items()];
  meter.charge(filters.length);
  const kinds = filters.flatMap((filter) => textsIn(filter.at('resources', 'kinds')));
  return kinds.some((selector) => selectsKind(selector, resource, meter));
}

export function ruleMismatch(rule: Field, admission: Admission, meter: Meter): Mismatch | undefined {
  const match = testBlock(rule.at('match'), admission, meter);
  if (match?.isCertain) return match;
  const exclusion = testBlock(rule.at('exclude'), admission, meter);
  if (!exclusion) return failed(rule.at('exclude'), 'it is excluded');
  return match ?? (exclusion.isCertain ? undefined : exclusion);
}

const LOOKS_LIKE_VERSION = /^v\d|\*$/;

/**
 * Group, version, kind and subresource. A selector with fewer than four parts starts with a version only if that
 * part looks like one, so `operators.coreos.com/ClusterServiceVersion` is a kind and its subresource.
 */
function partsOf(selector: string): string[] {
  const parts = selector.split('/', 5);
  parts.push(...(parts.pop() ?? '').split('.', 5));
  const [first = '', second = ''] = parts;
  if (parts.length === 1) return ['*', '*', first, ''];
  if (parts.length === 2) {
    const isSubresource = first === '*' ? second === second.toLowerCase() : !LOOKS_LIKE_VERSION.test(first);
    return isSubresource ? ['*', '*', first, second] : ['*', first, second, ''];
  }
  if (parts.length === 3) return LOOKS_LIKE_VERSION.test(first) ? ['*', ...parts] : [...parts, ''];
  return parts;
}

function selectsKind(selector: string, { apiVersion, kind }: JsonObject, meter: Meter): boolean {
  meter.charge(1 + (selector.length >> 4));
  const [version = '', group = ''] = String(apiVersion).split('/').reverse();
  const actual = [group, version, String(kind), ''];
  const parts = partsOf(selector);
  return parts.length === 4 && parts.every((part, index) => matchesWildcard(part, actual[index] ?? '', meter));
}
