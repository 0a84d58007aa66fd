import { addressFault, cidrFault, endpointAddressFault, parseAddress } from '../addresses.js';
import { notEvaluated } from '../field-errors.js';
import { equalJson, type Json } from '../json.js';
import { dnsLabelFault, dnsSubdomainFault, labelKeyFault } from '../names.js';
import type { Update } from './changes.js';
import type { Fields } from './fields.js';
import { validateLabels } from './labels.js';
import { MAX_PORT, oneOf, protocolFault, requirePort } from './texts.js';

const MAX_AFFINITY_SECONDS = 86_400;
const RANGES_ANNOTATION = 'service.beta.kubernetes.io/load-balancer-source-ranges';
const TOPOLOGY_MODE = 'service.kubernetes.io/topology-mode';
const TOPOLOGY_HINTS = 'service.kubernetes.io/topology-aware-hints';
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

function checkNodePort(owner: Fields, key: string): number {
  const port = owner.range(key, 1, MAX_PORT) ?? 0;
  if (port > 0 && port <= MAX_PORT && (port < 30_000 || port > 32_767)) {
    owner.add(notEvaluated(owner.path(key), 'is refused unless the cluster allows more than the usual 30000 to 32767'));
  }
  return port;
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
    port.unique('nodePort', nodePorts, `${protocol}/${checkNodePort(port, 'nodePort')}`);
    if (!mayHaveNodePorts) port.forbidden('nodePort', 'needs the type to be NodePort or LoadBalancer');
  }
}

/** What an update leaves out is taken from `before`. */
function validateClusterIps(spec: Fields, before: Fields | undefined): void {
  const first = spec.check('clusterIP', clusterIpFault) || (before?.text('clusterIP') ?? '');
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
  // An update that goes back to a single stack may still list both.
  const wasDual = before?.text('ipFamilyPolicy').endsWith('DualStack');
  const isSingle = (spec.text('ipFamilyPolicy') || fallback) === 'SingleStack';
  if (isSingle && !wasDual && Math.max(listed.length, families.length) > 1) {
    spec.invalid('ipFamilyPolicy', 'must be PreferDualStack or RequireDualStack for two IP families');
  }
}

/** The fields that a Service of this type cannot have, each with the reason. */
function* unfitFields(spec: Fields, type: string): Generator<[key: string, detail: string]> {
  if (type === 'ExternalName') {
    for (const key of ['clusterIP', 'clusterIPs', 'ipFamilies', 'ipFamilyPolicy']) {
      if (spec.filled(key)) yield [key, 'must not be set when the type is ExternalName'];
    }
  }
  const isExternal =
    type === 'LoadBalancer' || type === 'NodePort' || (type === 'ClusterIP' && spec.filled('externalIPs'));
  if (!isExternal && spec.filled('externalTrafficPolicy')) {
    yield ['externalTrafficPolicy', 'needs the type to be NodePort or LoadBalancer, or externalIPs'];
  }
  const isLocalBalancer = type === 'LoadBalancer' && spec.text('externalTrafficPolicy') === 'Local';
  if (!isLocalBalancer && spec.filled('healthCheckNodePort')) {
    yield ['healthCheckNodePort', 'needs a LoadBalancer whose externalTrafficPolicy is Local'];
  }
  for (const key of type === 'LoadBalancer' ? [] : ['allocateLoadBalancerNodePorts', 'loadBalancerClass']) {
    if (spec.has(key)) yield [key, 'needs the type to be LoadBalancer'];
  }
}

function sourceRangeFault(text: string): string | undefined {
  return cidrFault(text.trim());
}

/** The annotation is the older way, and only counts when the field is empty. */
function validateSourceRanges(service: Fields, type: string): void {
  const [spec, annotations] = [service.struct('spec'), service.struct('metadata').struct('annotations')];
  const isListed = spec.checkEach('loadBalancerSourceRanges', sourceRangeFault).length > 0;
  const [owner, key] = isListed ? [spec, 'loadBalancerSourceRanges'] : [annotations, RANGES_ANNOTATION];
  if (type !== 'LoadBalancer' && (isListed || owner.has(key))) {
    owner.forbidden(key, 'needs the type to be LoadBalancer');
  }
  if (!isListed && owner.text(key).trim()) {
    owner.check(key, (text) => text.split(',').map(sourceRangeFault).find(Boolean));
  }
}

function validateTopologyMode(annotations: Fields): void {
  if (!annotations.has(TOPOLOGY_HINTS)) return;
  annotations.checkIfSet(TOPOLOGY_MODE, (mode) =>
    mode === annotations.text(TOPOLOGY_HINTS) ? undefined : `must be the same as ${TOPOLOGY_HINTS}`,
  );
}

export function validateService(service: Fields, _isNew: boolean, old?: Fields): void {
  const spec = service.struct('spec');
  const type = spec.check('type', typeFault) || 'ClusterIP';
  const before = old?.struct('spec');
  // An update may leave in place what it makes needless. The server then drops it.
  const wasUnfit = new Map(before && unfitFields(before, typeOf(before)));
  for (const [key, detail] of unfitFields(spec, type)) {
    if (wasUnfit.has(key) || !equalJson(before?.value[key], spec.value[key])) spec.forbidden(key, detail);
  }
  const isHeadless = (spec.text('clusterIP') || before?.text('clusterIP')) === HEADLESS;
  if (type === 'ExternalName') {
    spec.require('externalName', (name) => dnsSubdomainFault(name.replace(/\.$/, '')));
  } else {
    if (!isHeadless) spec.requireList('ports');
    else if (type !== 'ClusterIP') spec.invalid('clusterIP', 'can only be "None" when the type is ClusterIP');
    validateClusterIps(spec, before);
    spec.checkIfSet('internalTrafficPolicy', trafficPolicyFault);
  }
  validatePorts(spec, type !== 'ClusterIP' || typeOf(before ?? spec) !== 'ClusterIP');
  validateLabels(spec.child('selector'));
  if (spec.check('sessionAffinity', affinityFault) === 'ClientIP') {
    spec.child('sessionAffinityConfig')?.child('clientIP')?.range('timeoutSeconds', 1, MAX_AFFINITY_SECONDS);
  }
  spec.checkEach('externalIPs', endpointAddressFault);
  validateSourceRanges(service, type);
  validateTopologyMode(service.struct('metadata').struct('annotations'));
  spec.check('externalTrafficPolicy', trafficPolicyFault);
  if (spec.filled('healthCheckNodePort')) checkNodePort(spec, 'healthCheckNodePort');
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
