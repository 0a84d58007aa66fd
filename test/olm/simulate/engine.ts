import { Budget } from '../../../src/core/budget.js';
import { discardFindings } from '../../../src/core/findings.js';
import { runPolicy } from '../../../src/kyverno/engine.js';
import { readPolicy } from '../../../src/kyverno/policy.js';
import { ParseCache } from '../../../src/kyverno/scope.js';
import { readSources } from '../../../src/manifests/index.js';

/** Runs the policies in a text on a resource of any kind, as the route does on a CSV. */
export function runEngine(policyText, original) {
  const budget = new Budget();
  const cache = new ParseCache(budget);
  let resource = original;
  const rules = [];
  for (const manifest of readSources([{ content: policyText }], budget).manifests) {
    const policy = readPolicy(manifest, cache, { budget, findings: discardFindings });
    const run = runPolicy(policy, { operation: 'CREATE', resource }, cache);
    rules.push(...run.rules);
    resource = run.resource;
  }
  return { resource, outcomes: rules.map(({ outcome }) => outcome), reasons: rules.map(({ reason }) => reason) };
}
