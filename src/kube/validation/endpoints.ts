// Endpoints and EndpointSlices, which people write for Services that have no selector.

import { endpointAddressFault, parseAddress } from '../addresses.js';
import type { Json } from '../json.js';
import { dnsLabelFault, dnsSubdomainFault, labelKeyFault, labelValueFault } from '../names.js';
import type { Fault, Fields } from './fields.js';
import { MAX_PORT, oneOf, protocolFault } from './texts.js';

const MAX_ENDPOINTS = 1000;
const MAX_ADDRESSES = 100;

const addressTypeFault = oneOf('IPv4', 'IPv6', 'FQDN');

function validatePort(port: Fields): void {
  port.check('name', dnsLabelFault);
  port.checkIfSet('appProtocol', labelKeyFault);
}

export function validateEndpoints(endpoints: Fields): void {
  for (const subset of endpoints.items('subsets')) {
    const addresses = [...subset.items('addresses'), ...subset.items('notReadyAddresses')];
    if (addresses.length === 0) subset.required([], 'needs addresses or notReadyAddresses');
    for (const address of addresses) {
      address.require('ip', endpointAddressFault);
      address.check('hostname', dnsLabelFault);
      address.checkIfSet('nodeName', dnsSubdomainFault);
    }
    const ports = subset.items('ports');
    for (const port of ports) {
      if (ports.length > 1 && !port.filled('name')) port.required('name', 'is required when there are several ports');
      port.requireRange('port', 1, MAX_PORT);
      port.check('protocol', protocolFault);
      validatePort(port);
    }
  }
}

function addressFaultOf(type: string): Fault {
  if (type === 'FQDN') {
    return (text) => dnsSubdomainFault(text.replace(/\.$/, '')) ?? (/\../.test(text) ? undefined : 'must have a dot');
  }
  return (text) =>
    endpointAddressFault(text) ?? (parseAddress(text)?.family === type ? undefined : 'must fit addressType');
}

export function validateEndpointSlice(slice: Fields): void {
  const fault = addressFaultOf(slice.require('addressType', addressTypeFault));
  const endpoints = slice.items('endpoints');
  if (endpoints.length > MAX_ENDPOINTS) slice.forbidden('endpoints', `must list at most ${MAX_ENDPOINTS} items`);
  for (const endpoint of endpoints) {
    if (endpoint.requireList('addresses', fault).length > MAX_ADDRESSES) {
      endpoint.forbidden('addresses', `must list at most ${MAX_ADDRESSES} items`);
    }
    endpoint.checkIfSet('hostname', dnsLabelFault);
    endpoint.checkIfSet('nodeName', dnsSubdomainFault);
    const hints = endpoint.struct('hints');
    for (const zone of hints.items('forZones')) zone.check('name', labelValueFault);
    for (const node of hints.items('forNodes')) node.require('name', dnsSubdomainFault);
  }
  const names = new Set<Json>();
  for (const port of slice.items('ports')) {
    port.unique('name', names, `/${port.text('name')}`);
    port.checkIfSet('protocol', protocolFault);
    validatePort(port);
  }
}
