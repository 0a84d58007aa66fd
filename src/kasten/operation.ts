import { z } from 'zod';
import { contextManifestOption } from '../core/file-options.js';
import { defineOperation } from '../core/operation.js';
import { quote } from '../core/words.js';
import { dnsLabelFault, dnsSubdomainFault, MAX_NAME_LENGTH } from '../kube/names.js';
import { textSchema } from '../manifests/index.js';
import { overrideOptions, readOverrides } from '../resources/options.js';
import {
  ACTION_POD_SPEC,
  areSpecsEnabled,
  BINDING,
  checkWorkerManifests,
  readWorkerSettings,
  reportDisabled,
  reportUnusedSpecs,
} from './action-pod-specs.js';
import { CHART_VERSION } from './components.js';
import { K10, readK10 } from './k10.js';
import { patchFor } from './patch.js';
import { kastenResultSchema, viewKasten } from './result.js';
import { blockOf, componentsOf, effectiveValues, settingOf } from './values.js';
import { workerPodsOf } from './workers.js';

function referenceFault(text: string): string | undefined {
  const slash = text.indexOf('/');
  return dnsSubdomainFault(text.slice(slash + 1)) ?? (slash < 0 ? undefined : dnsLabelFault(text.slice(0, slash)));
}

export const kastenResources = defineOperation({
  id: 'kastenResources',
  path: '/v1/kasten/resources',
  summary: "Show and set the resources of Kasten's own services",
  description:
    "Tells which values of a K10 reach each of Kasten's containers and its worker pods. With overrides, it gives a " +
    "JSON Patch for the K10. The defaults and the rules are those of one version of Kasten's chart, which the result names.",
  options: z.object({
    ...overrideOptions,
    podType: z.string().min(1).max(MAX_NAME_LENGTH).optional().describe('The type of worker pod to look at.'),
    namespace: textSchema(dnsLabelFault).optional().describe("The application's namespace, whose binding then counts."),
    actionPodSpec: textSchema(referenceFault)
      .optional()
      .describe('The ActionPodSpec that the backup policy names: `name` or `namespace/name`.'),
    manifest: contextManifestOption,
  }),
  result: kastenResultSchema,
  example: { files: ['kasten/k10.yaml', 'kasten/worker-pods.yaml'], options: { namespace: 'shop' } },
  needs: [K10],
  uses: [ACTION_POD_SPEC, BINDING],
  *run(input, options) {
    const overrides = readOverrides(options, input);
    checkWorkerManifests(input);
    const settings = readWorkerSettings(input);
    for (const manifest of input.manifests.ofKind(K10)) {
      const k10 = readK10(manifest, input);
      if (!k10) continue;
      if (!reportUnusedSpecs(manifest, input) && options.actionPodSpec && !areSpecsEnabled(manifest)) {
        reportDisabled(manifest, `ActionPodSpec ${quote(options.actionPodSpec)}`, k10.spec.at('workerPodCRDs'), input);
      }
      yield {
        resource: manifest.resource,
        chartVersion: CHART_VERSION,
        components: componentsOf(k10.spec.value).map((each) => {
          const values = effectiveValues(each, k10.spec.value, manifest);
          const { workload, container } = each;
          return { workload, container, ...settingOf(each, k10.spec.value, values), effective: blockOf(values) };
        }),
        workerPods: workerPodsOf(k10, options, settings, input),
        ...patchFor(k10, overrides, input),
      };
    }
  },
  view: (results) => results.flatMap(viewKasten),
  raw: ({ patch }) => ({ format: 'json', value: patch.length > 0 ? patch : null }),
});
