// OperatorResources in a repository check, and the pods that ran out of memory.
import { type FindingSink, quietly } from '../../core/findings.js';
import { groupBy } from '../../core/grouping.js';
import type { Manifest } from '../../core/manifest.js';
import type { CheckedManifest, Input, RequestState } from '../../core/operation.js';
import { quote } from '../../core/words.js';
import { resourceRules } from '../../resources/findings.js';
import { Causes } from '../drift/causes.js';
import { type Link, Links } from '../drift/links.js';
import { csvWorkloads, readWorkloads, reportOomKills } from '../drift/workloads.js';
import { readOperators } from '../extensions/operators.js';
import { isExtension } from '../extensions/read.js';
import { DEPLOYMENT, OPERATOR_RESOURCES, POD, SUBSCRIPTION } from '../kinds.js';
import { checkLimitRanges } from '../operators/findings.js';
import type { Installation } from '../operators/installations.js';
import { POLICY_KINDS } from '../simulate/policies.js';
import { simulationRules } from '../simulate/rules.js';
import { expectedOf, isBundle, isFixedLater } from './expected.js';
import { holdTo } from './holding.js';
import { OPERATOR_KINDS, readNamedOperators } from './jobs.js';
import type { OperatorResources } from './manifest.js';
import { WantedResources } from './matching.js';
import { wantedRules } from './rules.js';

const HELD_KINDS = [OPERATOR_RESOURCES, ...OPERATOR_KINDS, SUBSCRIPTION, DEPLOYMENT, POD];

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

/** The domain's own check tells of refused blocks. */
function withoutRefusals({ budget, findings }: Input): RequestState {
  const add: FindingSink['add'] = (rule, observation) =>
    rule !== resourceRules['csv-resources-refused'] && findings.add(rule, observation);
  return { budget, findings: { add } };
}

function reportNotHeld(version: Installation, { manifest }: OperatorResources, { findings }: Input): void {
  findings.add(simulationRules['policy-not-evaluated'], {
    message: `${version.manifest.name} was not held to ${quote(manifest.name)}, since it is not known what the policies make of it.`,
    hint: 'A policy fails on it, was not evaluated, or is named by a PolicyException. /v1/csv/simulate tells which.',
    at: manifest.fromContext ? version.manifest.root.at('metadata', 'name') : manifest.root.at('spec', 'csv'),
  });
}

/** A repository seldom holds an extension's Deployments, so their absence is no fault. */
function noteNothingRuns({ manifest }: Installation, wanted: OperatorResources, { findings }: Input): void {
  findings.add(wantedRules['operator-resources-unused'], {
    message: `No Deployment of ClusterExtension ${quote(manifest.name)} is in the input, so nothing was held to this.`,
    hint: 'Send its Deployments too, or check them with /v1/csv/drift.',
    at: wanted.manifest.root.at('spec', 'csv'),
  });
}

interface Question {
  readonly version: Installation;
  /** False when only some of its Deployments and Pods are asked about. */
  readonly isAsked: boolean;
  readonly links: readonly Link[];
}

/** Gives the Deployments and Pods that were judged. */
function holdVersion(question: Question, wanted: OperatorResources, causes: Causes, input: Input): Manifest[] {
  const { version, isAsked, links } = question;
  if (isExtension(version.manifest) && version.deployments.length === 0) {
    if (isAsked) noteNothingRuns(version, wanted, input);
    return [];
  }
  const expected = expectedOf(version, wanted, input);
  if (isAsked && !expected) reportNotHeld(version, wanted, input);
  if (isAsked && expected && isBundle(version)) checkLimitRanges(expected, input, version);

  const installation = expected ?? version;
  const running = readWorkloads(
    links.map((link) => ({ ...link, installation })),
    input,
  );
  const versions = isAsked ? [installation] : [];
  const compared = expected && !isFixedLater(version, wanted) ? versions : [];
  holdTo(wanted, { versions, workloads: [...csvWorkloads(compared), ...running], causes }, withoutRefusals(input));
  return running.map(({ manifest }) => manifest);
}

function* holdOperators(input: Input): Generator<Manifest> {
  const changes = new Changes(input);
  if (changes.isEmpty || input.known.ofKind(OPERATOR_RESOURCES).length === 0) return;
  const resources = new WantedResources(input);
  const { operators, used } = readNamedOperators(quietly(input), {}, resources, () => true);
  resources.reportUnused(used);

  const installations = operators.flatMap(({ versions }) => versions);
  const { deployments, pods } = new Links(input.known, installations, input.budget);
  const links = groupBy([...deployments, ...pods], ({ installation }) => [installation]);
  const causes = new Causes(input);
  for (const operator of operators) {
    const isWantedAnew = operator.namedBy.some((each) => changes.has(each));
    const questions = operator.versions
      .map((version) => ({
        version,
        isAsked: isWantedAnew || changes.touches(version),
        links: (links.get(version) ?? []).filter(({ manifest }) => isWantedAnew || changes.has(manifest)),
      }))
      .filter((question) => question.isAsked || question.links.length > 0);
    const wanted = questions.length > 0 && resources.of(operator);
    if (wanted) for (const question of questions) yield* holdVersion(question, wanted, causes, input);
  }
}

/** Most pods were never killed, so the operators are read only when one was. */
function checkPods(input: Input): void {
  const quiet = quietly(input);
  const killed = new Set(input.manifests.ofKind(POD).filter((pod) => reportOomKills(pod, quiet).length > 0));
  if (killed.size === 0) return;
  const operators = readOperators({ ...quiet, manifests: input.known }, {});
  for (const { manifest, installation } of new Links(input.known, operators, input.budget).allPods) {
    if (installation && killed.has(manifest)) reportOomKills(manifest, input);
  }
}

export function* checkWanted(input: Input): Generator<CheckedManifest> {
  checkPods(input);
  for (const manifest of holdOperators(input)) yield { manifest };
  for (const manifest of input.manifests.ofKind(OPERATOR_RESOURCES)) yield { manifest };
}
