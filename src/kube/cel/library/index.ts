import type { Environment } from '../scope.js';
import { CONVERSIONS } from './conversions.js';
import { FORMAT } from './format.js';
import { LISTS } from './lists.js';
import { NAMED_FORMATS } from './named-formats.js';
import { NETWORK } from './network.js';
import { ARITHMETIC, COMPARISONS } from './operators.js';
import { OPTIONALS } from './optionals.js';
import type { Overload } from './overload.js';
import { REGEX } from './patterns.js';
import { QUANTITIES } from './quantities.js';
import { SEMVER } from './semver.js';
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
  NETWORK,
  NAMED_FORMATS,
  SEMVER,
].flat()) {
  OVERLOADS.set(overload.name, [...(OVERLOADS.get(overload.name) ?? []), overload]);
}

export function overloadsOf(name: string, { functions = [] }: Environment): Overload[] {
  return [...(OVERLOADS.get(name) ?? []), ...functions.filter((each) => each.name === name)];
}
