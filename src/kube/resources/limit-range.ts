// What a LimitRange does to a pod when it is created. The Deployment's template is left as it is.
import { childOf, isObject, type Json } from '../json.js';
import { type Amount, type Amounts, amountOf, isAbove, quantityOf, type Resources, type Section } from './block.js';

/** One entry of `spec.limits`. */
export interface LimitRangeItem {
  readonly type: string;
  readonly min: Amounts;
  readonly max: Amounts;
  readonly default: Amounts;
  readonly defaultRequest: Amounts;
  readonly maxLimitRequestRatio: Amounts;
}

/** The fault completes a sentence about the field, as in "limits.cpu is 2, above the maximum of 1". */
export type BoundFault = [section: Section, name: string, fault: string];

/** The entry as the API server stores it: for containers, missing defaults come from the bounds. */
export function limitRangeItemOf(value: Json | undefined): LimitRangeItem {
  const amountsAt = (key: string): Amounts => {
    const amounts = childOf(value, key);
    return Object.fromEntries(
      Object.entries(isObject(amounts) ? amounts : {}).filter(([, each]) => each !== null),
    ) as Amounts;
  };
  const [type, min, max] = [String(childOf(value, 'type')), amountsAt('min'), amountsAt('max')];
  const limits = type === 'Container' ? { ...max, ...amountsAt('default') } : {};
  const requests = type === 'Container' ? { ...min, ...limits, ...amountsAt('defaultRequest') } : {};
  return {
    type,
    min,
    max,
    default: limits,
    defaultRequest: requests,
    maxLimitRequestRatio: amountsAt('maxLimitRequestRatio'),
  };
}

/** A missing request becomes the container's own limit, if it has one, before any LimitRange is asked. */
export function withLimitDefaults(resources: Resources, item: LimitRangeItem): Resources {
  const defaultRequests = Object.entries(item.defaultRequest).map(([name, amount]) => {
    return [name, amountOf(resources, 'limits', name) ?? amount];
  });
  const requests = { ...Object.fromEntries(defaultRequests), ...resources.requests };
  const limits = { ...item.default, ...resources.limits };
  return {
    ...resources,
    ...(Object.keys(requests).length > 0 && { requests }),
    ...(Object.keys(limits).length > 0 && { limits }),
  };
}

function exceedsRatio(request: Amount, limit: Amount, ratio: Amount): boolean {
  return quantityOf(limit).nanos * quantityOf(1).nanos > quantityOf(request).nanos * quantityOf(ratio).nanos;
}

/** `resources` is a container's block with the defaults filled in, or the sum over a pod. */
export function* boundFaults(resources: Resources, item: LimitRangeItem): Generator<BoundFault> {
  const limitOf = (name: string): Amount | undefined => amountOf(resources, 'limits', name);
  const requestOf = (name: string): Amount | undefined => amountOf(resources, 'requests', name) ?? limitOf(name);
  for (const [name, min] of Object.entries(item.min)) {
    const [request, limit] = [requestOf(name), limitOf(name)];
    if (request === undefined) yield ['requests', name, `is not set, and the minimum is ${min}`];
    else if (isAbove(min, request)) yield ['requests', name, `is ${request}, below the minimum of ${min}`];
    else if (limit !== undefined && isAbove(min, limit))
      yield ['limits', name, `is ${limit}, below the minimum of ${min}`];
  }
  for (const [name, max] of Object.entries(item.max)) {
    const [request = 0, limit] = [requestOf(name), limitOf(name)];
    if (limit === undefined) yield ['limits', name, `is not set, and the maximum is ${max}`];
    else if (isAbove(limit, max)) yield ['limits', name, `is ${limit}, above the maximum of ${max}`];
    else if (isAbove(request, max)) yield ['requests', name, `is ${request}, above the maximum of ${max}`];
  }
  for (const [name, ratio] of Object.entries(item.maxLimitRequestRatio)) {
    const [request = 0, limit = 0] = [requestOf(name), limitOf(name)];
    if (!isAbove(request, 0)) yield ['requests', name, 'is not above 0, which maxLimitRequestRatio needs'];
    else if (!isAbove(limit, 0)) yield ['limits', name, 'is not above 0, which maxLimitRequestRatio needs'];
    else if (exceedsRatio(request, limit, ratio)) {
      yield ['limits', name, `is ${limit}, more than ${ratio} times the request of ${request}`];
    }
  }
}
