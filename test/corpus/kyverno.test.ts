import { readdirSync } from 'node:fs';
import yaml from 'js-yaml';
import { expect, test } from 'vitest';
import { runEngine } from '../olm/simulate/engine.js';
import { expectAsRecorded } from '../olm/simulate/recorded.js';
import { readShared, sharedPath } from '../support/shared.js';

const casesIn = (folder) => readdirSync(sharedPath(folder)).filter((name) => !name.includes('.'));

function withoutEmpty(value) {
  if (typeof value !== 'object' || value === null) return value ?? undefined;
  const entries = Object.entries(value)
    .map(([key, child]) => [key, withoutEmpty(child)])
    .filter(([, child]) => child !== undefined);
  if (entries.length === 0) return undefined;
  return Array.isArray(value) ? entries.map(([, child]) => child) : Object.fromEntries(entries);
}

/** The Kyverno CLI, like kubectl, fills in a missing namespace before any policy runs. */
const inNamespace = (resource) => ({ ...resource, metadata: { namespace: 'default', ...resource.metadata } });

/** The first needs patchStrategicMerge, and the second the labels of a namespace. */
const NOT_EVALUATED = ['cpol-k-test-mutate-6', 'cpol-p-add-pod-priorityclassname-1'];

function run(name) {
  const read = (file) => readShared(`corpus/kyverno/${name}/${file}`);
  const load = (file) => inNamespace(yaml.load(read(file), { schema: yaml.CORE_SCHEMA }));
  return { expected: load('patched.yaml'), ...runEngine(read('policy.yaml'), load('resource.yaml')) };
}

test.each(NOT_EVALUATED)('%s is said to be not evaluated', (name) => {
  expect(run(name).outcomes).toContain('not-evaluated');
});

test.each(casesIn('corpus/kyverno').filter((name) => !NOT_EVALUATED.includes(name)))(
  '%s gives its patched.yaml',
  (name) => {
    const { resource, expected, outcomes } = run(name);
    expect(outcomes).not.toContain('not-evaluated');
    expect(withoutEmpty(resource)).toEqual(withoutEmpty(expected));
  },
);

test.each(casesIn('answers/kyverno-on-csv'))('%s', (name) =>
  expectAsRecorded(sharedPath('answers/kyverno-on-csv', name)),
);
