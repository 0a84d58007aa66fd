// Laying wanted values over a block.
import { setKey } from '../json.js';
import {
  type Amount,
  type Amounts,
  amountOf,
  amountsIn,
  isAbove,
  type Resources,
  SECTIONS,
  type Section,
  sameAmount,
} from './block.js';

/** Values to set, by resource name. Null removes the key. */
export type Wanted = Readonly<Record<Section, ReadonlyMap<string, string | null>>>;

/** A value that was moved so that no request is above its limit. */
export interface Adjustment {
  readonly section: Section;
  readonly name: string;
  readonly from: Amount;
  readonly to: string;
}

interface Resized {
  readonly resources: Resources;
  readonly adjustments: readonly Adjustment[];
}

export function wantedFrom(resources: Resources): Wanted {
  const inSection = (section: Section): Map<string, string> =>
    new Map(amountsIn(resources, section).map(([name, amount]) => [name, String(amount)]));
  return { requests: inSection('requests'), limits: inSection('limits') };
}

/** Later ones win, key by key. */
export function mergeWanted(layers: readonly Wanted[]): Wanted {
  return {
    requests: new Map(layers.flatMap(({ requests }) => [...requests])),
    limits: new Map(layers.flatMap(({ limits }) => [...limits])),
  };
}

function adjustmentsFor(base: Resources, wanted: Wanted): Adjustment[] {
  const adjustments: Adjustment[] = [];
  for (const [name, request] of wanted.requests) {
    const limit = wanted.limits.has(name) ? undefined : amountOf(base, 'limits', name);
    if (request === null || limit === undefined || !isAbove(request, limit)) continue;
    adjustments.push({ section: 'limits', name, from: limit, to: request });
  }
  for (const [name, limit] of wanted.limits) {
    const request = wanted.requests.has(name) ? undefined : amountOf(base, 'requests', name);
    if (limit === null || request === undefined || !isAbove(request, limit)) continue;
    adjustments.push({ section: 'requests', name, from: request, to: limit });
  }
  return adjustments;
}

/**
 * The block with the wanted values. A limit that was not named is raised to a new request above it, and a request
 * that was not named is lowered to a new limit below it. An amount that already holds keeps its spelling.
 */
export function resize(base: Resources, wanted: Wanted): Resized {
  const adjustments = adjustmentsFor(base, wanted);
  const resources = { ...base };
  for (const section of SECTIONS) {
    const amounts: Amounts = { ...base[section] };
    for (const [name, amount] of wanted[section]) {
      if (amount === null) delete amounts[name];
      else if (!sameAmount(amountOf(base, section, name), amount)) setKey<Amount>(amounts, name, amount);
    }
    for (const each of adjustments) if (each.section === section) setKey<Amount>(amounts, each.name, each.to);
    if (base[section] || Object.keys(amounts).length > 0) resources[section] = amounts;
  }
  return { resources, adjustments };
}
