// Shell commands that the patch and the lasting fixes share.

import { z } from 'zod';
import { type Json, mapAt } from '../kube/json.js';
import type { PatchOperation } from '../kube/json-patch.js';
import { labelKeyFault, labelValueFault } from '../kube/names.js';
import type { Deployment } from './operators/csv.js';

export const cliOption = z.enum(['oc', 'kubectl']).default('oc').describe('The program that commands call.');
export type Cli = z.output<typeof cliOption>;

/** One word for a POSIX shell, whatever the text holds. */
export function shellWord(text: string): string {
  return /^[\w@%+:,./-][\w@%+=:,./-]*$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

export function shellLine(words: readonly string[]): string {
  return words.map(shellWord).join(' ');
}

export interface Destination {
  readonly cli: Cli;
  /** Without one, commands act on the current namespace. */
  readonly namespace: string | undefined;
}

/** In full, since other projects have a kind Subscription too. */
export const CSV_RESOURCE = 'clusterserviceversions.operators.coreos.com';
export const SUBSCRIPTION_RESOURCE = 'subscriptions.operators.coreos.com';

export const REMOVE_OVERRIDE: PatchOperation = { op: 'remove', path: '/spec/config/resources' };

const POD_COLUMNS = [
  'POD:.metadata.name',
  'CONTAINERS:.spec.containers[*].name',
  'RESOURCES:.spec.containers[*].resources',
];
const INIT_COLUMNS = ['INIT:.spec.initContainers[*].name', 'INIT-RESOURCES:.spec.initContainers[*].resources'];

export function cliCommand({ cli, namespace }: Destination, words: readonly string[]): string {
  return shellLine([cli, ...(namespace === undefined ? [] : ['-n', namespace]), ...words]);
}

export function patchCommand(to: Destination, type: string, name: string, patch: readonly PatchOperation[]): string {
  return cliCommand(to, ['patch', type, name, '--type=json', '-p', JSON.stringify(patch)]);
}

/** OLM passes no change on while it waits for a pod. It makes a missing Deployment anew at once, with the change. */
export function recreateCommand(to: Destination, deployments: readonly Deployment[]): string {
  return cliCommand(to, [
    'delete',
    'deployment',
    ...new Set(deployments.map(({ name }) => name)),
    '--ignore-not-found',
  ]);
}

function isLabel([key, value]: [string, Json]): boolean {
  return typeof value === 'string' && labelKeyFault(key) === undefined && labelValueFault(value) === undefined;
}

/** Shows the resources of a deployment's pods. Labels that Kubernetes would refuse stay out of the selector. */
export function podCheckCommand(to: Destination, { field, containers }: Deployment): string {
  const labels = Object.entries(mapAt(field.value, 'spec', 'selector', 'matchLabels')).filter(isLabel);
  const selector = labels.length === 0 ? [] : ['-l', labels.map((label) => label.join('=')).join(',')];
  const columns = containers.some(({ init }) => init) ? [...POD_COLUMNS, ...INIT_COLUMNS] : POD_COLUMNS;
  return cliCommand(to, ['get', 'pods', ...selector, '-o', `custom-columns=${columns.join(',')}`]);
}
