import { cidrFault, contains, parseCidr } from '../addresses.js';
import type { Fields } from './fields.js';
import { validateLabelSelector } from './labels.js';
import { MAX_PORT, oneOf, protocolFault, requirePort } from './texts.js';

const policyTypeFault = oneOf('Ingress', 'Egress');

function validatePort(port: Fields): void {
  port.checkIfSet('protocol', protocolFault);
  if (port.has('port')) requirePort(port, 'port');
  if (!port.has('endPort')) return;
  const start = port.number('port');
  if (start === undefined) port.forbidden('endPort', 'needs port to be a number');
  else if ((port.range('endPort', 1, MAX_PORT) ?? start) < start) port.invalid('endPort', 'must not be below port');
}

function validateIpBlock(block: Fields): void {
  const range = parseCidr(block.require('cidr', cidrFault));
  if (!range) return;
  block.checkEach('except', (text) => {
    const hole = parseCidr(text);
    if (!hole) return cidrFault(text);
    return hole.prefix > range.prefix && contains(range, hole) ? undefined : 'must be a smaller range inside cidr';
  });
}

function validatePeer(peer: Fields): void {
  validateLabelSelector(peer.child('podSelector'));
  validateLabelSelector(peer.child('namespaceSelector'));
  const hasSelector = peer.has('podSelector') || peer.has('namespaceSelector');
  if (hasSelector === peer.has('ipBlock')) {
    peer.required([], 'needs either ipBlock, or podSelector and/or namespaceSelector');
  }
  const block = peer.child('ipBlock');
  if (block) validateIpBlock(block);
}

function validateRules(rules: readonly Fields[], peers: 'from' | 'to'): void {
  for (const rule of rules) {
    for (const port of rule.items('ports')) validatePort(port);
    for (const peer of rule.items(peers)) validatePeer(peer);
  }
}

export function validateNetworkPolicy(policy: Fields): void {
  const spec = policy.struct('spec');
  validateLabelSelector(spec.child('podSelector'));
  validateRules(spec.items('ingress'), 'from');
  validateRules(spec.items('egress'), 'to');
  if (spec.checkEach('policyTypes', policyTypeFault).length > 2) {
    spec.forbidden('policyTypes', 'must list at most 2 types');
  }
}
