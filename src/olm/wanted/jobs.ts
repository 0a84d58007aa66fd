// What `patch`, `policy` and `drift` work on: the overrides among the options, or else each operator's own.
import { type FindingSink, quietly } from '../../core/findings.js';
import type { Manifest } from '../../core/manifest.js';
import type { Input } from '../../core/operation.js';
import { manifestSetOf, withContext } from '../../manifests/index.js';
import { type OverrideOptions, readOverrides, refuseNoOverrides } from '../../resources/options.js';
import type { Override } from '../../resources/overrides.js';
import { readOperators } from '../extensions/operators.js';
import { CLUSTER_EXTENSION, CSV, DEPLOYMENT, OPERATOR_RESOURCES, POD, SUBSCRIPTION } from '../kinds.js';
import { isCopy } from '../operators/csv.js';
import { type Installation, installationMaker } from '../operators/installations.js';
import { subscriptionFinder } from '../operators/matching.js';
import type { Selection } from '../operators/selection.js';
import { readSubscription } from '../operators/subscription.js';
import { sharedRules } from '../rules.js';
import { isBundle } from './expected.js';
import type { OperatorResources } from './manifest.js';
import { type NamedOperator, WantedResources } from './matching.js';

export const OPERATOR_KINDS = [CSV, CLUSTER_EXTENSION];

const STEPS_PER_SUBSCRIPTION = 20;

export interface Job {
  readonly installations: readonly Installation[];
  readonly overrides: readonly Override[];
  /** Where the overrides are written. Then the installations are the versions of one operator. */
  readonly wanted?: OperatorResources;
}

export interface NamedOperators {
  readonly operators: readonly NamedOperator[];
  /** The OperatorResources that name some operator, even one that has errors. */
  readonly used: ReadonlySet<Manifest>;
  /** False when the selection found no usable operator, named or not. */
  readonly isAnyRead: boolean;
}

/** One bundle can be subscribed to in several namespaces, each with an OperatorResources of its own. */
function furtherInstallations(
  installations: readonly Installation[],
  wanted: WantedResources,
  input: Input,
): Installation[] {
  const subscribed = installations.filter((each) => isBundle(each) && each.namespace !== undefined);
  const installationOf = installationMaker(input);
  return subscribed.flatMap((bundle) => {
    const others = new Set(wanted.naming(bundle.manifest).map(({ namespace }) => namespace ?? bundle.namespace));
    others.delete(bundle.namespace);
    input.budget.charge(STEPS_PER_SUBSCRIPTION * others.size * input.known.ofKind(SUBSCRIPTION).length);
    return [...others].flatMap((namespace) => {
      const [found] = subscriptionFinder(input, namespace)(bundle.manifest).subscriptions;
      const subscription = found && found.namespace === namespace && readSubscription(found, quietly(input));
      return subscription ? [installationOf(bundle, subscription)] : [];
    });
  });
}

/** Reads the request's operators, and those of the site context that `alsoReads` picks. */
export function readNamedOperators(
  input: Input,
  selection: Selection,
  wanted: WantedResources,
  alsoReads: (namedBy: readonly Manifest[]) => boolean,
  read = readOperators,
): NamedOperators {
  const sent = new Set(input.manifests.ofKinds(OPERATOR_KINDS));
  const known = input.known.ofKinds(OPERATOR_KINDS);
  const named = new Set(known.filter((each) => wanted.naming(each).length > 0));
  const lent = [...named].filter((each) => !sent.has(each) && !isCopy(each) && alsoReads(wanted.naming(each)));
  const others = new Set(known.filter((each) => !named.has(each)));
  // The faults of an operator that nobody asked about must not stop the rest.
  const findings: FindingSink = {
    add(rule, observation) {
      const manifest = observation.at?.manifest;
      if (!manifest || !others.has(manifest) || rule === sharedRules['csv-not-found'])
        input.findings.add(rule, observation);
    },
    markChecked: (manifest) => !others.has(manifest) && input.findings.markChecked?.(manifest),
  };
  const manifests = selection.csv === undefined ? withContext(manifestSetOf(lent), input.manifests) : input.manifests;
  const installations = read({ ...input, manifests, findings }, selection);
  const further = selection.namespace === undefined ? furtherInstallations(installations, wanted, input) : [];
  const operators = wanted.operatorsAmong([...installations, ...further]);

  const readable = new Set(installations.map(({ manifest }) => manifest));
  const broken = [...sent, ...lent].filter((each) => !readable.has(each) && !isCopy(each));
  const used = new Set([
    ...operators.flatMap(({ namedBy }) => namedBy),
    ...broken.flatMap((each) => wanted.naming(each)),
  ]);
  return { operators, used, isAnyRead: installations.length > 0 };
}

/** With no overrides among the options, each operator that an OperatorResources names is a job of its own. */
export function readJobs(input: Input, options: OverrideOptions & Selection, read = readOperators): Job[] {
  const overrides = readOverrides(options, input);
  if (overrides.length > 0) return [{ installations: read(input, options), overrides }];
  if (input.known.ofKind(OPERATOR_RESOURCES).length === 0) refuseNoOverrides();

  const wanted = new WantedResources(input);
  const sent = new Set(input.manifests.ofKinds(OPERATOR_KINDS));
  const sentOnlyWorkloads = sent.size === 0 && input.manifests.ofKinds([DEPLOYMENT, POD]).length > 0;
  const alsoReads = (namedBy: readonly Manifest[]): boolean =>
    sentOnlyWorkloads || namedBy.some((each) => wanted.sent.has(each));
  const { operators, used, isAnyRead } = readNamedOperators(input, options, wanted, alsoReads, read);
  // A name that finds nothing usable has its own finding, which says more.
  if (used.size + wanted.sent.size === 0 && (isAnyRead || options.csv === undefined)) refuseNoOverrides();
  if (options.csv === undefined) wanted.reportUnused(used);
  if (operators.length === 0) {
    input.findings.add(sharedRules['csv-not-found'], {
      message: 'No OperatorResources names a usable CSV or ClusterExtension of the input.',
      hint: 'Compare spec.csv and metadata.namespace with the operator, and send its CSV with the request.',
    });
  }

  return operators.flatMap((operator) => {
    const own = operator.versions.filter(({ manifest }) => sent.has(manifest));
    const installations = own.length > 0 ? own : operator.versions;
    const resources = wanted.of(operator);
    return resources ? [{ installations, overrides: resources.overrides, wanted: resources }] : [];
  });
}
