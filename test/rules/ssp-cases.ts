import { chartFiles, config, EXTRACT, patch, SET, systemPatch } from '../ssp/support.js';
import { MERGE } from '../support/texts.js';

const merging = (manifests, options = {}) => ({ path: MERGE, body: { manifests, ...options } });
const extracting = (manifests, options = {}) => ({
  path: EXTRACT,
  body: { manifests, previous: [config({})], ...options },
});
const base = config({ a: [1] });
const mine = patch('mine', 1, { a: [2] });

const withChart = (values, files) => merging([config(values)], { charts: { web: chartFiles(files) } });
const needsSubchart = chartFiles({ 'Chart.yaml': { name: 'web', dependencies: [{ name: 'db' }] } });

export default {
  'ssp-chart-schema': withChart({}, { 'values.schema.json': { required: ['a'] } }),
  'ssp-chart-schema-not-checked': withChart({}, { 'values.schema.json': { $ref: 'other.json' } }),
  'ssp-chart-unreadable': withChart({}, { 'values.yaml': 'a: [' }),
  'ssp-chart-incomplete': merging([config({}, { chart: 'web' })], { files: needsSubchart }),
  'ssp-type-differs': withChart({ a: 1 }, { 'values.yaml': { a: { b: 1 } } }),
  'ssp-empty-map': withChart({ a: {} }, { 'values.yaml': { a: { b: 1 } } }),
  'ssp-large-number': merging([config({ a: 1_000_000 })]),
  'ssc-dependency-cycle': merging([config({}, { dependency: ['web'] })]),
  'ssp-set-changes-more': {
    path: `${SET}?name=mine&set=b=2`,
    body: [base, mine, patch('theirs', 2, { a: [3], b: 1 })],
  },
  'ssp-list-replaced': merging([base, mine]),
  'ssp-unpredictable-conflict': merging([base, mine, patch('theirs', null, { a: 3 })]),
  'ssp-cannot-delete': merging([base, patch('mine', 1, { a: null })]),
  'ssp-shadowed-by-system': merging([base, mine, systemPatch({ a: 3 })]),
  'ssp-system-patch-edited': merging([base], { previous: [base, systemPatch({})] }),
  'ssp-system-patches-unseen': merging([base, mine]),
  'ssp-manual-mode': merging([config({}, { mode: 'manual' }), mine]),
  'ssp-service-not-found': merging([mine]),
  'ssp-plaintext-credential': merging([config({ password: 'hunter2' })]),
  'ssc-edited-directly': merging([base], { previous: [config({})] }),
  'ssp-unknown-chart-key': merging([config({ replica: 1 })], { chartDefaults: { web: { replicas: 1 } } }),
  'ssp-chart-defaults-unused': merging([base], { chartDefaults: { db: {} } }),
  'ssp-name-not-found': merging([base], { service: 'db' }),
  'ssp-path-not-set': merging([base], { path: 'b' }),
  'ssp-previous-unreadable': merging([base], { previous: [config('a: [')] }),
  'ssc-shipped-missing': extracting([config({}, {}, 'db')]),
  'ssc-edit-not-movable': extracting([config({}, { version: '2.0' })]),
  'ssp-extract-changes-values': extracting([base, mine]),
  'ssp-name-taken': extracting([base, mine], { name: 'mine' }),
};
