import { addressFault, cidrFault, endpointAddressFault, parseAddress } from '../addresses.js';
import type { Json } from '../json.js';
import { dnsLabelFault, dnsSubdomainFault, labelKeyFault } from '../names.js';
import type { Update } from './changes.js';
import type { Fields } from './fields.js';
import { validateLabels } from './labels.js';
import { MAX_PORT, oneOf, protocolFault, requirePort } from './texts.js';

const MAX_AFFINITY_SECONDS = 86_400;
const HEADLESS = 'None';

const typeFault = oneOf('ClusterIP', 'NodePort', 'LoadBalancer', 'ExternalName');
const affinityFault = oneOf('ClientIP', 'None');
const familyFault = oneOf('IPv4', 'IPv6');
const familyPolicyFault = oneOf('SingleStack', 'PreferDualStack', 'RequireDualStack');
const trafficPolicyFault = oneOf('Cluster', 'Local');
const distributionFault = oneOf('PreferClose', 'PreferSameZone', 'PreferSameNode');

function typeOf(spec: Fields): string {
  return spec.text('type') || 'ClusterIP';
}

function clusterIpFault(text: string): string | undefined {
  return text !== HEADLESS && addressFault(text)
    ? 'must be an IP address, or "None" for a headless Service'
    : undefined;
}

function validatePorts(spec: Fields, mayHaveNodePorts: boolean): void {
  const ports = spec.items('ports');
  const [names, numbers, nodePorts] = [new Set<Json>(), new Set<Json>(), new Set<Json>()];
  for (const port of ports) {
    if (ports.length > 1 && !port.filled('name')) port.required('name', 'is required when there are several ports');
    port.unique('name', names, port.check('name', dnsLabelFault));
    const protocol = port.check('protocol', protocolFault) || 'TCP';
    const number = port.requireRange('port', 1, MAX_PORT);
    if (number) port.unique('port', numbers, `${protocol}/${number}`);
    if (port.filled('targetPort')) requirePort(port, 'targetPort');
    port.checkIfSet('appProtocol', labelKeyFault);
    if (!port.filled('nodePort')) continue;
    port.unique('nodePort', nodePorts, `${protocol}/${port.range('nodePort', 1, MAX_PORT)}`);
    if (!mayHaveNodePorts) port.forbidden('nodePort', 'needs the type to be NodePort or LoadBalancer');
  }
}

function validateClusterIps(spec: Fields): void {
  const first = spec.check('clusterIP', clusterIpFault);
  const listed = spec.checkEach('clusterIPs', clusterIpFault);
  const families = spec.checkEach('ipFamilies', familyFault);
  spec.uniqueItems('ipFamilies');
  spec.checkIfSet('ipFamilyPolicy', familyPolicyFault);
  if (listed.length > 0 && listed[0] !== first) spec.forbidden('clusterIPs', 'must start with clusterIP');
  const actual = (listed.length > 0 ? listed : [first]).map((ip) => typeof ip === 'string' && parseAddress(ip)?.family);
  if (actual.length > 2 || (actual.length === 2 && (actual[0] === actual[1] || listed.includes(HEADLESS)))) {
    spec.forbidden('clusterIPs', 'must be one address, or one of each IP family');
  }
  if (actual.some((family, index) => family && family !== (families[index] ?? family))) {
    spec.forbidden('ipFamilies', 'must be the families of clusterIPs, in their order');
  }
  // A headless Service with no selector is dual-stack by default.
  const fallback = first === HEADLESS && !spec.has('selector') ? 'RequireDualStack' : 'SingleStack';
  if ((spec.text('ipFamilyPolicy') || fallback) === 'SingleStack' && Math.max(listed.length, families.length) > 1) {
    spec.invalid('ipFamilyPolicy', 'must be PreferDualStack or RequireDualStack for two IP families');
  }
}

/** When the type changes, the server drops what the old type needed. */
function validateTypeFields(spec: Fields, type: string): void {
  if (type === 'ExternalName') {
    for (const key of ['clusterIP', 'clusterIPs', 'ipFamilies', 'ipFamilyPolicy']) {
      if (spec.filled(key)) spec.forbidden(key, 'must not be set when the type is ExternalName');
    }
  }
  const isExternal =
    type === 'LoadBalancer' || type === 'NodePort' || (type === 'ClusterIP' && spec.filled('externalIPs'));
  if (!isExternal && spec.filled('externalTrafficPolicy')) {
    spec.forbidden('externalTrafficPolicy', 'needs the type to be NodePort or LoadBalancer, or externalIPs');
  }
  const isLocalBalancer = type === 'LoadBalancer' && spec.text('externalTrafficPolicy') === 'Local';
  if (!isLocalBalancer && spec.filled('healthCheckNodePort')) {
    spec.forbidden('healthCheckNodePort', 'needs a LoadBalancer whose externalTrafficPolicy is Local');
  }
  if (type === 'LoadBalancer') return;
  for (const key of ['allocateLoadBalancerNodePorts', 'loadBalancerClass']) {
    if (spec.has(key)) spec.forbidden(key, 'needs the type to be LoadBalancer');
  }
}

export function validateService(service: Fields, _isNew: boolean, old?: Fields): void {
  const spec = service.struct('spec');
  const type = spec.check('type', typeFault) || 'ClusterIP';
  const changesType = old !== undefined && typeOf(old.struct('spec')) !== type;
  if (!changesType) validateTypeFields(spec, type);
  const isHeadless = spec.text('clusterIP') === HEADLESS;
  if (type === 'ExternalName') {
    spec.require('externalName', (name) => dnsSubdomainFault(name.replace(/\.$/, '')));
  } else {
    if (!isHeadless) spec.requireList('ports');
    else if (type !== 'ClusterIP') spec.invalid('clusterIP', 'can only be "None" when the type is ClusterIP');
    validateClusterIps(spec);
    spec.checkIfSet('internalTrafficPolicy', trafficPolicyFault);
  }
  validatePorts(spec, type !== 'ClusterIP' || changesType);
  validateLabels(spec.child('selector'));
  if (spec.check('sessionAffinity', affinityFault) === 'ClientIP') {
    spec.child('sessionAffinityConfig')?.child('clientIP')?.range('timeoutSeconds', 1, MAX_AFFINITY_SECONDS);
  }
  spec.checkEach('externalIPs', endpointAddressFault);
  if (
    spec.checkEach('loadBalancerSourceRanges', (text) => cidrFault(text.trim())).length > 0 &&
    type !== 'LoadBalancer'
  ) {
    spec.forbidden('loadBalancerSourceRanges', 'needs the type to be LoadBalancer');
  }
  spec.check('externalTrafficPolicy', trafficPolicyFault);
  spec.range('healthCheckNodePort', 0, MAX_PORT);
  spec.checkIfSet('loadBalancerClass', labelKeyFault);
  spec.checkIfSet('trafficDistribution', distributionFault);
}

/** What the server has allocated stays when an update leaves it out. */
export function validateServiceUpdate(update: Update): void {
  const spec = update.at('spec');
  const { now, old } = spec;
  if (typeOf(now) === 'ExternalName' || typeOf(old) === 'ExternalName') return;
  const [address, oldAddress] = [now.text('clusterIP'), old.text('clusterIP')];
  // An old version with no address got one from the server, so it was not headless.
  if (address !== '' && (oldAddress === '' ? address === HEADLESS : address !== oldAddress)) now.immutable('clusterIP');
  const [family, oldFamily] = [now.list('ipFamilies')[0], old.list('ipFamilies')[0]];
  if (family && oldFamily && family !== oldFamily && oldAddress !== HEADLESS) now.immutable(['ipFamilies', 0]);
  if (typeOf(now) !== 'LoadBalancer' || typeOf(old) !== 'LoadBalancer') return;
  spec.keep('loadBalancerClass');
  if (now.filled('healthCheckNodePort')) spec.keepOnceSet('healthCheckNodePort');
}
