// Several versions of one operator in one namespace share one fix.
import { groupBy, type NonEmpty } from '../../core/grouping.js';
import type { RequestState } from '../../core/operation.js';
import { quote } from '../../core/words.js';
import type { Meter } from '../../kube/meter.js';
import type { Wanted } from '../../kube/resources/resize.js';
import { matchesContainer, type Override } from '../../resources/overrides.js';
import { type Container, isFromCluster, textAt } from '../operators/csv.js';
import type { Installation } from '../operators/installations.js';
import { policyRules, reportUnsuitable } from './findings.js';

export type Versions = NonEmpty<Installation>;

/** A bundle that says nothing of its place joins the operator's first installation, with its Subscription. */
export function byOperator(installations: readonly Installation[]): Versions[] {
  const namespaces = groupBy(installations, ({ operator, namespace }) => (namespace === undefined ? [] : [operator]));
  const placed = installations.map((each) => {
    return { ...each, namespace: each.namespace ?? namespaces.get(each.operator)?.[0]?.namespace };
  });
  const groups = groupBy(placed, ({ manifest, namespace = '', operator }) => [
    `${manifest.kind}/${namespace}/${operator}`,
  ]);
  return [...groups.values()].map(withSharedSubscription);
}

/** A Subscription names only the version that it runs, and goes on to apply to the next. */
function withSharedSubscription(versions: Versions): Versions {
  const subscription = installedOf(versions).subscription ?? versions.find((each) => each.subscription)?.subscription;
  const [first, ...others] = versions;
  return [{ ...first, subscription }, ...others.map((each) => ({ ...each, subscription }))];
}

/** The version that runs, as far as the input tells, or else the first. */
export function installedOf(versions: Versions): Installation {
  const isNamed = ({ manifest, subscription }: Installation): boolean =>
    subscription !== undefined && textAt(subscription.manifest, 'status', 'installedCSV') === manifest.name;
  return versions.find(isNamed) ?? versions.find(({ manifest }) => isFromCluster(manifest)) ?? versions[0];
}

const STEPS_PER_SEARCH = 20;

/** "1.2.0-rc1" may stand in a name whole, as "1.2.0" or as "1.2", each also with dashes for dots. */
function spellingsOf({ manifest, operator }: Installation): string[] {
  const versions = [manifest.name.slice(operator.length).replace(/^[.-]v?/, ''), textAt(manifest, 'spec', 'version')];
  return [/^\d[-.a-z0-9]{2,63}$/, /^\d{1,20}\.\d{1,20}\.\d{1,20}/, /^\d{1,20}\.\d{1,20}/]
    .flatMap((part) => versions.flatMap((version) => part.exec(version?.slice(0, 100) ?? '') ?? []))
    .flatMap((version) => [version, version.replaceAll('.', '-')]);
}

/** The text around a version that is not part of a longer number. */
function around(name: string, version: string): [before: string, after: string] | undefined {
  const start = name.lastIndexOf(version);
  const [before, after] = [name.slice(0, start), name.slice(start + version.length)];
  return start === -1 || /\d\.?$/.test(before) || /^\.?\d/.test(after) ? undefined : [before, after];
}

/** "demo-*" first, then "demo-*.*.*" for where that would also catch "demo-webhook". */
function patternsFor(name: string, spellings: readonly string[]): string[] {
  for (const version of spellings) {
    const parts = around(name, version);
    if (!parts) continue;
    const numbers = version.replace(/^(\d+\.\d+\.\d+).*/, '$1').replace(/\d+/g, '*');
    return ['*', numbers].map((stars) => parts.join(stars).replace(/\*+/g, '*'));
  }
  return [];
}

function matchesSameContainers({ containers }: Installation, given: Override, wider: Override, meter: Meter): boolean {
  return containers.every((each) => matchesContainer(given, each, meter) === matchesContainer(wider, each, meter));
}

function widen(override: Override, versions: Versions, state: RequestState): Override | undefined {
  const { deployment } = override;
  if (deployment === undefined || !/\d/.test(deployment)) return override;
  for (const version of versions) {
    state.budget.charge(STEPS_PER_SEARCH);
    const candidates = patternsFor(deployment, spellingsOf(version)).map((each) => ({ ...override, deployment: each }));
    if (candidates.length === 0 || !version.containers.some((each) => matchesContainer(override, each, state.budget)))
      continue;
    const wider = candidates.find((each) => matchesSameContainers(version, override, each, state.budget));
    if (!wider) {
      const reason = `${quote(deployment)} holds the version, and with "*" in its place it matches other deployments too`;
      return reportUnsuitable(version, reason, 'Give deployment as a pattern without the version.', state);
    }
    state.findings.add(policyRules['csv-deployment-widened'], {
      message: `The deployment ${quote(deployment)} holds the version, so the fix is for ${quote(wider.deployment)}.`,
      at: version.manifest.root.at('spec', 'install', 'spec', 'deployments'),
    });
    return wider;
  }
  return override;
}

/** Puts `*` for a version in a deployment's name. Undefined when no pattern would do, which is reported. */
export function withoutVersions(
  overrides: readonly Override[],
  versions: Versions,
  state: RequestState,
): Override[] | undefined {
  state.budget.charge(overrides.length);
  const widened = overrides.flatMap((override) => widen(override, versions, state) ?? []);
  return widened.length === overrides.length ? widened : undefined;
}

/** An override for each of some containers that reaches no other, and fits later versions where it can. */
export function overridesFor(
  wanted: readonly (Wanted & { readonly container: Container })[],
  installation: Installation,
  meter: Meter,
): Override[] {
  const byName = groupBy(installation.containers, ({ name }) => [name]);
  return wanted.map(({ container, requests, limits }) => {
    const exact = { container: container.name, deployment: container.deployment, requests, limits };
    if (byName.get(container.name)?.length === 1) return { ...exact, deployment: undefined };
    meter.charge(STEPS_PER_SEARCH);
    const wider = patternsFor(container.deployment, spellingsOf(installation)).map((deployment) => ({
      ...exact,
      deployment,
    }));
    return wider.find((each) => matchesSameContainers(installation, exact, each, meter)) ?? exact;
  });
}
