import { z } from 'zod';
import { freeMapOption } from '../core/file-options.js';
import { defineOperation, type Input } from '../core/operation.js';
import { Problem } from '../core/problem.js';
import type { Block } from '../core/view.js';
import { dnsSubdomainFault } from '../kube/names.js';
import { textSchema, toYamlStream } from '../manifests/index.js';
import { reportUnusedCharts } from './charts/index.js';
import { SERVICE_KINDS } from './layer.js';
import { chartOptions, reportNameNotFound } from './merge.js';
import { changeBlocks } from './merge-view.js';
import { type SetResult, setResultSchema } from './schemas.js';
import { Services } from './service.js';
import { type Assignment, parseSet } from './set-option.js';
import { setResultOf } from './set-patch.js';
import { leavesOf } from './values.js';

function chooseService(wanted: string | undefined, services: Services, input: Input): string | undefined {
  const [only, other] = services.touchedNames();
  const name = wanted ?? (other === undefined ? only : undefined);
  if (name === undefined)
    throw new Problem('invalid-option', 'The option service is required, unless the input has only one.');
  if (services.has(name)) return name;
  reportNameNotFound('service', name, services.allNames(), input);
  return undefined;
}

function viewSet({ service, manifests, changes }: SetResult): Block[] {
  const heading: Block = { type: 'heading', title: 'Service', subject: service };
  if (manifests.length === 0)
    return [heading, { type: 'sentence', text: 'No patch is needed: no value would change.' }];
  return [heading, ...changeBlocks(changes), { type: 'code', language: 'yaml', text: toYamlStream(manifests) }];
}

export const sspSet = defineOperation({
  id: 'sspSet',
  path: '/v1/ssp/set',
  summary: 'The patch that gives a Shturval service some values',
  description:
    'Takes a ShturvalServiceConfig with its patches, and the values that you want. Gives the smallest ' +
    'ShturvalServicePatch that makes them win, and what it changes. `format=raw` is the patch.',
  options: z.object({
    service: z.string().optional().describe('The service. With a site context, the body may then be empty.'),
    set: z
      .union([z.string(), z.array(z.string())])
      .optional()
      .describe("Values as for Helm's `--set`: `a.b=1,c=x`. It may be repeated, and beats `values`."),
    values: freeMapOption('Values as a map.'),
    name: textSchema(dnsSubdomainFault)
      .optional()
      .describe('The name of the patch: `<service>-settings` by default. A patch of that name is updated.'),
    ...chartOptions,
  }),
  result: setResultSchema,
  example: {
    files: ['ssp/ingress.yaml', 'ssp/patches.yaml'],
    options: { service: 'ingress', set: 'controller.replicaCount=4' },
  },
  needs: SERVICE_KINDS,
  selector: 'service',
  masksByDefault: true,
  *run(input, { service, set = [], values = {}, name, helm = 4 }) {
    const fromSet = [set].flat().flatMap((text) => parseSet(text, input.budget));
    const assignments: Assignment[] = [...leavesOf(values, input.budget), ...fromSet];
    if (assignments.length === 0)
      throw new Problem('invalid-option', 'Say which values you want, with the option set or values.');
    const services = new Services(input);
    reportUnusedCharts(services, input);
    const chosen = chooseService(service, services, input);
    const result = chosen === undefined ? undefined : setResultOf(chosen, { assignments, name, helm }, services, input);
    if (result) yield result;
  },
  view: (results) => results.flatMap(viewSet),
  raw: ({ manifests }) => ({ format: 'yaml-stream', value: manifests }),
});
