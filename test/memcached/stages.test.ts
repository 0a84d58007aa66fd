import { expect, test } from 'vitest';
import { ask, findingsOf, lineOf, rulesOf } from '../support/api.js';
import { yamlOf } from '../support/manifests.js';
import { CHECK, VALIDATE } from '../support/texts.js';
import { cache, cacheClass, findingsAbove, judge, policy, ruled, zoned } from './support.js';

const NO_POLICY = "haven't found matching size policy in class small";
const sizingPolicies = [
  policy(1, 2, { min: '300Mi', max: '2Gi', step: '256Mi' }, { coreFraction: ['10%', 25] }),
  policy(4, 8, { min: '1Gi', max: '8Gi' }),
];

test.each([
  [1, '512Mi', '10%'],
  [2, '2Gi', 10],
  [2, 2 ** 30, '25%'],
  [4, '1Gi', 100],
  [8, '8589934591', undefined],
])('%d cores, %s and %s fit', async (cores, size, coreFraction) => {
  const report = await judge({ sizingPolicies }, { cores, size, coreFraction });
  expect(report.result).toMatchObject({ verdict: 'valid', deployable: true, suggestedPatch: null, acceptedBy: [] });
  expect(findingsAbove(report)).toEqual([]);
});

test.each([
  [3, '1Gi', 10, 'cpu/cores', '1 to 2 or 4 to 8 cores, not 3'],
  [2, '256Mi', 10, 'memory/size', 'below the minimum'],
  [2, '300Mi', 10, 'memory/size', 'The nearest is 512Mi'],
  [2, '1G', 10, 'memory/size', 'write 1Gi'],
  [8, '8589934593', 10, 'memory/size', 'above the maximum'],
  [2, '1Gi', 50, 'cpu/coreFraction', '10% or 25%, not 50%'],
])('%d cores, %s and %s fit no policy', async (cores, size, coreFraction, place, hint) => {
  const report = await judge({ sizingPolicies }, { cores, size, coreFraction });
  expect(findingsAbove(report)).toMatchObject([
    { message: NO_POLICY, pointer: `/spec/instance/${place}`, hint: expect.stringContaining(hint) },
  ]);
});

test('an omitted fraction beside a list is a warning, and counts as whole cores', async () => {
  const report = await judge({ sizingPolicies, ...ruled('configuration.cpu.coreFraction == 100') }, {});
  expect(findingsAbove(report)).toMatchObject([{ rule: 'memcached-fraction-omitted' }]);
  expect(report.result.effective.resources.requests.cpu).toBe('2');
});

test('all four stages run in order, and a forbidden override does not reach the rules', async () => {
  const { result } = await judge(ruled('configuration.threads == 4', 'configuration.maxItemSize == 4194304'), {
    cores: 9,
    configuration: { threads: 9, lockMemory: false, maxItemSize: '2Mi' },
    group: { size: 2, topology: 'Zonal' },
  });
  expect(result).toMatchObject({
    verdict: 'invalid',
    effective: null,
    conditions: [{ type: 'ConfigurationValid', status: 'False', message: `ValidationError: ${NO_POLICY}` }],
    messages: [
      NO_POLICY,
      'configuration field [threads] is not allowed to be overridden by user',
      'configuration field [lockMemory] is not allowed to be overridden by user',
      'topology Zonal not allowed by class small',
      'no 2',
    ],
  });
});

const TOO_FEW = "TransZonal Topology can't be used with less than 2 AllowedZones in selected memcachedClass";

test.each([
  [['a', 'b'], { group: { size: 2 } }, []],
  [
    ['a', 'b'],
    { group: { size: 3 } },
    ['You need to have at least 3 allowed zones in memcached class small. You have only 2'],
  ],
  [['a'], { group: { size: 3 } }, [TOO_FEW]],
  [['a', 'a'], { type: 'Group' }, [TOO_FEW]],
  [['a'], { group: { size: 9, topology: 'Zonal' } }, []],
  [['a', 'b'], { group: { size: 1, topology: 'Zonal' } }, [expect.stringContaining('exactly 1')]],
  [[], { group: { size: 9, topology: 'Ignored' } }, []],
  [[], { type: 'Standalone', group: { size: 9 } }, []],
  [[], {}, []],
])('with the zones %j, %j gets %j', async (zones, spec, messages) => {
  expect((await judge(zoned(zones), spec)).result.messages).toEqual(messages);
});

test('rules read every variable', async () => {
  const rules = ruled(
    'instance.memory.size == 1073741824 && instance.cpu.cores / 2 == 1',
    'instance.cpu.coreFraction == 10 && configuration.cpu.coreFraction == 10',
    'configuration.maxItemSize == 2097152 && configuration.threads == 4 && configuration.maxConnections == 1024',
    '!configuration.lockMemory && configuration.slabMinSize == "Short"',
  );
  const { result } = await judge(rules, { cores: 3, coreFraction: '10%', configuration: { maxItemSize: '2Mi' } });
  expect(result.verdict).toBe('valid');
});

test.each([
  ['1 / (instance.cpu.cores - 2) == 0', /division by zero/],
  ['configuration.threads > 0', /threads/],
  ['"%e".format([1.0]) != "" || true', /Lotse cannot evaluate/],
])('%s never gives valid', async (rule, message) => {
  const report = await judge({ configuration: {}, ...ruled(rule) }, {});
  expect(report).toMatchObject({
    ok: false,
    result: { verdict: 'invalid', messages: [expect.stringMatching(message)] },
  });
  expect(rulesOf(report)).toContain('memcached-rule-error');
});

test('512k fails the built-in rules at its line, with a hint at 512Ki', async () => {
  const text = yamlOf(
    cache({ memcachedClassName: 'default', coreFraction: 5, configuration: { maxItemSize: '512k' } }),
  );
  const report = await ask(VALIDATE, text);
  expect(report.results[0].messages).toEqual([
    'maxItemSize must be greater than 512k',
    'maxItemSize must divisible by slabChunkMax (default 524288 bytes 512kB)',
  ]);
  expect(report.findings[0]).toMatchObject({
    hint: expect.stringContaining('write 512Ki'),
    location: { line: lineOf(text, '512k') },
  });
});

test('a sent class replaces the built-in one', async () => {
  const report = await ask(VALIDATE, [
    cacheClass({}, 'default'),
    cache({ memcachedClassName: undefined, size: '8Gi' }),
  ]);
  expect(report.results).toMatchObject([{ class: 'default', verdict: 'valid' }]);
  expect(rulesOf(report)).not.toContain('memcached-built-in-class');
});

test('a missing class is pending, with the nearest name and the classes that would do', async () => {
  const manifests = [cacheClass(), cache({ memcachedClassName: 'smal' })];
  const report = await ask(VALIDATE, manifests);
  expect(report.results).toMatchObject([
    { verdict: 'pending', deployable: false, conditions: [{ status: 'Unknown' }], acceptedBy: ['small', 'default'] },
  ]);
  expect(findingsOf(report, 'memcached-class-not-found')[0].hint).toContain('"small"');
  expect((await ask(CHECK, manifests)).results.map(({ verdict }) => verdict)).toEqual(['valid', 'pending']);
});

test.each([
  [{ cores: 1.5 }, 'instance/cpu/cores'],
  [{ cores: null }, 'instance/cpu/cores'],
  [{ coreFraction: '0%' }, 'instance/cpu/coreFraction'],
  [{ coreFraction: 0.5 }, 'instance/cpu/coreFraction'],
  [{ size: '1GB' }, 'instance/memory/size'],
  [{ size: 'Gi' }, 'instance/memory/size'],
  [{ size: '-1Gi' }, 'instance/memory/size'],
  [{ size: '1e30' }, 'instance/memory/size'],
  [{ size: null }, 'instance/memory/size'],
  [{ size: { toString: 1 } }, 'instance/memory/size'],
  [{ instance: 'big' }, 'instance'],
  [{ type: 'Cluster' }, 'type'],
  [{ group: { size: 0 } }, 'group/size'],
  [{ memcachedClassName: 7 }, 'memcachedClassName'],
  [{ configuration: { slabMinSize: 'short' } }, 'configuration/slabMinSize'],
  [{ nodeSelector: { ssd: true } }, 'nodeSelector/ssd'],
  [{ nodeSelector: JSON.parse('{"__proto__": "a"}') }, 'nodeSelector/__proto__'],
  [{ nodeSelector: ['a'] }, 'nodeSelector'],
])('%j is malformed, and costs its neighbour nothing', async (spec, place) => {
  const report = await ask(VALIDATE, [cacheClass(), cache(spec), cache({}, 'other')]);
  expect(report.results).toMatchObject([{ verdict: 'invalid', suggestedPatch: null }, { verdict: 'valid' }]);
  expect(findingsAbove(report, 'error')).toMatchObject([{ rule: 'invalid-field', pointer: `/spec/${place}` }]);
});

test('a null field is an absent one, and a misspelt one is named', async () => {
  const report = await judge({}, { group: null, configuration: { threads: null, maxitemsize: '1Mi' } });
  expect(report.result.verdict).toBe('valid');
  expect(findingsAbove(report)).toMatchObject([{ rule: 'unknown-field', hint: 'Did you mean "maxItemSize"?' }]);
});

test.each([
  [3, ['TransZonal', 'Ignored'], 'Set group.topology to TransZonal or Ignored, or use another class.'],
  [4, ['TransZonal', 'Ignored'], 'Set group.topology to Ignored, or use another class.'],
  [4, ['TransZonal'], 'Set group.topology to TransZonal and group.size to 3 or less, or use another class.'],
])('the hint for a refused topology offers only what holds %i pods among %j', async (size, allowed, hint) => {
  const report = await judge(zoned(['a', 'b', 'c'], allowed), { group: { size, topology: 'Zonal' } });
  expect(findingsAbove(report, 'warning')).toMatchObject([{ rule: 'memcached-topology', hint }]);
});
