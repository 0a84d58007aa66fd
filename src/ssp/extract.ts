import { z } from 'zod';
import { manifestsOption } from '../core/file-options.js';
import type { Manifest } from '../core/manifest.js';
import { defineOperation, type Input } from '../core/operation.js';
import { Problem } from '../core/problem.js';
import type { Block } from '../core/view.js';
import { quote } from '../core/words.js';
import { dnsSubdomainFault } from '../kube/names.js';
import { textSchema, toYamlStream } from '../manifests/index.js';
import { extractResultOf, patchName } from './edits.js';
import { CONFIG, orderAbove, PATCH, patchOrderOf, SYSTEM_ORDER } from './layer.js';
import { reportNameNotFound } from './merge.js';
import { MASKED_NOTICE } from './merge-view.js';
import { sspRules } from './rules.js';
import { type ExtractResult, extractResultSchema } from './schemas.js';
import { Services } from './service.js';

/** Applying a patch under a name that is in use would replace the other patch. */
function nameGiver(wanted: string | undefined, { known, findings, budget }: Input): (config: Manifest) => string {
  const taken = new Set(known.latest(PATCH).map(({ name }) => name));
  return (config) => {
    const stem = patchName(config.name, 'edits');
    let name = wanted ?? stem;
    for (let number = 2; wanted === undefined && taken.has(name); number += 1) {
      budget.charge(1);
      name = `${stem}-${number}`;
    }
    if (taken.has(name)) {
      const message = `The patch for ${quote(config.name)} cannot be called ${quote(name)}: another patch has that name.`;
      findings.add(sspRules['ssp-name-taken'], { message, at: config.root.at('metadata', 'name') });
    }
    taken.add(name);
    return name;
  };
}

function editedServices(service: string | undefined, input: Input): string[] {
  const names = input.manifests.latest(CONFIG).map(({ name }) => name);
  if (names.length === 0) {
    throw new Problem('nothing-to-do', 'This route needs the edited ShturvalServiceConfig, and only previous has one.');
  }
  if (service === undefined) return names;
  if (names.includes(service)) return [service];
  reportNameNotFound('service config', service, names, input);
  return [];
}

function viewExtracted({ service, manifests, redacted }: ExtractResult): Block[] {
  const heading: Block = { type: 'heading', title: 'Service', subject: service };
  if (manifests.length === 0) return [heading, { type: 'sentence', text: 'There is no edit that a patch could hold.' }];
  return [
    heading,
    { type: 'sentence', text: 'Apply this patch, then restore the shipped config.' },
    { type: 'code', language: 'yaml', text: toYamlStream(manifests) },
    ...(redacted ? [MASKED_NOTICE] : []),
  ];
}

export const sspExtract = defineOperation({
  id: 'sspExtract',
  path: '/v1/ssp/extract',
  summary: 'Move direct edits of a Shturval service config into a patch',
  description:
    'Takes the edited ShturvalServiceConfig with its patches, and in `previous` the config as it was shipped. Gives ' +
    'the smallest ShturvalServicePatch that, over the shipped config, gives the edited values.',
  options: z.object({
    previous: manifestsOption('The ShturvalServiceConfig as it was shipped. Required.'),
    service: z.string().optional().describe('Only this service.'),
    name: textSchema(dnsSubdomainFault).optional().describe('The name of the patch: `<service>-edits` by default.'),
    patchOrder: z.int().optional().describe('By default above 10000, and above every patch in the input.'),
  }),
  result: extractResultSchema,
  example: { files: ['ssp/ingress-edited.yaml'], previous: ['ssp/ingress.yaml'] },
  needs: [CONFIG],
  uses: [PATCH],
  *run(input, { service, name, patchOrder }) {
    if (!input.previous) {
      throw new Problem('invalid-option', 'The option previous is required: the ShturvalServiceConfig as shipped.');
    }
    const services = new Services(input);
    const settings = {
      patchOrder: patchOrder ?? orderAbove([SYSTEM_ORDER, ...input.known.latest(PATCH).map(patchOrderOf)]),
      claimName: nameGiver(name, input),
    };
    if (settings.patchOrder <= SYSTEM_ORDER && !services.hasSystemPatch) {
      const message = `With a patchOrder of ${settings.patchOrder}, a system patch in the cluster may override the edits.`;
      input.findings.add(sspRules['ssp-system-patches-unseen'], { message });
    }
    for (const each of editedServices(service, input)) {
      const result = services.has(each) && extractResultOf(services.open(each), settings, input);
      if (result) yield result;
    }
  },
  view: (results) => results.flatMap(viewExtracted),
  raw: ({ manifests }) => ({ format: 'yaml-stream', value: manifests }),
});
