// Each function says why Kubernetes refuses a name, or gives undefined. The text completes a sentence that starts
// with the field ("metadata.name must ..."), and never quotes the name.

/** The longest name that any Kubernetes object can have. */
export const MAX_NAME_LENGTH = 253;

interface Grammar {
  readonly maxLength: number;
  readonly pattern: RegExp;
  readonly fault: string;
}

const DNS_LABEL: Grammar = {
  maxLength: 63,
  pattern: /^[a-z0-9]([-a-z0-9]*[a-z0-9])?$/,
  fault: 'must consist of lower-case letters, digits and "-", and start and end with a letter or digit',
};

const DNS_SUBDOMAIN: Grammar = {
  maxLength: MAX_NAME_LENGTH,
  pattern: /^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$/,
  fault:
    'must consist of lower-case letters, digits, "-" and ".", with a letter or digit at each end and around each "."',
};

const LABEL_TEXT: Grammar = {
  maxLength: 63,
  pattern: /^[A-Za-z0-9]([-\w.]*[A-Za-z0-9])?$/,
  fault: 'must consist of letters, digits, "-", "_" and ".", and start and end with a letter or digit',
};

const DATA_KEY: Grammar = {
  maxLength: MAX_NAME_LENGTH,
  pattern: /^[-\w.]+$/,
  fault: 'must consist of letters, digits, "-", "_" and "."',
};

// Kubernetes sets no length for these names. The bound is Lotse's own limit for any name.
const PATH_SEGMENT: Grammar = { maxLength: MAX_NAME_LENGTH, pattern: /^[^/%]+$/, fault: 'must not contain "/" or "%"' };

function grammarFault(text: string, { maxLength, pattern, fault }: Grammar): string | undefined {
  if (text === '') return 'must not be empty';
  if (text.length > maxLength) return `must be at most ${maxLength} characters`;
  return pattern.test(text) ? undefined : fault;
}

/** Names of namespaces and containers (RFC 1123). */
export function dnsLabelFault(text: string): string | undefined {
  return grammarFault(text, DNS_LABEL);
}

/** Names of Services, and of a CRD's resources and versions (RFC 1035). */
export function dns1035LabelFault(text: string): string | undefined {
  return dnsLabelFault(text) ?? (/^\d/.test(text) ? 'must start with a letter' : undefined);
}

/** Names of most objects, custom resources included (RFC 1123). */
export function dnsSubdomainFault(text: string): string | undefined {
  return grammarFault(text, DNS_SUBDOMAIN);
}

/** Names of roles and their bindings: anything that can be one segment of a URL's path, so not safe as code. */
export function pathSegmentFault(text: string): string | undefined {
  return text === '.' || text === '..' ? 'must not be "." or ".."' : grammarFault(text, PATH_SEGMENT);
}

/** A name, optionally after a DNS subdomain and a slash. */
export function labelKeyFault(text: string): string | undefined {
  const slash = text.indexOf('/');
  if (slash === -1) return grammarFault(text, LABEL_TEXT);
  if (text.includes('/', slash + 1)) return 'must have at most one "/"';
  const prefixFault = dnsSubdomainFault(text.slice(0, slash));
  if (prefixFault) return `has a part before "/" that ${prefixFault}`;
  const nameFault = grammarFault(text.slice(slash + 1), LABEL_TEXT);
  return nameFault && `has a part after "/" that ${nameFault}`;
}

export function labelValueFault(text: string): string | undefined {
  return text === '' ? undefined : grammarFault(text, LABEL_TEXT);
}

/** Keys of a Secret or ConfigMap, which become file names. */
export function dataKeyFault(text: string): string | undefined {
  if (text === '.') return 'must not be "."';
  return text.startsWith('..') ? 'must not start with ".."' : grammarFault(text, DATA_KEY);
}

/** A label key in which the domain, too, may have capitals. */
export function anyCaseKeyFault(text: string): string | undefined {
  return labelKeyFault(text.toLowerCase());
}
