// What the scheduler counts for some pods.
import { compareText } from '../json.js';
import type { Meter } from '../meter.js';
import { addQuantities, compareQuantities, formatQuantity, multiplyQuantity, type Quantity } from '../quantity.js';
import { amountOf, quantityOf, type Resources, type Section } from './block.js';

const STEPS_PER_AMOUNT = 8;

export type Totals = Record<Section, Record<string, string>>;

export interface PodContainer {
  readonly init: boolean;
  /** An init container that keeps running beside the others. */
  readonly restartable: boolean;
  readonly declared: Resources;
}

/** Some pods of one template, such as those of a Deployment. Init containers stand in the order in which they start. */
export interface Pods<Container extends PodContainer> {
  readonly replicas: number;
  readonly containers: readonly Container[];
}

type Sums = Map<string, Quantity>;

function plus(left: Quantity, right: Quantity | undefined): Quantity {
  return right ? addQuantities(left, right) : left;
}

function addTo(sums: Sums, name: string, quantity: Quantity): void {
  const sum = sums.get(name);
  sums.set(name, sum ? addQuantities(sum, quantity) : quantity);
}

function raiseTo(sums: Sums, name: string, quantity: Quantity): void {
  const sum = sums.get(name);
  if (!sum || compareQuantities(quantity, sum) > 0) sums.set(name, quantity);
}

/** The larger of the running phase and the init phase, where each init container runs beside earlier sidecars. */
function podSums(containers: readonly PodContainer[], section: Section, meter: Meter): Sums {
  const [running, sidecars, initPeak]: [Sums, Sums, Sums] = [new Map(), new Map(), new Map()];
  for (const { init, restartable, declared } of containers) {
    // A missing request counts as its limit.
    for (const [name, amount] of Object.entries({ ...declared.limits, ...declared[section] })) {
      meter.charge(STEPS_PER_AMOUNT);
      const quantity = quantityOf(amount);
      if (!init || restartable) addTo(running, name, quantity);
      if (restartable) addTo(sidecars, name, quantity);
      else if (init) raiseTo(initPeak, name, plus(quantity, sidecars.get(name)));
    }
  }
  for (const [name, peak] of initPeak) raiseTo(running, name, peak);
  return running;
}

function sumOver(workloads: readonly Pods<PodContainer>[], section: Section, meter: Meter): [string, string][] {
  const sums: Sums = new Map();
  for (const { containers, replicas } of workloads) {
    for (const [name, sum] of podSums(containers, section, meter)) addTo(sums, name, multiplyQuantity(sum, replicas));
  }
  const byName = [...sums].sort(([left], [right]) => compareText(left, right));
  return byName.map(([name, sum]) => [name, formatQuantity(sum)]);
}

/** What a LimitRange of type Pod is compared with. A container without a limit counts as nothing. */
export function podTotals(containers: readonly PodContainer[], meter: Meter): Totals {
  const sum = (section: Section): Totals[Section] =>
    Object.fromEntries(sumOver([{ replicas: 1, containers }], section, meter));
  return { requests: sum('requests'), limits: sum('limits') };
}

/** `blockOf` says what each container runs with. A limit that some container lacks is left out. */
export function totalsOf<Container extends PodContainer>(
  workloads: readonly Pods<Container>[],
  meter: Meter,
  blockOf: (container: Container) => Resources = ({ declared }) => declared,
): Totals {
  const pods = workloads.map(({ replicas, containers }) => ({
    replicas,
    containers: containers.map((each) => ({ ...each, declared: blockOf(each) })),
  }));
  const running = pods.flatMap(({ replicas, containers }) => (replicas > 0 ? containers : []));
  const isBounded = ([name]: [string, string]): boolean =>
    running.every(({ declared }) => amountOf(declared, 'limits', name) !== undefined);
  return {
    requests: Object.fromEntries(sumOver(pods, 'requests', meter)),
    limits: Object.fromEntries(sumOver(pods, 'limits', meter).filter(isBounded)),
  };
}
