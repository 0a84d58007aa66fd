// What a mutating admission webhook does with an object: the same as `/v1/csv/patch`, by the OperatorResources.
import type { FindingSink } from '../../core/findings.js';
import type { Manifest } from '../../core/manifest.js';
import type { Input, Mutation } from '../../core/operation.js';
import type { Finding } from '../../core/wire.js';
import type { PatchOperation } from '../../kube/json-patch.js';
import { operationOf } from '../../kube/resources/edits.js';
import { isOfKind, manifestSetOf, withContext } from '../../manifests/index.js';
import { matchesContainer, type Override } from '../../resources/overrides.js';
import { driftRules } from '../drift/compare.js';
import { namesOf } from '../extensions/operators.js';
import { extensionNameOf, readDeployment } from '../extensions/read.js';
import { CLUSTER_EXTENSION, CSV, DEPLOYMENT, OPERATOR_RESOURCES } from '../kinds.js';
import { isCopy, readCsv } from '../operators/csv.js';
import { type Installation, installationMaker } from '../operators/installations.js';
import { limitRangeFinder } from '../operators/limit-ranges.js';
import { subscriptionFinder } from '../operators/matching.js';
import { planResources, reportUnmatchedOverrides } from '../operators/plan.js';
import { mayShareNamespace } from '../operators/pods.js';
import { readSubscription } from '../operators/subscription.js';
import { changedContainers } from '../patch/build.js';
import { simulationRules } from '../simulate/rules.js';
import { WantedResources } from './matching.js';

function readSentCsv(manifest: Manifest, input: Input): Installation | undefined {
  const csv = readCsv(manifest, input);
  // A CSV that is being created has no uid yet, so it looks like a bundle, which any namespace's Subscription fits.
  const { subscriptions } = subscriptionFinder(input, manifest.namespace)(manifest);
  const own = subscriptions.find(({ namespace }) => mayShareNamespace(namespace, manifest.namespace));
  return csv && installationMaker(input, manifest.namespace)(csv, own && readSubscription(own, input));
}

function readSentDeployment(manifest: Manifest, operator: string, input: Input): Installation | undefined {
  const deployment = readDeployment(manifest, 0, input);
  if (!deployment) return undefined;
  const { namespace } = manifest;
  const place = { namespace, limitRanges: limitRangeFinder(input)(namespace), copied: false, unready: [] };
  return {
    manifest,
    operator,
    deployments: [deployment],
    containers: deployment.containers,
    subscription: undefined,
    ...place,
  };
}

/** An extension's other Deployments come in requests of their own, so only the context can show that a container is gone. */
function overridesOfDeployment(overrides: readonly Override[], sent: Installation, input: Input): Override[] {
  const { manifest, operator, namespace, containers } = sent;
  const deployments = input.known
    .latest(DEPLOYMENT)
    .filter((each) => extensionNameOf(each) === operator && each.namespace === namespace);
  const all = deployments.flatMap((each) => readDeployment(each, 0, input)?.containers ?? []);
  reportUnmatchedOverrides(overrides, all, { name: operator, at: manifest.root }, input);
  return overrides.filter((override) => containers.some((each) => matchesContainer(override, each, input.budget)));
}

function patchFor(object: Manifest, input: Input): PatchOperation[] {
  const extension = isOfKind(object, DEPLOYMENT) ? extensionNameOf(object) : undefined;
  if (extension === undefined && (!isOfKind(object, CSV) || isCopy(object))) return [];
  const resources = new WantedResources(input);
  const known = input.known.latest(CLUSTER_EXTENSION).find(({ name }) => name === extension);
  const names = extension === undefined ? namesOf(object) : known ? namesOf(known) : [extension];
  const namedBy = resources.withNames(names, object.namespace);
  if (namedBy.length === 0) return [];

  const sent = extension === undefined ? readSentCsv(object, input) : readSentDeployment(object, extension, input);
  const wanted = sent && resources.of({ versions: [sent], namedBy });
  if (!sent || !wanted) return [];
  const overrides = extension === undefined ? wanted.overrides : overridesOfDeployment(wanted.overrides, sent, input);
  return changedContainers(planResources(sent, overrides, input) ?? []).flatMap(({ edits }) => edits.map(operationOf));
}

/**
 * The JSON Patch that the OperatorResources among `scope.known` give for a CSV, or for a Deployment of a ClusterExtension.
 * Applied twice, it changes nothing more. Any other object gets no patch. Whatever is wrong becomes a warning, and a
 * CSV that lacks a named container stays unchanged. `object` must name the namespace that it goes to.
 */
export function mutationFor(object: Manifest, scope: Omit<Input, 'manifests' | 'findings'>): Mutation {
  const warnings = new Set<string>();
  const findings: FindingSink = { add: (rule, { message }) => rule.severity !== 'note' && warnings.add(message) };
  const manifests = manifestSetOf([object]);
  const input = { ...scope, manifests, known: withContext(scope.known, manifests), findings };
  return { patch: patchFor(object, input), warnings: [...warnings] };
}

/** A new version must get in, whatever is wanted of it or a policy does to it, or the operator could not be upgraded. */
export function onlyWarns({ rule, resource }: Finding, object: Manifest): boolean {
  const isAboutWanted = resource?.kind === OPERATOR_RESOURCES.kind || rule === 'csv-container-not-found';
  return isAboutWanted || rule in driftRules || rule in simulationRules || (isOfKind(object, CSV) && isCopy(object));
}
