// How OLM merges the lists of a Subscription's `spec.config` into a pod's own, its faults included.
import { childOf, compareText, isObject, type Json } from '../../kube/json.js';

/** OLM sets this variable last, so it beats the CSV's and the Subscription's. */
const CONDITION_VARIABLE = 'OPERATOR_CONDITION_NAME';

function nameOf(item: Json): Json | undefined {
  return childOf(item, 'name');
}

/** The last entry of a name wins. For a repeat of a new name, OLM adds an entry with no name, which `blank` makes. */
export function mergeEnv(own: readonly Json[], given: readonly Json[], blank: (repeat: Json) => Json): Json[] {
  const last = new Map([...own, ...given].map((item) => [nameOf(item), item]));
  const ownNames = new Set(own.map(nameOf));
  const added = new Set<Json | undefined>();
  const merged = own.map((item) => last.get(nameOf(item)) ?? item);
  for (const item of given.filter((each) => !ownNames.has(nameOf(each)))) {
    merged.push(added.has(nameOf(item)) ? blank(item) : (last.get(nameOf(item)) ?? item));
    added.add(nameOf(item));
  }
  return merged;
}

export function withConditionName(env: readonly Json[], csvName: string): Json[] {
  return env.map((item) => (nameOf(item) === CONDITION_VARIABLE ? { name: CONDITION_VARIABLE, value: csvName } : item));
}

/** Equal for entries that differ only in the order of their keys. */
function fingerprintOf(entry: Json): string {
  return JSON.stringify(entry, (_key, value: Json) =>
    isObject(value)
      ? Object.fromEntries(Object.entries(value).sort(([left], [right]) => compareText(left, right)))
      : value,
  );
}

/** For `envFrom` and `tolerations`. Only the pod's own entries count as present, so a new one can be added twice. */
export function appendNew(own: readonly Json[], given: readonly Json[]): Json[] {
  if (given.length === 0) return [...own];
  const present = new Set(own.map(fingerprintOf));
  return [...own, ...given.filter((item) => !present.has(fingerprintOf(item)))];
}

/** The room in a Go slice that was full at `start` items and has grown to `length`. */
function capacityOf(start: number, length: number): number {
  let capacity = start;
  while (capacity < length) capacity = Math.max(1, 2 * capacity);
  return capacity;
}

/**
 * For `volumes` and `volumeMounts`: an entry replaces the first of its name, or is appended. But OLM goes on writing
 * replacements into the old array after Go has moved the growing list to a new one, and those are lost. That happens at
 * the first new entry, unless the certificates have grown the list from `declaredLength` and left room in it.
 */
export function mergeByName(
  own: readonly Json[],
  given: readonly Json[],
  declaredLength: number,
): { merged: Json[]; lost: Json[] } {
  const [merged, lost]: [Json[], Json[]] = [[...own], []];
  const capacity = capacityOf(declaredLength, own.length);
  const firstPlaces = new Map(own.map((item, index) => [nameOf(item), index] as const).reverse());
  for (const item of given) {
    const place = firstPlaces.get(nameOf(item));
    if (place === undefined) merged.push(item);
    else if (merged.length > capacity) lost.push(item);
    else merged[place] = item;
  }
  return { merged, lost };
}
