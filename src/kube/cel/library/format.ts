import { orderOf } from '../compare.js';
import { excerpt, Failure, fail } from '../errors.js';
import type { Compiled, Run } from '../scope.js';
import { isDynamic } from '../types.js';
import { CelMap, Duration, kindOf, Timestamp, TypeValue, Uint, type Value, wholeNumberOf } from '../values.js';
import { decodeBytes, encodeString, writeDouble, writeFixed } from './conversions.js';
import { type Overload, overload } from './overload.js';
import { writeDuration, writeTimestamp } from './time-text.js';

const CLAUSE = /%%|%(?:\.(\d+))?(.?)/gs;
const MAX_DECIMALS = 100;
const NON_FINITE = new Map([
  ['NaN', 'NaN'],
  ['Infinity', '∞'],
  ['-Infinity', '-∞'],
]);

interface Verb {
  kinds: string[];
  write(run: Run, value: Value, decimals: number): string;
}

function hexadecimal(run: Run, value: Value): string {
  const bytes = typeof value === 'string' ? encodeString(run, value) : value;
  if (!(bytes instanceof Uint8Array)) return inBase(value, 16);
  run.charge(bytes.length);
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

function inBase(value: Value, base: number): string {
  return (wholeNumberOf(value) ?? Number(value)).toString(base);
}

function withThousands(digits: string): string {
  const lead = digits.length % 3 || 3;
  return digits.slice(0, lead) + digits.slice(lead).replace(/.../g, ',$&');
}

/** Kubernetes writes `%f` for an American reader: 1,234.50. */
function fixed(run: Run, value: Value, decimals: number): string {
  run.charge(STEPS_PER_FIXED_DOUBLE);
  const special = NON_FINITE.get(String(value));
  if (special) return special;
  if (typeof value !== 'number') fail('%f cannot format string');
  // Adding zero turns -0 into 0.
  return writeFixed(value + 0, decimals).replace(/\d+/, withThousands);
}

const INTEGERS = ['int', 'uint'];
const VERBS = new Map<string, Verb>(
  Object.entries({
    s: {
      kinds: [
        ...INTEGERS,
        'bool',
        'bytes',
        'double',
        'duration',
        'list',
        'map',
        'null_type',
        'string',
        'timestamp',
        'type',
      ],
      write: textOf,
    },
    d: { kinds: INTEGERS, write: (_, value) => inBase(value, 10) },
    o: { kinds: INTEGERS, write: (_, value) => inBase(value, 8) },
    b: { kinds: [...INTEGERS, 'bool'], write: (_, value) => inBase(value, 2) },
    x: { kinds: [...INTEGERS, 'string', 'bytes'], write: hexadecimal },
    X: { kinds: [...INTEGERS, 'string', 'bytes'], write: (run, value) => hexadecimal(run, value).toUpperCase() },
    f: { kinds: ['double', 'string'], write: fixed },
  } satisfies Record<string, Verb>),
);

/** `kind` is the type of the clause's argument, if that is known. */
function verbOf(clause: string, letter: string, decimals: number, kind: string | undefined): Verb {
  if (letter === 'e' || (letter === 'f' && decimals > MAX_DECIMALS)) {
    throw new Failure(`Kubernetes has the format ${excerpt(clause)}, but Lotse does not evaluate it`, 'unsupported');
  }
  const verb = VERBS.get(letter) ?? fail(`there is no format ${excerpt(clause)}`);
  if (kind !== undefined && !verb.kinds.includes(kind)) fail(`%${letter} cannot format ${kind}`);
  return verb;
}

function format(run: Run, template: string, values: Value[]): string {
  run.charge(template.length);
  let used = 0;
  return template.replace(CLAUSE, (clause, precision = '6', letter = '') => {
    if (clause === '%%') return '%';
    const value = values[used];
    used += 1;
    if (value === undefined) fail('format() has more clauses than values');
    const text = verbOf(clause, letter, Number(precision), kindOf(value)).write(run, value, Number(precision));
    run.chargeText(text.length);
    return text;
  });
}

function checkClause(clause: RegExpExecArray, value: Compiled | undefined): void {
  const [text, precision = '6', letter = ''] = clause;
  verbOf(text, letter, Number(precision), !value || isDynamic(value.type) ? undefined : value.type.name);
  for (const member of value?.members ?? []) checkClause(clause, member);
}

/** Kubernetes checks a literal template against a literal list at compile time, and more strictly than at run time. */
function checkLiterals([template, list]: Compiled[]): undefined {
  if (typeof template?.constant !== 'string') return;
  const clauses = [...template.constant.matchAll(CLAUSE)].filter(([clause]) => clause !== '%%');
  const values = list?.members;
  for (const [index, clause] of clauses.entries()) {
    if (values || clause[0].endsWith('e')) checkClause(clause, values?.[index]);
  }
  if (values && values.length !== clauses.length) {
    fail(`format() needs as many values as clauses, and has ${values.length} for ${clauses.length}`);
  }
}

export const FORMAT: Overload[] = [
  { ...overload('string::format(list<dyn>): string', format), prepare: checkLiterals },
];

// How `%s` writes a value.

const STEPS_PER_FIXED_DOUBLE = 100;
const STEPS_PER_MEMBER = 5;

const FULL_TYPE_NAMES = new Map([
  ['duration', 'google.protobuf.Duration'],
  ['timestamp', 'google.protobuf.Timestamp'],
  ['optional', 'optional_type'],
  ['quantity', 'kubernetes.Quantity'],
  ['ip', 'net.IP'],
  ['cidr', 'net.CIDR'],
  ['url', 'kubernetes.URL'],
  ['semver', 'kubernetes.Semver'],
  ['format', 'kubernetes.NamedFormat'],
]);
export const ESCAPES = new Map([...'\x07\b\f\n\r\t\v\\"'].map((character, index) => [character, 'abfnrtv\\"'[index]]));

function escapeCharacter(character: string): string {
  const named = ESCAPES.get(character);
  if (named) return `\\${named}`;
  const code = character.codePointAt(0) ?? 0;
  if (code < 0x80) return `\\x${code.toString(16).padStart(2, '0')}`;
  return code > 0xffff ? `\\U${code.toString(16).padStart(8, '0')}` : `\\u${code.toString(16).padStart(4, '0')}`;
}

/** Go's `%q`. */
function quoted(run: Run, text: string): string {
  run.charge(text.length);
  return `"${text.replace(/[\\"]|[^\p{L}\p{M}\p{N}\p{P}\p{S} ]/gu, escapeCharacter)}"`;
}

/** Within a list or a map, a value is written much like its literal. */
function memberText(run: Run, value: Value): string {
  run.charge(STEPS_PER_MEMBER);
  if (typeof value === 'string') return quoted(run, value);
  if (value instanceof Uint8Array) return `b${quoted(run, decodeBytes(run, value))}`;
  if (value instanceof Duration || value instanceof Timestamp) return `${value.kind}("${textOf(run, value)}")`;
  if (typeof value === 'number') {
    run.charge(STEPS_PER_FIXED_DOUBLE);
    return Number.isFinite(value) ? writeFixed(value, 6) : `"${writeDouble(value)}"`;
  }
  const text = textOf(run, value);
  run.chargeText(text.length);
  return text;
}

function mapText(run: Run, map: CelMap): string {
  const entries = [...map.entries.values()].map(([key, value]) => {
    if (!['string', 'bool', 'int', 'uint'].includes(kindOf(key))) fail(`%s cannot format a key of type ${kindOf(key)}`);
    return { key: memberText(run, key), value: memberText(run, value) };
  });
  entries.sort((left, right) => orderOf(run, left.key, right.key) ?? 0);
  return `{${entries.map(({ key, value }) => `${key}:${value}`).join(', ')}}`;
}

function textOf(run: Run, value: Value): string {
  if (typeof value === 'number') return writeDouble(value);
  if (value === null || typeof value !== 'object') return String(value);
  if (Array.isArray(value)) return `[${value.map((item) => memberText(run, item)).join(', ')}]`;
  if (value instanceof CelMap) return mapText(run, value);
  if (value instanceof Uint) return String(value.value);
  if (value instanceof Uint8Array) return decodeBytes(run, value);
  if (value instanceof Duration) return writeDuration(value);
  if (value instanceof Timestamp) return writeTimestamp(value);
  if (value instanceof TypeValue) return FULL_TYPE_NAMES.get(value.name) ?? value.name;
  return fail(`%s cannot format ${kindOf(value)}`);
}
