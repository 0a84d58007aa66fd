// Which OperatorResources belongs to which operator.

import { groupBy } from '../../core/grouping.js';
import type { Manifest, ManifestSet } from '../../core/manifest.js';
import type { Input, RequestState } from '../../core/operation.js';
import { qualifiedName } from '../../core/view.js';
import { quote } from '../../core/words.js';
import { cached } from '../../kube/cached.js';
import { dnsLabelFault } from '../../kube/names.js';
import { mergeWanted } from '../../kube/resources/resize.js';
import { matchesWildcard } from '../../kube/wildcard.js';
import { reportInvalid } from '../../manifests/index.js';
import { conflictIn, matchingOverrides, type Target } from '../../resources/overrides.js';
import { namesOf } from '../extensions/operators.js';
import { OPERATOR_RESOURCES } from '../kinds.js';
import { textAt } from '../operators/csv.js';
import type { Installation } from '../operators/installations.js';
import { limitRangeFinder } from '../operators/limit-ranges.js';
import { type OperatorResources, readOperatorResources } from './manifest.js';
import { wantedRules } from './rules.js';

/** The versions of one operator in one namespace, and the OperatorResources that name them. */
export interface NamedOperator {
  readonly versions: readonly Installation[];
  readonly namedBy: readonly Manifest[];
}

function patternOf(manifest: Manifest): string {
  return textAt(manifest, 'spec', 'csv') ?? '';
}

/** They never go to a cluster, so a later one does not replace another of its name. Only a true repeat counts once. */
function distinctIn(manifests: ManifestSet): Manifest[] {
  const keyOf = (each: Manifest): string => JSON.stringify([each.namespace, each.name, each.value.spec]);
  return [...new Map(manifests.ofKind(OPERATOR_RESOURCES).map((each) => [keyOf(each), each])).values()];
}

/** It goes into commands, so a namespace that is no name places nothing. */
function placeOf({ namespace }: Manifest): string[] {
  return namespace === undefined || dnsLabelFault(namespace) ? [] : [namespace];
}

/** The OperatorResources of a request and of the site context. Each is read once, when it is first needed. */
export class WantedResources {
  readonly sent: ReadonlySet<Manifest>;

  private readonly byName: ReadonlyMap<string, readonly Manifest[]>;
  private readonly wildcards: readonly Manifest[];
  private readonly read = new Map<Manifest, OperatorResources | undefined>();

  /** A malformed one names its operator too, so that no other manifest silently takes its place. */
  constructor(private readonly input: Input) {
    const all = distinctIn(input.known).filter((each) => patternOf(each) !== '');
    input.budget.charge(all.length);
    this.byName = groupBy(all, (each) => [patternOf(each)]);
    this.wildcards = all.filter((each) => patternOf(each).includes('*'));
    for (const manifest of input.manifests.ofKind(OPERATOR_RESOURCES)) this.readOnce(manifest);
    this.sent = new Set(distinctIn(input.manifests));
  }

  /** Those that name a CSV or a ClusterExtension. An unknown namespace, on either side, fits any. */
  naming(operator: Manifest, namespace?: string): Manifest[] {
    return this.withNames(namesOf(operator), namespace);
  }

  withNames(names: readonly string[], namespace: string | undefined): Manifest[] {
    const { budget } = this.input;
    const exact = names.flatMap((name) => this.byName.get(name) ?? []);
    budget.charge(1 + exact.length + this.wildcards.length);
    const wild = this.wildcards.filter((each) => names.some((name) => matchesWildcard(patternOf(each), name, budget)));
    const fits = (each: Manifest): boolean => namespace === undefined || (each.namespace ?? namespace) === namespace;
    return [...new Set([...exact, ...wild])].filter(fits);
  }

  /** A bundle that says nothing of its place goes wherever an OperatorResources names it, or else to another version. */
  operatorsAmong(installations: readonly Installation[]): NamedOperator[] {
    const limitRangesIn = limitRangeFinder(this.input);
    const installed = groupBy(installations, ({ operator, namespace }) => (namespace === undefined ? [] : [operator]));
    const placed = installations.flatMap((version) => {
      if (version.namespace !== undefined) return [version];
      const named = new Set(this.naming(version.manifest).flatMap(placeOf));
      const places = named.size > 0 ? [...named] : [installed.get(version.operator)?.[0]?.namespace];
      return places.map((namespace) => ({ ...version, namespace, limitRanges: limitRangesIn(namespace) }));
    });
    const named = placed.map((version) => ({ version, namedBy: this.naming(version.manifest, version.namespace) }));
    const groups = groupBy(named, ({ version: { manifest, namespace = '', operator }, namedBy }) =>
      namedBy.length > 0 ? [`${manifest.kind}/${namespace}/${operator}`] : [],
    );
    return [...groups.values()].map((group) => ({
      versions: group.map(({ version }) => version),
      namedBy: [...new Set(group.flatMap(({ namedBy }) => namedBy))],
    }));
  }

  /** What the operator should get. Undefined when that is in doubt, which is reported. */
  of({ versions, namedBy }: NamedOperator): OperatorResources | undefined {
    const [wanted] = namedBy.map((each) => this.readOnce(each));
    if (this.reportConflicts(namedBy, versions[0]?.operator ?? '') || !wanted) return undefined;
    const all = versions.flatMap((each) => each.containers);
    return all.some((each) => reportContradiction(wanted, each, this.input)) ? undefined : wanted;
  }

  /** Tells of the request's OperatorResources that are not among `used`. */
  reportUnused(used: ReadonlySet<Manifest>): void {
    const unused = [...this.sent].filter((each) => !used.has(each) && this.read.get(each));
    const keyOf = (each: Manifest): string => `${each.namespace ?? ''}/${patternOf(each)}`;
    const known = distinctIn(this.input.known);
    const alike = groupBy(unused.length > 0 ? known : [], (each) => [keyOf(each)]);
    for (const manifest of unused) {
      const place = manifest.namespace === undefined ? '' : ` in the namespace ${manifest.namespace}`;
      this.input.findings.add(wantedRules['operator-resources-unused'], {
        message: `No CSV or ClusterExtension${place} is named ${quote(patternOf(manifest))}, so nothing was held to this.`,
        at: manifest.root.at('spec', 'csv'),
      });
      const [first] = alike.get(keyOf(manifest)) ?? [];
      if (first && first !== manifest) this.reportConflicts([first, manifest], patternOf(manifest));
    }
  }

  private readOnce(manifest: Manifest): OperatorResources | undefined {
    return cached(this.read, manifest, () => readOperatorResources(manifest, this.input));
  }

  private reportConflicts(manifests: readonly Manifest[], operator: string): boolean {
    // The request's come last, so that the finding stands where the caller can mend it.
    const [first, ...others] = manifests.toSorted(
      (left, right) => Number(this.sent.has(left)) - Number(this.sent.has(right)),
    );
    if (!first) return false;
    for (const other of others) {
      const [left, right] = [first, other].map((each) => quote(qualifiedName(each)));
      const both =
        left === right ? `Two different OperatorResources ${left}` : `The OperatorResources ${left} and ${right}`;
      this.input.findings.add(wantedRules['operator-resources-conflict'], {
        message: `${both} both name ${quote(operator)}.`,
        at: other.root.at('spec', 'csv'),
      });
    }
    return others.length > 0;
  }
}

/** Overrides that are each right can still put one container's request above its limit together. */
export function reportContradiction(
  { manifest, overrides }: OperatorResources,
  container: Target,
  state: RequestState,
): boolean {
  if (overrides.length === 1) return false;
  const conflict = conflictIn(mergeWanted(matchingOverrides(container, overrides, state.budget)));
  if (!conflict) return false;
  const fault = `together give container ${quote(container.name)} ${conflict.words}`;
  reportInvalid(manifest.root.at('spec', 'overrides'), fault, state);
  return true;
}
