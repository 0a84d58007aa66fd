import { defineRules } from './rule.js';

/** Rules that any route can report. */
export const commonRules = defineRules({
  'invalid-field': {
    severity: 'error',
    title: 'A field is missing or wrong',
    description: 'A required field is missing, or a field has a type or a value that the cluster does not take.',
    remedy: 'Correct the field that the finding points to.',
    basis: 'observed',
  },
  'unknown-field': {
    severity: 'warning',
    title: 'A field is not known',
    description: 'The kind has no such field as far as Lotse knows, so the cluster would drop or refuse it.',
    remedy: 'Correct the spelling or the indentation, or remove the field.',
    basis: 'inferred',
  },
  'duplicate-key': {
    severity: 'warning',
    title: 'A key is written twice',
    description: 'A map has the same key more than once. As in kubectl, only the last value counts.',
    remedy: 'Remove one of the entries, or join their contents.',
    basis: 'observed',
  },
  'imprecise-integer': {
    severity: 'warning',
    title: 'An integer is too large to be exact',
    description: 'Integers above 2^53 are rounded by Lotse, by Helm and by most JSON tools.',
    remedy: 'Put the number in quotes.',
    basis: 'observed',
  },
  'duplicate-resource': {
    severity: 'warning',
    title: 'A resource is sent twice',
    description: 'Two manifests name the same resource. Each is judged, and references and merges use the last.',
    remedy: 'Remove or rename one of them.',
    basis: 'observed',
  },
  'not-a-manifest': {
    severity: 'warning',
    title: 'A document is not a manifest',
    description: 'The document is not a map with a kind, so it was not checked.',
    remedy: 'Add apiVersion, kind and metadata, or look for a stray "---" above it.',
    basis: 'observed',
  },
  'unknown-kind': {
    severity: 'warning',
    title: 'A kind or apiVersion is nearly one that Lotse handles',
    description: 'The kind or the apiVersion looks like a misspelling of one that this route judges.',
    remedy: 'Use the kind and apiVersion that the finding suggests.',
    basis: 'observed',
  },
  'values-masked': {
    severity: 'warning',
    title: 'Credentials in the result are masked',
    description: 'The result has "[redacted]" in place of a credential. Applied, it would overwrite the real one.',
    remedy: 'Put the real values back first. Or add redact=false, or send the manifest with the request.',
    basis: 'observed',
  },
  'extras-skipped': {
    severity: 'note',
    title: 'Some suggestions were left out',
    description: 'The request used up the work allowed for suggestions and nearest names. Verdicts are complete.',
    remedy: 'Send fewer manifests at once to get every suggestion.',
    basis: 'observed',
  },
});
