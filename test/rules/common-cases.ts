import { CSV, publicSite } from '../masking/support.js';
import { gadget, gadgetCrd, manifest } from '../support/manifests.js';
import { CHECK, cacheText, configText, MERGE, podText, stream, VALIDATE } from '../support/texts.js';

const manyUnknownFields = Array.from({ length: 1000 }, (_, index) => `  ${'x'.repeat(200)}${index}: 1\n`).join('');
/** No fix fits its text, and each try reads the long comment again. */
const sharedAnchors = `# ${'x'.repeat(1_000_000)}\n${stream(...Array(40).fill(`${cacheText({ cores: '&a "2"' })}status: *a\n`))}`;

const ALL_KINDS = `${CHECK}?allKinds=true`;
const frozenMap = (value) => manifest('v1', 'ConfigMap', { name: 'a' }, { immutable: true, data: { a: value } });
const withSize = (schema) => [gadgetCrd({ type: 'object', properties: { size: schema } }), gadget({ size: 'a' })];

export default {
  'immutable-field': { path: ALL_KINDS, body: { manifests: [frozenMap('new')], previous: [frozenMap('old')] } },
  'schema-rule': {
    path: ALL_KINDS,
    body: withSize({ type: 'string', 'x-kubernetes-validations': [{ rule: 'self == "b"' }] }),
  },
  'schema-not-evaluated': { path: ALL_KINDS, body: withSize({ type: 'string', pattern: 'a'.repeat(5000) }) },
  'api-not-served': { path: ALL_KINDS, body: podText.replace('v1', 'apps/v1') },
  'invalid-field': { path: VALIDATE, body: cacheText({ cores: 'many' }) },
  'unknown-field': { path: VALIDATE, body: `${cacheText()}sepc: {}\n` },
  'duplicate-key': { path: MERGE, body: configText('a: 1\na: 2') },
  'imprecise-integer': { path: MERGE, body: configText('a: 9007199254740993') },
  'duplicate-resource': { path: VALIDATE, body: stream(cacheText(), cacheText()) },
  'not-a-manifest': { path: VALIDATE, body: stream(cacheText(), 'just text\n') },
  'unknown-kind': { path: VALIDATE, body: cacheText().replace('v1alpha2', 'v9') },
  'extras-skipped': { path: `${VALIDATE}?ignore=unknown-field`, body: cacheText() + manyUnknownFields },
  'values-masked': { path: '/v1/csv/inspect?csv=demo&include=deployments', body: '', site: publicSite(CSV) },
  'yaml-syntax': { path: CHECK, body: 'a: [' },
  'file-skipped': { path: CHECK, body: 'replicas: 1' },
  'file-not-rendered': { path: CHECK, body: cacheText({ cores: '{{ .Values.cores }}' }) },
  'glob-unmatched': { path: `${CHECK}?exclude=absent`, body: podText },
  'status-failed': {
    path: VALIDATE,
    body: `${cacheText()}status: {conditions: [{type: ConfigurationValid, status: 'False'}]}`,
  },
  'context-stale': {
    path: VALIDATE,
    body: cacheText(),
    site: {
      env: { LOTSE_PUBLIC: 'true', LOTSE_CONTEXT_MAX_AGE: '10m' },
      context: [
        { name: 'lotse-snapshot.yaml', content: '# lotse snapshot, format 1, taken at 2020-01-01T00:00:00.000Z\n' },
      ],
    },
  },
  'scope-not-chosen': {
    path: `${MERGE}?service=web`,
    body: '',
    site: {
      env: { LOTSE_PUBLIC: 'true', LOTSE_CONTEXT_SCOPES: 'clusters/*' },
      context: [{ name: 'clusters/prod/web.yaml', content: configText('a: 1') }],
    },
  },
  'fixes-incomplete': { path: '/v1/fix', body: sharedAnchors },
  'nothing-checked': { path: CHECK, body: podText },
};
