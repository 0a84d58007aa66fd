// Ingresses and their classes.

import { parseAddress } from '../addresses.js';
import { dns1035LabelFault, dnsLabelFault, dnsSubdomainFault } from '../names.js';
import type { Fields } from './fields.js';
import { atMost, domainPathFault, MAX_PORT, oneOf, portNameFault, segmentFault, wildcardHostFault } from './texts.js';

const CLASS_ANNOTATION = 'kubernetes.io/ingress.class';
const BACKENDS = ['service', 'resource'];

const pathTypeFault = oneOf('Exact', 'Prefix', 'ImplementationSpecific');
const scopeFault = oneOf('Cluster', 'Namespace');
const controllerFault = atMost(250, domainPathFault);

function validateReference(reference: Fields | undefined): void {
  reference?.checkIfSet('apiGroup', dnsSubdomainFault);
  reference?.require('kind', segmentFault);
  reference?.require('name', segmentFault);
}

function validateBackend(backend: Fields): void {
  backend.exactlyOne(BACKENDS);
  validateReference(backend.child('resource'));
  const service = backend.child('service');
  if (!service) return;
  service.require('name', dns1035LabelFault);
  const port = service.struct('port');
  if (port.filled('name') === port.filled('number')) port.required([], 'needs either a name or a number');
  port.check('name', portNameFault);
  if (port.filled('number')) port.range('number', 1, MAX_PORT);
}

function hostFault(text: string): string | undefined {
  return parseAddress(text) ? 'must be a host name, not an IP address' : wildcardHostFault(text);
}

function absolutePathFault(text: string): string | undefined {
  return text.startsWith('/') ? undefined : 'must start with "/"';
}

function plainPathFault(text: string): string | undefined {
  const isPlain = !/\/\/|\/\.\.?(\/|$)|%2[fF]/.test(text);
  return absolutePathFault(text) ?? (isPlain ? undefined : 'must not have "//", "%2F", or "." or ".." as a part');
}

function validateRule(rule: Fields): void {
  rule.check('host', hostFault);
  const http = rule.child('http');
  if (!http) return;
  http.requireList('paths');
  for (const path of http.items('paths')) {
    const type = path.require('pathType', pathTypeFault);
    if (type === 'Exact' || type === 'Prefix') path.require('path', plainPathFault);
    else path.check('path', absolutePathFault);
    validateBackend(path.struct('backend'));
  }
}

export function validateIngress(ingress: Fields, isNew: boolean): void {
  const spec = ingress.struct('spec');
  if (!spec.filled('rules') && !spec.has('defaultBackend')) spec.required([], 'needs rules or a defaultBackend');
  const backend = spec.child('defaultBackend');
  if (backend) validateBackend(backend);
  for (const rule of spec.items('rules')) validateRule(rule);
  for (const tls of spec.items('tls')) {
    tls.checkEach('hosts', wildcardHostFault);
    tls.check('secretName', dnsSubdomainFault);
  }
  spec.checkIfSet('ingressClassName', dnsSubdomainFault);
  const annotations = ingress.struct('metadata').struct('annotations');
  const hasBoth = annotations.has(CLASS_ANNOTATION) && spec.has('ingressClassName');
  if (isNew && hasBoth && annotations.text(CLASS_ANNOTATION) !== spec.text('ingressClassName')) {
    annotations.invalid(CLASS_ANNOTATION, 'must be the same as spec.ingressClassName');
  }
}

export function validateIngressClass(ingressClass: Fields): void {
  const spec = ingressClass.struct('spec');
  spec.require('controller', controllerFault);
  const parameters = spec.child('parameters');
  if (!parameters) return;
  validateReference(parameters);
  parameters.checkIfSet('scope', scopeFault);
  if (parameters.text('scope') === 'Namespace') parameters.require('namespace', dnsLabelFault);
  else if (parameters.has('namespace')) parameters.forbidden('namespace', 'needs the scope to be Namespace');
}
