// Why a container differs: the first wrong link on the way from Subscription and CSV to Deployment and Pod.

import { quietly } from '../../core/findings.js';
import type { Input } from '../../core/operation.js';
import { cached } from '../../kube/cached.js';
import {
  amountOf,
  countAmounts,
  type Resources,
  SECTIONS,
  type Section,
  sameAmount,
} from '../../kube/resources/block.js';
import { type Wanted, wantedFrom } from '../../kube/resources/resize.js';
import { isExtension, readExtensionConfig } from '../extensions/read.js';
import { SUBSCRIPTION } from '../kinds.js';
import { type Container, placeOf } from '../operators/csv.js';
import type { Installation } from '../operators/installations.js';
import { mayShareNamespace } from '../operators/pods.js';
import { effectiveResources, readSubscription, type Subscription } from '../operators/subscription.js';
import type { Cause } from './result.js';
import type { Workload } from './workloads.js';

export interface Difference {
  readonly section: Section;
  readonly name: string;
  readonly want: string | null;
  readonly actual: string | null;
}

/** In a Pod, the API server has set each missing request to its limit, so that is how an absent one looks there. */
export function differencesIn(resources: Resources, asked: Wanted, isPod = false): Difference[] {
  const differences: Difference[] = [];
  for (const section of SECTIONS) {
    for (const [name, want] of asked[section]) {
      const actual = amountOf(resources, section, name);
      const isDefaulted = isPod && section === 'requests' && sameAmount(actual, amountOf(resources, 'limits', name));
      if (sameAmount(actual, want ?? undefined) || (want === null && isDefaulted)) continue;
      differences.push({ section, name, want, actual: actual === undefined ? null : String(actual) });
    }
  }
  return differences;
}

/** Follows containers back to what they are made from. */
export class Causes {
  private readonly subscriptions: readonly Subscription[];
  private readonly indexes = new Map<Installation | Workload, ReadonlyMap<string, Container>>();

  constructor(private readonly input: Input) {
    this.subscriptions = input.manifests
      .latest(SUBSCRIPTION)
      .flatMap((each) => readSubscription(each, quietly(input)) ?? []);
  }

  /** The container of the same name and deployment in a CSV or a Deployment. */
  counterpart(container: Container, source: Installation | Workload | undefined): Container | undefined {
    if (!source) return undefined;
    const index = cached(this.indexes, source, () => new Map(source.containers.map((each) => [placeOf(each), each])));
    return index.get(placeOf(container));
  }

  /** Null when OLM would give the container what was asked. */
  inCsv(container: Container, asked: Wanted, installation: Installation): Cause | null {
    const source = this.counterpart(container, installation);
    if (!source) return 'csv-not-patched';
    const override = installation.subscription?.resources;
    if (differencesIn(effectiveResources(source, override), asked).length === 0) return null;
    return override && !source.init ? 'subscription-override' : 'csv-not-patched';
  }

  /** For a container that differs. Null when the input does not show why. */
  of(container: Container, asked: Wanted, { manifest, installation, deployment }: Workload): Cause | null {
    if (installation && !isExtension(installation.manifest))
      return this.inCsv(container, asked, installation) ?? 'not-rolled-out';
    const source = this.counterpart(container, deployment);
    if (source && differencesIn(source.declared, asked).length === 0) return 'not-rolled-out';
    const config = installation && readExtensionConfig(installation.manifest, quietly(this.input));
    const suspects = config ? [config] : this.subscriptions;
    return this.showsOverride(suspects, source ?? container, asked, manifest.namespace)
      ? 'subscription-override'
      : null;
  }

  /** With no CSV to link them, a Subscription is blamed only when the container has its values. */
  private showsOverride(
    suspects: readonly Subscription[],
    { init, declared }: Container,
    asked: Wanted,
    namespace: string | undefined,
  ): boolean {
    return suspects.some(({ manifest, resources }) => {
      this.input.budget.charge(1);
      if (init || !resources || !mayShareNamespace(manifest.namespace, namespace)) return false;
      const size = countAmounts(resources);
      this.input.budget.charge(4 * (1 + size + countAmounts(declared) + asked.requests.size + asked.limits.size));
      const hasItsValues =
        size === 0 ? countAmounts(declared) === 0 : differencesIn(declared, wantedFrom(resources)).length === 0;
      return hasItsValues && differencesIn(resources, asked).length > 0;
    });
  }
}
