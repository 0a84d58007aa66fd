// Lower requests for one operator, and what they free.
import type { RequestState } from '../../core/operation.js';
import { formatQuantity, quantityFromMillis, quantityFromUnits } from '../../kube/quantity.js';
import { type Amount, amountOf, type Resources } from '../../kube/resources/block.js';
import { resize } from '../../kube/resources/resize.js';
import { totalsOf } from '../../kube/resources/totals.js';
import type { Override } from '../../resources/overrides.js';
import type { Container, Deployment } from '../operators/csv.js';
import { type Installation, podResources } from '../operators/installations.js';
import { withDefaults } from '../operators/limit-ranges.js';
import { overridesFor } from '../policy/versions.js';
import { type CpuAndMemory, MIB } from './result.js';
import { type Observed, tryOut } from './trial.js';
import { loadOf, rounded, roundUp } from './usage.js';

/** Requests are rounded up to `step`, and lowered only to free `worthwhile` or more in a pod. */
const RESOURCES = [
  { name: 'cpu', key: 'cpuMillis', step: 10, worthwhile: 50, write: (millis: number) => quantityFromMillis(millis) },
  {
    name: 'memory',
    key: 'memoryBytes',
    step: 16 * MIB,
    worthwhile: 64 * MIB,
    write: (bytes: number) => quantityFromUnits(bytes, 'BinarySI'),
  },
] as const;

export interface Suggestion {
  readonly overrides: readonly Override[];
  readonly reserved: CpuAndMemory;
}

interface Lowered {
  readonly container: Container;
  readonly requests: Map<string, string>;
}

export function reservedBy(
  { deployments }: Installation,
  blockOf: (container: Container) => Resources,
  { budget }: RequestState,
): CpuAndMemory {
  return rounded(loadOf(totalsOf(deployments, budget, blockOf).requests));
}

/** A missing request counts as its limit. */
function requestOf(resources: Resources, name: string): Amount | undefined {
  return amountOf(resources, 'requests', name) ?? amountOf(resources, 'limits', name);
}

function lowerRequests(
  container: Container,
  { installation, usage, oomKilled, headroom }: Observed,
): Map<string, string> {
  const peak = usage.containers.get(container);
  const lowered = new Map<string, string>();
  // An init container that a sample happened to catch reserves nothing once it has ended.
  if (!peak || (container.init && !container.restartable)) return lowered;
  const resources = podResources(container, installation);
  const ranges = installation.limitRanges.filter(({ type }) => type === 'Container');
  for (const { name, key, step, worthwhile, write } of RESOURCES) {
    if (name === 'memory' && oomKilled.has(container)) continue;
    const least = ranges.reduce((most, { min }) => Math.max(most, loadOf(min)[key]), step);
    const wanted = roundUp(Math.max(peak[key] * headroom, least), step);
    const request = loadOf({ [name]: requestOf(resources, name) })[key];
    if (Math.round(request - wanted) >= worthwhile) lowered.set(name, formatQuantity(write(wanted)));
  }
  return lowered;
}

/** An init container that asks for more than the others keeps the pod as large as it was. */
function lowerRequestsInPod(deployment: Deployment, observed: Observed, { budget }: RequestState): Lowered[] {
  const lowered = new Map(deployment.containers.map((container) => [container, lowerRequests(container, observed)]));
  const now = (container: Container): Resources => podResources(container, observed.installation);
  const then = (container: Container): Resources =>
    resize(now(container), { requests: lowered.get(container) ?? new Map(), limits: new Map() }).resources;
  const reservedWith = (blockOf: typeof now): CpuAndMemory =>
    loadOf(totalsOf([{ ...deployment, replicas: 1 }], budget, blockOf).requests);
  const [before, after] = [reservedWith(now), reservedWith(then)];
  for (const { name, key, worthwhile } of RESOURCES) {
    if (Math.round(before[key] - after[key]) < worthwhile)
      for (const requests of lowered.values()) requests.delete(name);
  }
  return [...lowered].map(([container, requests]) => ({ container, requests }));
}

/** A fix removes the Subscription's override, and carries its values only into the containers that it names. */
function keptRequests(container: Container, { subscription }: Installation): Map<string, string> {
  const override = container.init ? {} : (subscription?.resources ?? {});
  const requests = RESOURCES.map(({ name }) => [name, requestOf(override, name)] as const);
  const kept = requests.find(([, amount]) => amount !== undefined);
  return new Map(kept ? [[kept[0], String(kept[1])]] : []);
}

/** Undefined when no request is worth lowering. */
export function suggest(observed: Observed, state: RequestState): Suggestion | undefined {
  const { installation } = observed;
  const lowered = installation.deployments.flatMap((each) => lowerRequestsInPod(each, observed, state));
  if (lowered.every(({ requests }) => requests.size === 0)) return undefined;
  const wanted = lowered
    .map(({ container, requests }) => ({
      container,
      requests: requests.size > 0 ? requests : keptRequests(container, installation),
    }))
    .filter(({ requests }) => requests.size > 0)
    .map((each) => ({ ...each, limits: new Map() }));
  const overrides = overridesFor(wanted, installation, state.budget);
  const plans = tryOut(overrides, observed, state);
  if (!plans) return undefined;
  const planned = new Map(
    plans.map(({ container, resources }) => [container, withDefaults(resources, installation.limitRanges)]),
  );
  return { overrides, reserved: reservedBy(installation, (container) => planned.get(container) ?? {}, state) };
}
