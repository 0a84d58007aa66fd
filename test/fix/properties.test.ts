// Repositories are put together from lines whose right spelling is known, so the whole result can be foretold.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ask } from '../support/api.js';
import { SEEDED } from '../support/property.js';
import { filesOf, profileText, secretText, stream } from '../support/texts.js';
import { fix, podWith } from './support.js';

const MENDABLE = [
  ['env: [{name: A, value: 1.10}] # why', 'env: [{name: A, value: "1.10"}] # why'],
  ["'workingdir':   '/a'", "'workingDir':   '/a'"],
  ['ports:\n# own\n-   containerPort: "80"', 'ports:\n# own\n-   containerPort: 80'],
  ['resources:\n  limits:\n\n    memory: 512mi', 'resources:\n  limits:\n\n    memory: 512Mi'],
  ['args:\n  - yes\n  - |\n    a\n\n    b', 'args:\n  - "yes"\n  - |\n    a\n\n    b'],
  ['tty: "true"', 'tty: true'],
];
const STUBBORN = ['imagepullPolicy: Sometimes', 'stdn: 3', 'lifecycle: {preStop: {}}', 'command: 1', 'nonsense: {}'];

const SAVED = [
  (text) => text,
  (text) => text.replaceAll('\n', '\r\n'),
  (text) => `\uFEFF${text}`,
  (text, index) => stream(profileText(`p${index}`), secretText(text, `s${index}`)),
];

const repositories = (stubborn) => {
  const pod = fc.tuple(fc.shuffledSubarray(MENDABLE), fc.subarray(stubborn));
  return fc.array(fc.tuple(fc.array(pod, { minLength: 1, maxLength: 3 }), fc.constantFrom(...SAVED)), {
    minLength: 1,
    maxLength: 3,
  });
};

function contentsOf(repository, side) {
  const files = repository.map(([pods, save], file) => {
    const texts = pods.map(([pairs, others], index) =>
      podWith([...pairs.map((pair) => pair[side]), ...others].join('\n'), `pod-${file}-${index}`),
    );
    return [`${file}.yaml`, save(stream(...texts), file)];
  });
  return Object.fromEntries(files);
}

async function errorsOf(contents) {
  const { findings } = await ask('/v1/check?allKinds=true&severities=error', { files: filesOf(contents) });
  return findings.map(({ rule, resource, pointer }) => `${rule} ${resource.name} ${pointer}`);
}

const RUNS = { ...SEEDED, numRuns: 30 };

test('no byte outside the fixes changes', async () => {
  const property = fc.asyncProperty(repositories([]), async (repository) => {
    expect(await fix(contentsOf(repository, 0))).toMatchObject({ ok: true, files: contentsOf(repository, 1) });
  });
  await fc.assert(property, RUNS);
});

test('no error comes, and a second run changes nothing', async () => {
  const property = fc.asyncProperty(repositories(STUBBORN), fc.boolean(), async (repository, unsafe) => {
    const before = contentsOf(repository, 0);
    const { files, summary } = await fix(before, `unsafe=${unsafe}`);
    const remaining = await errorsOf(files);
    expect(await errorsOf(before)).toEqual(expect.arrayContaining(remaining));
    expect(remaining).toHaveLength(summary.error);
    expect((await fix(files, `unsafe=${unsafe}`)).results).toEqual([]);
  });
  await fc.assert(property, RUNS);
});
