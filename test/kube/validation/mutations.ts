// Valid objects of every family, and the small changes that are made to them to compare Lotse with the API server.
import { readdirSync, readFileSync } from 'node:fs';
import { loadAll } from 'js-yaml';
import { isObject, valueAt } from '../../../src/kube/json.js';

const FOLDER = new URL('seeds/', import.meta.url);

export const SEEDS = readdirSync(FOLDER).flatMap((file) => loadAll(readFileSync(new URL(file, FOLDER), 'utf8')));

const TEXTS = [
  ...['', ' ', 'a', 'Abc', 'a_b', 'a.b', 'a-', '-a', '1a', '80', '0', '-1', '1.5', '0%', '150%', '2Gi', 'a b', 'a/b'],
  ...['/a', '../a', 'a//b', '*', '*.a.b', 'a:b', 'a=b', 'é', 'a\nb', '127.0.0.1', '10.0.0.1/33', 'None'],
  ...[16, 53, 64, 254].map((length) => 'a'.repeat(length)),
];
const KEYS = ['', 'Abc', 'a b', 'a/b', 'a/b/c', 'A.b/c', '..a', 'a'.repeat(64), '__proto__'];
const NUMBERS = [-1, 0, 1, 2, 31, 101, 512, 3601, 65_536, 100_001, 2 ** 31 - 1, 2 ** 31, 1.5];
const OTHER_TYPES = ['text', 7, true, ['text'], { key: 'text' }];

/** What only the server sets, and the two fields that choose the URL. */
const UNTOUCHED =
  /^(apiVersion|kind|status|metadata\.(uid|resourceVersion|generation|creationTimestamp|managedFields))$/;

function* placesIn(value, path = []) {
  if (UNTOUCHED.test(path.join('.'))) return;
  if (path.length > 0) yield { path, value };
  if (typeof value !== 'object' || value === null) return;
  for (const [key, child] of Object.entries(value))
    yield* placesIn(child, [...path, Array.isArray(value) ? +key : key]);
}

const nameOf = (path) => path.findLast((key) => typeof key === 'string');

/** For each field's name, the values that it has in any seed. They are right somewhere, so they find subtle rules. */
const KNOWN = new Map();
for (const { path, value } of SEEDS.flatMap((seed) => [...placesIn(seed)])) {
  if (Array.isArray(value)) continue;
  const known = KNOWN.get(nameOf(path)) ?? new Map();
  KNOWN.set(nameOf(path), known.set(JSON.stringify(value), value));
}

function* changesOf(path, value) {
  const key = path.at(-1);
  const set = (sort, next) => ({
    sort,
    detail: next,
    apply: (parent) => parent.splice?.(key, 1, next) ?? put(parent, key, next),
  });
  const rename = (sort, next) => ({
    sort,
    detail: next,
    apply: (parent) => delete parent[key] && put(parent, next, value),
  });
  yield { sort: 'drop', apply: (parent) => parent.splice?.(key, 1) ?? delete parent[key] };
  yield set('empty', null);
  for (const other of OTHER_TYPES) yield set('wrong type', other);
  if (typeof key === 'number') yield { sort: 'duplicate', apply: (parent) => parent.push(value) };
  else {
    yield rename('misspelt key', `${key}x`);
    if (typeof value === 'string') for (const odd of KEYS) yield rename('misspelt key', odd);
  }
  const known = [...(KNOWN.get(nameOf(path))?.values() ?? [])];
  if (typeof value === 'string') {
    for (const text of [...TEXTS, value.toUpperCase(), value.toLowerCase(), `${value} `]) yield set('odd text', text);
  }
  if (typeof value === 'number') for (const number of NUMBERS) yield set('odd number', number);
  if (typeof value === 'boolean') yield set('other value', !value);
  if (typeof value === 'object') yield set('empty', Array.isArray(value) ? [] : {});
  else for (const other of known) if (typeof other === typeof value && other !== value) yield set('other value', other);
  if (!isObject(value)) return;
  const fields = new Map(known.filter(isObject).flatMap(Object.entries));
  for (const [name, field] of fields) {
    if (!(name in value)) yield { sort: 'other field', detail: name, apply: (parent) => put(parent[key], name, field) };
  }
}

function put(target, key, value) {
  return Object.defineProperty(target, key, { value, enumerable: true, writable: true, configurable: true });
}

/** Every single change to an object. `make` gives the changed copy. */
export function mutationsOf(object) {
  return [...placesIn(object)].flatMap(({ path, value }) =>
    [...changesOf(path, value)].map(({ sort, detail, apply }) => ({
      sort,
      path,
      title: `${object.kind} ${path.join('.')}: ${sort} ${JSON.stringify(detail)?.slice(0, 40) ?? ''}`,
      make() {
        const copy = structuredClone(object);
        apply(valueAt(copy, path.slice(0, -1)));
        return copy;
      },
    })),
  );
}
