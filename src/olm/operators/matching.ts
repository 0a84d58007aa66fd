// Which Subscription belongs to which CSV.
import { groupBy } from '../../core/grouping.js';
import type { Manifest } from '../../core/manifest.js';
import type { Input } from '../../core/operation.js';
import { CSV, SUBSCRIPTION } from '../kinds.js';
import { isCopy, isFromCluster, operatorNameOf, operatorOf, textAt } from './csv.js';

export interface Match {
  /** Those that fit equally well, in input order. Mostly one, or none. */
  readonly subscriptions: readonly Manifest[];
  /** No name links them. */
  readonly assumed: boolean;
}

const PACKAGE_LABEL = 'operators.coreos.com/';

function namedCsvs(subscription: Manifest): string[] {
  const paths = [
    ['status', 'installedCSV'],
    ['status', 'currentCSV'],
    ['spec', 'startingCSV'],
  ];
  return paths.flatMap((path) => textAt(subscription, ...path) ?? []);
}

/** One from Git has no uid, and at most an empty status. */
function isStored(subscription: Manifest): boolean {
  const hasStatus = ['state', 'installedCSV', 'currentCSV'].some((key) => textAt(subscription, 'status', key));
  return hasStatus || textAt(subscription, 'metadata', 'uid') !== undefined;
}

/** OLM labels an installed CSV with `operators.coreos.com/<package>.<namespace>`. */
function packageOf(csv: Manifest): string | undefined {
  const labels = csv.root.at('metadata', 'labels').entries();
  const [key] = labels.find(([each]) => each.startsWith(PACKAGE_LABEL) && each.endsWith(`.${csv.namespace}`)) ?? [];
  return key?.slice(PACKAGE_LABEL.length, key.lastIndexOf('.'));
}

/** A Subscription that names a CSV has said whose it is, so nothing is assumed about it. */
function onlySubscription({ manifests }: Input): Manifest[] {
  const subscriptions = manifests.latest(SUBSCRIPTION);
  if (subscriptions.length !== 1) return [];
  const originals = manifests.ofKind(CSV).filter((csv) => !isCopy(csv));
  if (new Set(originals.map(operatorOf)).size !== 1) return [];
  return subscriptions.filter((subscription) => namedCsvs(subscription).length === 0);
}

/** A Subscription that names no namespace can be applied to any. */
function inNamespace(subscriptions: readonly Manifest[], csv: Manifest, namespace: string | undefined): Manifest[] {
  const own = isFromCluster(csv) || isCopy(csv) ? csv.namespace : undefined;
  for (const wanted of [own, isCopy(csv) ? undefined : namespace]) {
    const inside = subscriptions.filter((each) => wanted !== undefined && each.namespace === wanted);
    if (inside.length > 0) return inside;
  }
  return subscriptions.filter((each) => own === undefined || each.namespace === undefined);
}

/**
 * Gives a function that finds a CSV's Subscription, in the request or the site context. In a cluster, OLM goes by
 * `status.installedCSV` alone. Names tell what will belong together, where one of the two comes from Git or a bundle.
 */
export function subscriptionFinder(input: Input, namespace: string | undefined): (csv: Manifest) => Match {
  const known = input.known.latest(SUBSCRIPTION);
  input.budget.charge(known.length);
  const byInstalledCsv = groupBy(known, (each) => [textAt(each, 'status', 'installedCSV')]);
  const byCsv = groupBy(known, namedCsvs);
  const byPackage = groupBy(known, (each) => [textAt(each, 'spec', 'name')]);
  const byOtherVersion = groupBy(known, (each) => namedCsvs(each).map((name) => operatorNameOf(name)));
  const only = onlySubscription(input);

  return (csv) => {
    const operator = operatorOf(csv);
    const packageName = packageOf(csv);
    const mayAssume = !csv.fromContext && !isCopy(csv) && packageName === undefined;
    const byName = [
      byCsv.get(csv.name),
      byPackage.get(packageName ?? operator),
      byOtherVersion.get(operator),
      mayAssume ? only : [],
    ];
    const fitting = [byInstalledCsv.get(csv.name), ...byName].map((tier = [], rank) => {
      input.budget.charge(tier.length);
      const linked = rank > 0 && isFromCluster(csv) ? tier.filter((each) => !isStored(each)) : tier;
      return inNamespace(linked, csv, namespace);
    });
    const isInNamespace = (tier: Manifest[]): boolean => namespace !== undefined && tier[0]?.namespace === namespace;
    const best = isFromCluster(csv) ? undefined : fitting.find(isInNamespace);
    const subscriptions = best ?? fitting.find((tier) => tier.length > 0) ?? [];
    return { subscriptions, assumed: subscriptions === fitting.at(-1) };
  };
}
