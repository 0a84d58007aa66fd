import { defineRules } from './rule.js';

/** Rules that any route can report. */
export const commonRules = defineRules({
  'invalid-field': {
    severity: 'error',
    title: 'A field is missing or wrong',
    description: 'A required field is missing, or a field has a type or a value that the cluster does not take.',
    remedy: 'Correct the field that the finding points to.',
    basis: 'observed',
    fix: 'mixed',
  },
  'unknown-field': {
    severity: 'warning',
    title: 'A field is not known',
    description:
      'The kind has no such field. It is an error where a real schema says so, since kubectl then refuses the ' +
      "manifest. It is a warning where Lotse infers the fields, in a bundle's CSV, and with fieldValidation=Warn.",
    remedy: 'Correct the spelling or the indentation, or remove the field.',
    basis: 'inferred',
    fix: 'mixed',
  },
  'immutable-field': {
    severity: 'error',
    title: 'A field cannot be changed',
    description: 'The field differs from the one in previous, and the API server refuses such an update.',
    remedy: 'Keep the old value, or delete the object and create it again.',
    basis: 'observed',
  },
  'schema-rule': {
    severity: 'error',
    title: "A rule of the kind's CRD is broken",
    description: 'An x-kubernetes-validations rule is false for this manifest. The message is that of the rule.',
    remedy: 'Change the field as the message says.',
    basis: 'observed',
  },
  'schema-not-evaluated': {
    severity: 'warning',
    title: 'A rule or pattern of the schema was not checked',
    description: 'Lotse cannot evaluate it, so the API server may still refuse the field.',
    remedy: 'Ask the cluster with "kubectl apply --dry-run=server".',
    basis: 'observed',
  },
  'api-not-served': {
    severity: 'error',
    title: 'The cluster does not serve this apiVersion and kind',
    description: "The version was removed, the kind's CRD does not serve it, or the group or the kind is misspelt.",
    remedy: 'Use the apiVersion or the kind that the finding names. Fields can differ between versions.',
    basis: 'observed',
    fix: 'mixed',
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
    fix: 'unsafe',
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
    fix: 'mixed',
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
