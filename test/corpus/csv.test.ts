import { readdirSync } from 'node:fs';
import yaml from 'js-yaml';
import { describe, expect, test } from 'vitest';
import { patched } from '../olm/strict-patch.js';
import { ask, rulesOf } from '../support/api.js';
import { readShared, sharedPath } from '../support/shared.js';

const FILES = readdirSync(sharedPath('corpus/csv')).filter((name) => name.endsWith('.yaml'));

// No real container has these, and every real limit is below the request, so that each one must be raised.
const [CPU, MEMORY] = ['33001m', '99999Mi'];

/** Its containers stand under anchors that other places refer to, so its text cannot take a change in place. */
const WITH_SHARED_CONTAINERS = 'dynatrace-operator-rhmp.1.9.0.yaml';

const load = (text) => yaml.load(text, { schema: yaml.CORE_SCHEMA, json: true });

function containersOf(csv) {
  return csv.spec.install.spec.deployments.flatMap(({ name: deployment, spec }) => {
    const { containers, initContainers } = spec.template.spec;
    return [...containers, ...(initContainers ?? [])].map((container) => ({ deployment, container }));
  });
}

function expectedAfter(original, index) {
  const expected = JSON.parse(JSON.stringify(original));
  const { container } = containersOf(expected)[index];
  const { requests, limits } = container.resources ?? {};
  container.resources = {
    ...container.resources,
    requests: { ...requests, cpu: CPU },
    limits: { ...limits, memory: MEMORY, ...(limits?.cpu !== undefined && { cpu: CPU }) },
  };
  return expected;
}

/** The lines of `text` that `other` lacks, counting repeats. */
function linesOnlyIn(text, other) {
  const counts = new Map();
  for (const line of other.split(/\r?\n/)) counts.set(line, (counts.get(line) ?? 0) + 1);
  return text.split(/\r?\n/).filter((line) => counts.set(line, (counts.get(line) ?? 0) - 1).get(line) < 0);
}

test('the corpus is whole', () => expect(FILES).toHaveLength(62));

describe.each(FILES)('%s', (file) => {
  const text = readShared(`corpus/csv/${file}`);

  test('each container is patched alone, in the object and in the text, and the patch is undone', async () => {
    const original = load(text);
    for (const [index, { deployment, container }] of containersOf(original).entries()) {
      const query = `deployment=${deployment}&container=${container.name}&requests=cpu=${CPU}&limits=memory=${MEMORY}`;
      const report = await ask(`/v1/csv/patch?${query}&include=patchedYaml`, text);
      const [{ patch, undo, patchedYaml }] = report.results;
      const expected = expectedAfter(original, index);
      expect(report.ok).toBe(true);
      expect(patched(original, patch)).toEqual(expected);
      expect(patched(expected, undo)).toEqual(original);
      expect(load(patchedYaml)).toEqual(expected);
      expect(rulesOf(report).includes('csv-yaml-rewritten')).toBe(file === WITH_SHARED_CONTAINERS);
      if (file === WITH_SHARED_CONTAINERS) continue;
      const touched = [...linesOnlyIn(text, patchedYaml), ...linesOnlyIn(patchedYaml, text)];
      expect(touched.length).toBeLessThanOrEqual(6);
      expect(touched.filter((line) => !/^[ -]*(resources|requests|limits|cpu|memory):/.test(line))).toEqual([]);
    }
  });

  test('inspect lists every container, and the check raises no false alarm', async () => {
    const [{ containers, deployments }] = (await ask('/v1/csv/inspect?include=deployments', text)).results;
    const original = load(text);
    expect(containers.map(({ name, declared }) => [name, declared])).toEqual(
      containersOf(original).map(({ container }) => [container.name, container.resources ?? {}]),
    );
    expect(deployments).toHaveLength(original.spec.install.spec.deployments.length);
    const report = await ask('/v1/check', text);
    expect(report).toMatchObject({ ok: true, results: [{ checkedBy: expect.arrayContaining(['schema']) }] });
    // OLM drops the fields that it does not know, and some published bundles have one.
    const rules = rulesOf(report).filter((rule) => rule !== 'duplicate-key' && rule !== 'unknown-field');
    expect(rules).toEqual(original.apiVersion === 'operators.coreos.com/v1alpha1' ? [] : ['unknown-kind']);
  });
});
