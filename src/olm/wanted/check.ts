// OperatorResources and ClusterExtensions in a repository check, and the pods that ran out of memory.
import { discardFindings, type FindingSink } from '../../core/findings.js';
import { groupBy } from '../../core/grouping.js';
import type { Manifest } from '../../core/manifest.js';
import type { CheckedManifest, Input } from '../../core/operation.js';
import { resize } from '../../kube/resources/resize.js';
import { reportRefused, reportSuspicious, resourceRules } from '../../resources/findings.js';
import { wantedFor } from '../../resources/overrides.js';
import { Causes } from '../drift/causes.js';
import { type Link, Links } from '../drift/links.js';
import { csvWorkloads, readWorkloads, reportOomKills } from '../drift/workloads.js';
import { readOperators } from '../extensions/operators.js';
import { isExtension, readExtensionConfig } from '../extensions/read.js';
import { CLUSTER_EXTENSION, DEPLOYMENT, OPERATOR_RESOURCES, POD, SUBSCRIPTION } from '../kinds.js';
import { isFromCluster } from '../operators/csv.js';
import { type Installation, withResources } from '../operators/installations.js';
import { withPoliciesApplied } from '../simulate/admit.js';
import { POLICY_KINDS } from '../simulate/policies.js';
import { holdTo } from './holding.js';
import { OPERATOR_KINDS, readNamedOperators } from './jobs.js';
import type { OperatorResources } from './manifest.js';
import { WantedResources } from './matching.js';

const HELD_KINDS = [OPERATOR_RESOURCES, ...OPERATOR_KINDS, SUBSCRIPTION, DEPLOYMENT, POD];

/** These engines act on a bundle by means that the repository does not hold. */
const ACT_LATER: readonly OperatorResources['engine'][] = ['webhook', 'cronjob', 'runbook'];

/** A bundle as the cluster would store it. Its values are compared only when they are known. */
interface Version {
  readonly installation: Installation;
  readonly isCompared: boolean;
}

function isBundle({ manifest }: Installation): boolean {
  return !isExtension(manifest) && !isFromCluster(manifest);
}

function asStored(version: Installation, { engine, overrides }: OperatorResources, input: Input): Version {
  if (!isBundle(version)) return { installation: version, isCompared: true };
  if (ACT_LATER.includes(engine)) {
    const installation = withResources(version, (container) => {
      const asked = wantedFor(container, overrides, input.budget);
      return asked ? resize(container.declared, asked).resources : container.declared;
    });
    return { installation, isCompared: false };
  }
  const admitted = withPoliciesApplied(version, input);
  return { installation: admitted ?? version, isCompared: admitted !== undefined };
}

/** What a request asks about: its own manifests, and those of the site context whose fate it changes. */
class Changes {
  private readonly sent: ReadonlySet<Manifest>;
  private readonly hasPolicies: boolean;

  constructor({ manifests, previous }: Input) {
    this.sent = new Set(manifests.ofKinds(HELD_KINDS));
    this.hasPolicies = [manifests, previous].some((set) => !!set?.ofKinds(POLICY_KINDS).length);
  }

  get isEmpty(): boolean {
    return this.sent.size === 0 && !this.hasPolicies;
  }

  has(manifest: Manifest | undefined): boolean {
    return manifest !== undefined && this.sent.has(manifest);
  }

  touches(version: Installation): boolean {
    return (
      this.has(version.manifest) || this.has(version.subscription?.manifest) || (this.hasPolicies && isBundle(version))
    );
  }
}

function* holdOperators(input: Input, quietly: Input): Generator<Manifest> {
  const changes = new Changes(input);
  if (changes.isEmpty || input.known.ofKind(OPERATOR_RESOURCES).length === 0) return;
  const resources = new WantedResources(input);
  const { operators, used } = readNamedOperators(quietly, {}, resources, () => true);
  resources.reportUnused(used);

  const { deployments, pods } = new Links(
    input.known,
    operators.flatMap(({ versions }) => versions),
    input.budget,
  );
  const links = groupBy([...deployments, ...pods], ({ installation }) => [installation]);
  const causes = new Causes(input);
  // The domain's own check tells of refused blocks.
  const findings: FindingSink = {
    add: (rule, observation) =>
      rule !== resourceRules['csv-resources-refused'] && input.findings.add(rule, observation),
  };

  for (const operator of operators) {
    const isWantedAnew = operator.namedBy.some((each) => changes.has(each));
    const isAsked = (version: Installation): boolean => isWantedAnew || changes.touches(version);
    const runningOf = (version: Installation): Link[] =>
      (links.get(version) ?? []).filter(({ manifest }) => isWantedAnew || changes.has(manifest));
    const wanted =
      operator.versions.some((each) => isAsked(each) || runningOf(each).length > 0) && resources.of(operator);
    if (!wanted) continue;
    for (const version of operator.versions) {
      const { installation, isCompared } = asStored(version, wanted, input);
      const running = readWorkloads(
        runningOf(version).map((link) => ({ ...link, installation })),
        input,
      );
      const versions = isAsked(version) ? [installation] : [];
      const workloads = [...csvWorkloads(isCompared ? versions : []), ...running];
      holdTo(wanted, { versions, workloads, causes }, { budget: input.budget, findings });
      for (const { manifest } of running) yield manifest;
    }
  }
}

/** Most pods were never killed, so the operators are read only when one was. */
function checkPods(input: Input, quietly: Input): void {
  const killed = new Set(input.manifests.ofKind(POD).filter((pod) => reportOomKills(pod, quietly).length > 0));
  if (killed.size === 0) return;
  const operators = readOperators({ ...quietly, manifests: input.known }, {});
  for (const { manifest, installation } of new Links(input.known, operators, input.budget).pods) {
    if (installation && killed.has(manifest)) reportOomKills(manifest, input);
  }
}

function checkExtension(manifest: Manifest, input: Input): void {
  const { resources, config } = readExtensionConfig(manifest, input) ?? {};
  if (!resources || !config) return;
  reportRefused(resources, 'deploymentConfig', config.at('resources'), input);
  reportSuspicious(resources, config.at('resources'), input);
}

export function* checkWanted(input: Input): Generator<CheckedManifest> {
  const quietly = { ...input, findings: discardFindings };
  for (const manifest of input.manifests.ofKind(CLUSTER_EXTENSION)) checkExtension(manifest, input);
  checkPods(input, quietly);
  for (const manifest of holdOperators(input, quietly)) yield { manifest };
  for (const manifest of input.manifests.ofKinds([OPERATOR_RESOURCES, CLUSTER_EXTENSION])) yield { manifest };
}
