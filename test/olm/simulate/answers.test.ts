import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { applyPatch } from '../../../src/kube/json-patch.js';
import NOT_EVALUATED from '../../answers/kyverno-on-csv/not-evaluated.json' with { type: 'json' };
import answers from '../../answers/kyverno-on-csv/probes.json' with { type: 'json' };
import { runEngine } from './engine.js';
import { PROBES } from './probes/index.js';
import { expectAsRecorded } from './recorded.js';

const FOLDER = 'test/answers/kyverno-on-csv';

/** Kyverno calls this "applied", since the key ends up in another place in the JSON text. */
const ONLY_REORDERS = 'patch [{op: remove, path: @/text}, {op: add, path: @/text, value: manager}]';

test.each(readdirSync(FOLDER).filter((name) => !name.includes('.')))('%s', (name) =>
  expectAsRecorded(`${FOLDER}/${name}`),
);

const run = ({ policy, csv }) => runEngine(JSON.stringify(policy), csv);

test('every recorded answer has its probe', () => {
  expect(new Set(PROBES.map(({ title }) => title))).toEqual(new Set(Object.keys(answers)));
});

// The list is fixed, so an engine that gives up on one more probe fails.
test.each(NOT_EVALUATED)('%s is said to be not evaluated', (name) => {
  expect(run(PROBES.find(({ title }) => title === name)).outcomes).toContain('not-evaluated');
});

test.each(PROBES.filter(({ title }) => !NOT_EVALUATED.includes(title)))('$title', (probe) => {
  const { resource, outcomes, reasons } = run(probe);
  const answer = answers[probe.title];
  const isRefused = reasons[0].startsWith('Kyverno would refuse');
  const expected =
    probe.title === ONLY_REORDERS ? ['unchanged'] : answer.outcomes.map((each) => each.replace('panic', 'error'));
  expect(isRefused ? ['refused'] : outcomes).toEqual(expected);
  expect(resource).toEqual(applyPatch(probe.csv, answer.changes).document);
});
