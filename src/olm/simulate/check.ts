// In a repository check, the policies that it finds run on the CSVs that it finds.
import { quietly } from '../../core/findings.js';
import type { Manifest } from '../../core/manifest.js';
import type { Input } from '../../core/operation.js';
import { quote } from '../../core/words.js';
import { isSet } from '../../kyverno/match.js';
import { CSV, OPERATOR_RESOURCES } from '../kinds.js';
import { type Csv, isCopy, isFromCluster, readCsv } from '../operators/csv.js';
import { subscriptionFinder } from '../operators/matching.js';
import { readNamedOperators } from '../wanted/jobs.js';
import { WantedResources } from '../wanted/matching.js';
import { admit, asSent, hasMatched, type Step } from './admit.js';
import { copyChecker } from './copies.js';
import { DEPLOYMENT_HINT, reportIdle, reportRules } from './findings.js';
import { checkStored } from './patched-csv.js';
import { isAimedAt, matches, namespaceByPolicies } from './placement.js';
import {
  ANY_CSV,
  ANY_DEPLOYMENT,
  bindingsOf,
  mutatesKind,
  type Policy,
  policiesIn,
  readAnyPolicy,
} from './policies.js';
import { simulationRules } from './rules.js';

/** A CSV and the namespace that it is installed in, if anything tells. */
interface Placed extends Csv {
  readonly namespace: string | undefined;
}

/** By the OperatorResources that name them. */
function wantedNamespaces(input: Input): Map<Manifest, string | undefined> {
  if (input.known.ofKind(OPERATOR_RESOURCES).length === 0) return new Map();
  const { operators } = readNamedOperators(input, {}, new WantedResources(input), () => true);
  return new Map(operators.flatMap(({ versions }) => versions).map(({ manifest, namespace }) => [manifest, namespace]));
}

function readCsvs(input: Input): Placed[] {
  const findSubscriptions = subscriptionFinder(input, undefined);
  const wanted = wantedNamespaces(input);
  function namespaceOf(manifest: Manifest): string | undefined {
    if (isFromCluster(manifest)) return manifest.namespace;
    return wanted.get(manifest) ?? findSubscriptions(manifest).subscriptions[0]?.namespace;
  }
  return input.known.ofKind(CSV).flatMap((manifest) => {
    const csv = isCopy(manifest) ? undefined : readCsv(manifest, input);
    return csv ? [{ ...csv, namespace: namespaceOf(manifest) }] : [];
  });
}

/** A precondition outside the loops picks the operator, so a rule that stops there is for another one. */
function isForThisCsv({ run }: Step): boolean {
  return run.rules.some(({ outcome, at }) => outcome !== 'not-matched' && at?.path()[3] !== 'preconditions');
}

function runOn(
  csv: Placed,
  policies: readonly Policy[],
  input: Input,
  checkCopies: ReturnType<typeof copyChecker>,
): Manifest[] {
  const sent = asSent(csv.manifest, csv.namespace);
  const admitted = admit(policies, { operation: 'CREATE', resource: sent }, input.budget);
  // What the site context holds is judged only where the request touches it.
  const steps = admitted.steps.filter(
    ({ policy, run }) => hasMatched(run) && !(policy.manifest.fromContext && csv.manifest.fromContext),
  );
  for (const step of steps) {
    const rules = step.run.rules.filter(({ rule }) => isSet(rule.mutation));
    reportRules({ run: { ...step.run, rules } }, csv, input);
    if (isForThisCsv(step)) reportIdle(step, csv, input);
    checkCopies(step, { ...csv, copied: false });
  }
  if (steps.length > 0) checkStored(csv, sent, admitted, input);
  return steps.map(({ policy }) => policy.manifest);
}

function reportAimedAtDeployment(policy: Policy, csv: Placed, { findings }: Input): void {
  for (const { name, field } of csv.deployments) {
    const metadata = {
      name,
      namespace: csv.namespace ?? policy.namespace ?? '',
      labels: field.at('label').value ?? {},
    };
    if (!isAimedAt(policy, { ...ANY_DEPLOYMENT, metadata, spec: field.at('spec').value ?? {} })) continue;
    const message = `Policy ${quote(policy.manifest.name)} does not match ${csv.manifest.name}. It is aimed at the Deployment ${quote(name)}, and OLM owns that.`;
    findings.add(simulationRules['policy-no-match'], {
      message,
      hint: DEPLOYMENT_HINT,
      at: policy.manifest.root.at('spec'),
    });
  }
}

/** A repository holds policies for many things, so one that does not match a CSV is not worth a word. */
export function* checkPolicies(input: Input): Generator<{ manifest: Manifest }> {
  const { manifests, known, budget } = input;
  const hasSentCsvs = manifests.ofKind(CSV).length > 0;
  if (known.ofKind(CSV).length === 0 || !(hasSentCsvs || policiesIn(manifests).length > 0)) return;
  const forCsvs = policiesIn(known).filter((each) => mutatesKind(each, ANY_CSV, budget));
  const forDeployments = policiesIn(manifests).filter(
    (each) => mutatesKind(each, ANY_DEPLOYMENT, budget) && !mutatesKind(each, ANY_CSV, budget),
  );
  if (forCsvs.length + forDeployments.length === 0) return;

  const policies = forCsvs.map((each) => readAnyPolicy(each, each.fromContext ? quietly(input) : input));
  const csvs = readCsvs(quietly(input));
  const isOneOperator = new Set(csvs.map(({ operator }) => operator)).size === 1;
  const checkCopies = copyChecker(input);
  for (const csv of csvs) {
    const namespace = csv.namespace ?? namespaceByPolicies(csv.manifest, policies, isOneOperator ? matches : isAimedAt);
    for (const policy of runOn({ ...csv, namespace }, policies, input, checkCopies)) {
      for (const manifest of [policy, ...bindingsOf(policy, input)]) yield { manifest };
    }
  }
  for (const manifest of forDeployments) {
    const policy = readAnyPolicy(manifest, quietly(input));
    for (const csv of csvs) budget.optional(() => reportAimedAtDeployment(policy, csv, input));
  }
}
