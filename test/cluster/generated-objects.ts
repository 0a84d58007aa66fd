// Objects made from a schema: mostly right, with a fault here and there.
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

const ODD_VALUES = [
  null,
  null,
  '',
  'Not a name!',
  'x'.repeat(300),
  -1,
  0,
  0.5,
  2 ** 40,
  true,
  [],
  [null],
  {},
  { a: 1 },
];
const FORMATTED = { 'date-time': '2030-01-31T12:00:00Z', 'micro-time': '2030-01-31T12:00:00.000000Z', byte: 'YQ==' };
const MAX_DEPTH = 9;
/** Of the fields that are not required, this many are set on average. */
const OPTIONAL_FIELDS = 2;
/** One value in this many is odd. */
const FAULT_RARITY = 25;

export function objectMaker(seed: number) {
  const generator = xoroshiro128plus(seed);
  const below = (count) => uniformInt(generator, 0, count - 1);
  const pick = (items) => items[below(items.length)];

  function mapOf({ properties = new Map(), additionalProperties, required = [] }, depth) {
    const isWanted = (name) =>
      required.includes(name)
        ? below(FAULT_RARITY) > 0
        : depth < MAX_DEPTH && (name === 'spec' || below(properties.size) < OPTIONAL_FIELDS);
    const entries = [...properties].filter(([name]) => isWanted(name));
    if (additionalProperties && depth < MAX_DEPTH) entries.push(['cpu', additionalProperties]);
    if (below(2 * FAULT_RARITY) === 0) entries.push(['stranger', {}]);
    return Object.fromEntries(entries.map(([name, schema]) => [name, valueFor(schema, depth + 1)]));
  }

  function valueFor(schema, depth) {
    if (below(FAULT_RARITY) === 0) return pick(ODD_VALUES);
    if (schema.enum) return pick(schema.enum);
    if (schema.quantity || schema.intOrString) return pick([1, '2', '100m']);
    switch (schema.type) {
      case 'object':
        return mapOf(schema, depth);
      case 'array':
        return Array.from({ length: depth < MAX_DEPTH ? pick([1, 1, 2]) : 0 }, () => valueFor(schema.items, depth + 1));
      case 'integer':
      case 'number':
        return (schema.minimum ?? 0) + below(3);
      case 'boolean':
        return below(2) === 0;
      default:
        return FORMATTED[schema.format] ?? pick(['alpha', 'beta', 'gamma']);
    }
  }

  return (apiVersion: string, kind: string, schema) => ({
    ...mapOf(schema, 0),
    apiVersion,
    kind,
    metadata: { name: 'probe' },
  });
}
