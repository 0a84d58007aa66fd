// Environment variables, and the downward API that they share with volumes.

import { notEvaluated } from '../../field-errors.js';
import { anyCaseKeyFault, dataKeyFault, dnsSubdomainFault, labelKeyFault } from '../../names.js';
import { formatQuantity, parseQuantity } from '../../quantity.js';
import type { Fault, Fields } from '../fields.js';
import { COMPUTE_RESOURCES } from '../resources.js';
import { oneOf } from '../texts.js';

const VALUE_SOURCES = ['fieldRef', 'resourceFieldRef', 'configMapKeyRef', 'secretKeyRef', 'fileKeyRef'];
const KEY_SOURCES = ['configMapKeyRef', 'secretKeyRef'];
const BULK_SOURCES = ['configMapRef', 'secretRef'];
const IDENTITY = ['metadata.name', 'metadata.namespace', 'metadata.uid'];
const CPU_DIVISORS = ['1m', '1'];
const BYTE_DIVISORS = ['1', ...'k M G T P E Ki Mi Gi Ti Pi Ei'.split(' ').map((unit) => `1${unit}`)];

const versionFault = oneOf('v1');

/** Besides `fields`, one label or annotation can be named, as in metadata.labels['app']. */
function fieldPathFault(...fields: string[]): Fault {
  const plainFault = oneOf(...fields);
  return (text) => {
    const [, map, key = ''] = /^metadata\.(labels|annotations)\['(.*)'\]$/s.exec(text) ?? [];
    // spec.host is an old name of spec.nodeName.
    if (!map) return plainFault(text === 'spec.host' ? 'spec.nodeName' : text);
    const fault = map === 'labels' ? labelKeyFault(key) : anyCaseKeyFault(key);
    return fault && `has a key that ${fault}`;
  };
}

const envFieldFault = fieldPathFault(
  ...IDENTITY,
  ...['spec.nodeName', 'spec.serviceAccountName', 'status.hostIP', 'status.hostIPs', 'status.podIP', 'status.podIPs'],
);
export const fileFieldFault = fieldPathFault(...IDENTITY, 'metadata.labels', 'metadata.annotations');

export function validateFieldRef(reference: Fields | undefined, pathFault: Fault): void {
  reference?.check('apiVersion', versionFault);
  reference?.require('fieldPath', pathFault);
}

function resourceFault(text: string): string | undefined {
  const [, name = ''] = /^(?:limits|requests)\.(.*)$/s.exec(text) ?? [];
  if (COMPUTE_RESOURCES.includes(name) || name.startsWith('hugepages-')) return undefined;
  return 'must be "limits." or "requests." and then cpu, memory, ephemeral-storage or hugepages-<size>';
}

export function validateResourceFieldRef(reference: Fields | undefined): void {
  if (!reference) return;
  const resource = reference.require('resource', resourceFault);
  const divisor = parseQuantity(reference.number('divisor') ?? reference.text('divisor'));
  if (!divisor?.nanos || resourceFault(resource)) return;
  const divisors = resource.endsWith('.cpu') ? CPU_DIVISORS : BYTE_DIVISORS;
  if (!divisors.includes(formatQuantity(divisor))) {
    reference.invalid('divisor', `must be one of ${divisors.join(', ')}`);
  }
}

function variableNameFault(text: string): string | undefined {
  return /^[ -<>-~]+$/.test(text) ? undefined : 'must consist of printable ASCII characters other than "="';
}

/** The server checks this name as it does a prefix, so it may end in "-". */
function sourceNameFault(text: string): string | undefined {
  return dnsSubdomainFault(text.length > 1 && text.endsWith('-') ? `${text.slice(0, -2)}a` : text);
}

function validateValueFrom(source: Fields): void {
  if (source.exactlyOne(VALUE_SOURCES) === 'fileKeyRef') {
    source.add(notEvaluated(source.path('fileKeyRef'), 'is refused unless the feature gate EnvFiles is on'));
  }
  validateFieldRef(source.child('fieldRef'), envFieldFault);
  validateResourceFieldRef(source.child('resourceFieldRef'));
  for (const key of KEY_SOURCES) {
    const reference = source.child(key);
    reference?.require('name', dnsSubdomainFault);
    reference?.require('key', dataKeyFault);
  }
}

export function validateEnv(container: Fields): void {
  for (const variable of container.items('env')) {
    variable.require('name', variableNameFault);
    const source = variable.child('valueFrom');
    if (!source) continue;
    if (variable.filled('value')) variable.forbidden('valueFrom', 'must not be set together with a value');
    validateValueFrom(source);
  }
  for (const source of container.items('envFrom')) {
    source.check('prefix', variableNameFault);
    const key = source.exactlyOne(BULK_SOURCES);
    if (key) source.child(key)?.require('name', sourceNameFault);
  }
}
