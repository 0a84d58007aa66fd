// A container's `resources` block, and the ways to look into one.
import { childOf, isObject, type Json } from '../json.js';
import { compareQuantities, parseQuantity, type Quantity } from '../quantity.js';

export const SECTIONS = ['requests', 'limits'] as const;
export type Section = (typeof SECTIONS)[number];

/** A quantity as it was written. */
export type Amount = string | number;
export type Amounts = Record<string, Amount>;
export type Resources = { requests?: Amounts; limits?: Amounts; claims?: Json[] };

/** The block in a value whose names and amounts have been checked. Nulls are dropped, as the API server drops them. */
export function resourcesOf(value: Json | undefined): Resources {
  const resources: Resources = {};
  for (const section of SECTIONS) {
    const amounts = childOf(value, section);
    if (!isObject(amounts)) continue;
    resources[section] = Object.fromEntries(Object.entries(amounts).filter(([, each]) => each !== null)) as Amounts;
  }
  const claims = childOf(value, 'claims');
  if (Array.isArray(claims)) resources.claims = claims;
  return resources;
}

export function amountOf(resources: Resources, section: Section, name: string): Amount | undefined {
  return childOf(resources[section], name) as Amount | undefined;
}

export function amountsIn(resources: Resources, section: Section): [name: string, amount: Amount][] {
  return Object.entries(resources[section] ?? {});
}

export function countAmounts(resources: Resources): number {
  return Object.keys(resources.requests ?? {}).length + Object.keys(resources.limits ?? {}).length;
}

/** Amounts are checked when they are read, so one that does not parse is our own fault. */
export function quantityOf(amount: Amount): Quantity {
  const quantity = parseQuantity(amount);
  if (!quantity) throw new Error('An amount was used before it was checked.');
  return quantity;
}

export function isAbove(amount: Amount, other: Amount): boolean {
  return compareQuantities(quantityOf(amount), quantityOf(other)) > 0;
}

/** `0.4` is `400m`, and an absent amount equals only another absent one. */
export function sameAmount(left: Amount | undefined, right: Amount | undefined): boolean {
  if (left === right) return true;
  if (left === undefined || right === undefined) return false;
  return compareQuantities(quantityOf(left), quantityOf(right)) === 0;
}

/** "cpu=400m, memory=1Gi", or "none". */
export function describeAmounts(amounts: Amounts | undefined): string {
  const pairs = Object.entries(amounts ?? {}).map(([name, amount]) => `${name}=${amount}`);
  return pairs.join(', ') || 'none';
}
