import { z } from 'zod';
import { defineOperation, type Input, type RawProduct, type RequestState } from '../../core/operation.js';
import { Problem } from '../../core/problem.js';
import { quote } from '../../core/words.js';
import { isObject } from '../../kube/json.js';
import { applyPatch, type PatchOperation } from '../../kube/json-patch.js';
import { overrideOptions } from '../../resources/options.js';
import { cliOption } from '../commands.js';
import { extensionRules } from '../extensions/operators.js';
import { warnOfBrokenConfig } from '../install/deployments.js';
import { CLUSTER_EXTENSION, CSV, DEPLOYMENT, LIMIT_RANGE, OPERATOR_RESOURCES, POD, SUBSCRIPTION } from '../kinds.js';
import { reportOverride } from '../operators/findings.js';
import { readInstallations } from '../operators/installations.js';
import { noteSimplerSubscription, planResources } from '../operators/plan.js';
import { selectionOptions } from '../operators/selection.js';
import { readJobs } from '../wanted/jobs.js';
import { changedContainers, type PatchJob, patchResult } from './build.js';
import { patchedYaml } from './patched-yaml.js';
import { type PatchResult, patchResultSchema, patchRules, viewPatches } from './result.js';

const extraSchema = z.enum(['patchedManifest', 'patchedYaml']);
type Extra = z.infer<typeof extraSchema>;

function reportSubscriptionAndNamespace({ installation, plans }: PatchJob, state: RequestState): void {
  const { manifest, subscription, namespace } = installation;
  const hint = 'It would cancel the patch. Apply subscriptionPatch too, which the commands do.';
  if (subscription) reportOverride(subscription, installation, state, hint);
  warnOfBrokenConfig(installation, state);
  noteSimplerSubscription(installation, plans, state);
  if (namespace !== undefined) return;
  state.findings.add(patchRules['csv-namespace-omitted'], {
    message: `Nothing says where ${manifest.name} is installed, so the commands act on your current namespace.`,
    at: manifest.root.at('metadata', 'namespace'),
  });
}

function noteExtensions({ manifests, findings }: Input): void {
  for (const { name, root } of manifests.latest(CLUSTER_EXTENSION)) {
    const message = `ClusterExtension ${quote(name)} has no CSV, so it gets no patch.`;
    findings.add(extensionRules['extension-not-patched'], { message, at: root.at('metadata', 'name') });
  }
}

function extrasFor(job: PatchJob, { patch }: PatchResult, include: Extra[], state: RequestState): Partial<PatchResult> {
  if (include.length === 0) return {};
  const { manifest } = job.installation;
  const { document, fault } = applyPatch(manifest.value, patch as PatchOperation[], state.budget);
  if (!isObject(document)) throw new Error(`A patch does not fit its own CSV: ${fault}`);
  const edits = job.changed.flatMap((each) => each.edits);
  return {
    ...(include.includes('patchedManifest') && { patchedManifest: document }),
    ...(include.includes('patchedYaml') && { patchedYaml: patchedYaml(manifest, edits, document, state) }),
  };
}

/** A Subscription never reaches init containers, so it cannot cancel a patch that changes only those. */
function rawPatch({ patch, subscriptionPatch }: PatchResult): RawProduct {
  const edits = patch.filter(({ op }) => op !== 'test');
  const isOutOfReach = edits.length > 0 && edits.every(({ path }) => path.includes('/initContainers/'));
  if (subscriptionPatch.length > 0 && !isOutOfReach) {
    const reason = "The Subscription's spec.config.resources would cancel this patch, so it must not be applied alone.";
    throw new Problem('no-single-result', `${reason} Leave format=raw out to get both patches.`);
  }
  return { format: 'json', value: patch.length > 0 ? patch : null };
}

export const csvPatch = defineOperation({
  id: 'csvPatch',
  path: '/v1/csv/patch',
  summary: "Set the resources of one container in an operator's CSV",
  description:
    'Gives a JSON Patch for each ClusterServiceVersion, its undo, the commands that apply it, and what the operator ' +
    "reserves before and after. Send the Subscription too: its `spec.config.resources` would cancel the patch. A CSV's " +
    'patch is lost at the next upgrade, and `/v1/csv/policy` gives a fix that lasts.',
  options: z.object({
    ...overrideOptions,
    ...selectionOptions,
    cli: cliOption,
    include: z.array(extraSchema).optional().describe('Adds the patched CSV as an object, as text, or both.'),
  }),
  result: patchResultSchema,
  example: {
    files: ['olm/operator.yaml'],
    options: { overrides: [{ container: 'manager', requests: { cpu: '400m' } }] },
  },
  needs: [CSV, OPERATOR_RESOURCES],
  uses: [SUBSCRIPTION, LIMIT_RANGE, DEPLOYMENT, POD],
  selector: 'csv',
  *run(input, options) {
    const jobs = readJobs(input, options, readInstallations);
    noteExtensions(input);
    for (const { installation, overrides } of jobs.flatMap((job) =>
      job.installations.map((installation) => ({ ...job, installation })),
    )) {
      const plans = planResources(installation, overrides, input);
      if (!plans) continue;
      const job = { installation, overrides, plans, changed: changedContainers(plans), cli: options.cli };
      reportSubscriptionAndNamespace(job, input);
      const result = patchResult(job, input);
      yield { ...result, ...extrasFor(job, result, options.include ?? [], input) };
    }
  },
  view: viewPatches,
  raw: rawPatch,
});
