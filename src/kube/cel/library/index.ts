import { CONVERSIONS } from './conversions.js';
import { FORMAT } from './format.js';
import { LISTS, OPTIONALS } from './lists.js';
import { ARITHMETIC, COMPARISONS } from './operators.js';
import type { Overload } from './overload.js';
import { REGEX } from './patterns.js';
import { QUANTITIES } from './quantities.js';
import { STRINGS } from './strings.js';
import { TIME } from './time.js';

export type { Overload } from './overload.js';

/** In Kubernetes' order, since the first overload that fits settles the type of an empty list's items. */
const OVERLOADS = new Map<string, Overload[]>();
for (const overload of [
  ARITHMETIC,
  COMPARISONS,
  CONVERSIONS,
  FORMAT,
  LISTS,
  OPTIONALS,
  QUANTITIES,
  REGEX,
  STRINGS,
  TIME,
].flat()) {
  OVERLOADS.set(overload.name, [...overloadsOf(overload.name), overload]);
}

const NAMED_FORMATS = [
  'named',
  'byte',
  'date',
  'datetime',
  'dns1035Label',
  'dns1035LabelPrefix',
  'dns1123Label',
  'dns1123LabelPrefix',
  'dns1123Subdomain',
  'dns1123SubdomainPrefix',
  'labelValue',
  'qualifiedName',
  'uri',
  'uuid',
];

/** Only the functions that lead into each library: a method such as `getHost` has no receiver without them. */
const UNSUPPORTED = new Set([
  ...['url', 'isURL'],
  ...['ip', 'isIP', 'ip.isCanonical', 'cidr', 'isCIDR'],
  ...['semver', 'isSemver'],
  ...NAMED_FORMATS.map((name) => `format.${name}`),
  // These came with Kubernetes 1.34, which still refuses them in new rules: the answer depends on the version.
  ...['distinct', 'flatten', 'lists.range', 'reverse', 'slice', 'sort', 'sortBy'],
]);

export function overloadsOf(name: string): Overload[] {
  return OVERLOADS.get(name) ?? [];
}

/** Whether Kubernetes has this function while Lotse does not evaluate it. */
export function isUnsupported(name: string): boolean {
  return UNSUPPORTED.has(name);
}
