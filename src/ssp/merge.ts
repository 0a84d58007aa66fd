import { z } from 'zod';
import { chartsOption, contextManifestOption, manifestsOption, namedValuesOption } from '../core/file-options.js';
import { didYouMean } from '../core/nearest.js';
import { defineOperation, type Input, type RequestState } from '../core/operation.js';
import { listOf, quote } from '../core/words.js';
import { parsePointer } from '../kube/pointer.js';
import { reportUnusedCharts } from './charts/index.js';
import { reportCycles } from './cycles.js';
import { PATCH, SERVICE_KINDS, serviceNameOf } from './layer.js';
import { mergeResultOf } from './merge-result.js';
import { viewMerged } from './merge-view.js';
import { sspRules } from './rules.js';
import { mergeResultSchema } from './schemas.js';
import { Services } from './service.js';

export const chartOptions = {
  charts: chartsOption,
  chartDefaults: namedValuesOption("For each service, its chart's `values.yaml` alone."),
  // The generator of the OpenAPI document would list only the first value.
  helm: z
    .literal([3, 4])
    .meta({ enum: [3, 4] })
    .optional()
    .describe('The major version of Helm: 4 by default.'),
};

const pathSchema = z
  .string()
  .max(1024)
  .refine((path) => !path.startsWith('/') || parsePointer(path), 'must write "~" as "~0", since it is a JSON Pointer');

export function reportNameNotFound(what: string, name: string, names: readonly string[], state: RequestState): void {
  const others = names.length > 0 ? `Choose among ${listOf(names, 'or')}.` : undefined;
  state.findings.add(sspRules['ssp-name-not-found'], {
    message: `There is no ${what} ${quote(name)} in the input.`,
    hint: didYouMean(name, names, state.budget) ?? others,
  });
}

/** A patch of the site context that is left out touches its service. */
function servicesOfPatches(wanted: ReadonlySet<string>, service: string | undefined, input: Input): string[] {
  const patches = input.known
    .latest(PATCH)
    .filter((patch) => service === undefined || serviceNameOf(patch) === service);
  const names = patches.map(({ name }) => name);
  const existing = new Set(names);
  const what = service === undefined ? 'patch' : `patch for ${quote(service)} called`;
  for (const name of wanted) {
    if (!existing.has(name)) reportNameNotFound(what, name, names, input);
  }
  return patches.filter(({ name }) => wanted.has(name)).map(serviceNameOf);
}

function selectServices(
  service: string | undefined,
  without: ReadonlySet<string> | undefined,
  services: Services,
  input: Input,
): string[] {
  if (service !== undefined && !services.has(service)) {
    reportNameNotFound('service', service, services.allNames(), input);
    return [];
  }
  const rolledBack = without ? servicesOfPatches(without, service, input) : [];
  return service === undefined ? [...new Set([...services.touchedNames(), ...rolledBack])] : [service];
}

export const sspMerge = defineOperation({
  id: 'sspMerge',
  path: '/v1/ssp/merge',
  summary: 'The values that Helm receives for a Shturval service',
  description:
    'Lays ShturvalServicePatches over their ShturvalServiceConfig, and tells where each value comes from, what it ' +
    'overrides, and which patches conflict. `format=text` reads like `git blame`; `format=raw` is a file for `helm -f`.',
  options: z.object({
    service: z.string().optional().describe('Only this service. With a site context, the body may then be empty.'),
    path: pathSchema
      .optional()
      .describe('A JSON Pointer or a dotted path. Narrows `provenance` and `conflicts`, and adds `winningOrder`.'),
    without: z.array(z.string()).optional().describe('Patches to leave out, to preview a rollback. Adds `changes`.'),
    previous: manifestsOption('The manifests as they were. Adds `changes`, and the rules on edits.'),
    manifest: contextManifestOption,
    ...chartOptions,
  }),
  result: mergeResultSchema,
  example: { files: ['ssp/ingress.yaml', 'ssp/patches.yaml'] },
  needs: SERVICE_KINDS,
  selector: 'service',
  masksByDefault: true,
  *run(input, { service, path, without, helm = 4 }) {
    const settings = { path, without: without && new Set(without), helm };
    const services = new Services(input);
    reportUnusedCharts(services, input);
    reportCycles(input);
    for (const name of selectServices(service, settings.without, services, input)) {
      const result = mergeResultOf(name, services, settings, input);
      if (result) yield result;
    }
  },
  view: viewMerged,
  raw: ({ values }) => ({ format: 'yaml', value: values }),
});
