// test/cluster/simulate-cel.test.ts asks the real tools for these answers again.
import { describe, expect, test } from 'vitest';
import answers from '../../answers/cel-policies.json' with { type: 'json' };
import { ask, rulesOf } from '../../support/api.js';
import { CASES, changesOf, csvOf, kyvernoPolicyOf, nativeManifestsOf } from './cel-cases.js';
import { SIMULATE } from './support.js';

async function answerOf(each, manifests) {
  const csv = csvOf(each);
  const report = await ask(`${SIMULATE}?include=patchedManifest`, [...manifests, csv]);
  const [{ complete, rules, patchedManifest }] = report.results;
  if (!complete) return 'not evaluated';
  if (rules.length === 0 || rules[0].message.includes('would refuse the policy')) return report.ok ? 'ok' : 'refused';
  const isIgnored = each.spec.failurePolicy === 'Ignore' && manifests.length > 1;
  if (rules.some(({ outcome }) => outcome === 'error') && !isIgnored) return report.ok ? 'ok' : 'denied';
  return rulesOf(report).includes('policy-breaks-csv') ? 'broken' : changesOf(csv, patchedManifest);
}

/** The API server finds these faults after the policies have run. Kyverno's CLI does not look. */
const BROKEN = ['a null', 'no value', 'copy what is missing', 'a wrong type for the CSV'];

describe('a MutatingAdmissionPolicy does what it does in the API server', () => {
  const NOT_EVALUATED = ['newer list functions', 'who asks', 'parameters that are missing'];

  test.each(CASES)('$title', async (each) => {
    let expected = answers.apiServer[each.title];
    if (NOT_EVALUATED.includes(each.title)) expected = 'not evaluated';
    if (BROKEN.includes(each.title) && expected === 'denied') expected = 'broken';
    expect(await answerOf(each, nativeManifestsOf(each))).toEqual(expected);
  });
});

describe("a MutatingPolicy does what it does in Kyverno's CLI", () => {
  const DEPARTURES = {
    ...Object.fromEntries(BROKEN.map((title) => [title, 'broken'])),
    'who asks': 'not evaluated',
    // Kyverno's own libraries may have these.
    'an unknown variable': 'not evaluated',
    'an unknown function': 'not evaluated',
    // Kyverno takes the policy, and fails on every object.
    'a variable before its definition': 'refused',
    // Kyverno passes over the failure in silence, and Lotse reports it.
    'a failing condition that is ignored': 'denied',
  };

  test.each(CASES.filter(({ isForKyverno }) => isForKyverno))('$title', async (each) => {
    expect(await answerOf(each, [kyvernoPolicyOf(each)])).toEqual(
      DEPARTURES[each.title] ?? answers.kyverno[each.title],
    );
  });
});
