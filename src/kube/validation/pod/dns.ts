// A pod's host name, and how it looks up others.

import { addressFault } from '../../addresses.js';
import { dnsLabelFault, dnsSubdomainFault } from '../../names.js';
import type { Fields } from '../fields.js';
import { oneOf } from '../texts.js';

const MAX_NAMESERVERS = 3;
const MAX_SEARCHES = 32;
const MAX_SEARCH_CHARACTERS = 2048;

const policyFault = oneOf('ClusterFirst', 'ClusterFirstWithHostNet', 'Default', 'None');

/** A search domain may end in a dot, and its parts may start with or hold "_". */
function searchFault(text: string): string | undefined {
  if (text === '.') return undefined;
  return dnsSubdomainFault(
    text
      .replace(/\.$/, '')
      .replace(/(^|\.)_(?=[a-z0-9])/g, '$1')
      .replaceAll('_', '-'),
  );
}

function validateDnsConfig(config: Fields): void {
  if (config.checkEach('nameservers', addressFault).length > MAX_NAMESERVERS) {
    config.forbidden('nameservers', `must list at most ${MAX_NAMESERVERS} servers`);
  }
  const searches = config.checkEach('searches', searchFault);
  const characters = searches.filter((search) => typeof search === 'string').join(' ').length;
  if (searches.length > MAX_SEARCHES || characters > MAX_SEARCH_CHARACTERS) {
    config.forbidden('searches', `must list at most ${MAX_SEARCHES} domains, in ${MAX_SEARCH_CHARACTERS} characters`);
  }
  for (const option of config.items('options')) option.require('name');
}

export function validateDns(spec: Fields): void {
  spec.check('hostname', dnsLabelFault);
  spec.check('subdomain', dnsLabelFault);
  const config = spec.child('dnsConfig');
  if (config) validateDnsConfig(config);
  if (spec.check('dnsPolicy', policyFault) === 'None' && !config?.filled('nameservers')) {
    spec.struct('dnsConfig').required('nameservers', 'must list a server when dnsPolicy is None');
  }
  for (const alias of spec.items('hostAliases')) {
    alias.require('ip', addressFault);
    alias.checkEach('hostnames', dnsSubdomainFault);
  }
}
