import { manifestsOf, readRepository, type Survey, surveyRepository } from '../check/index.js';
import { Budget } from '../core/budget.js';
import type { FindingSink } from '../core/findings.js';
import { limitsFor } from '../core/limits.js';
import type { ManifestSet } from '../core/manifest.js';
import { didYouMean } from '../core/nearest.js';
import { Problem } from '../core/problem.js';
import { listOf, quote } from '../core/words.js';
import { compareText } from '../kube/json.js';
import { manifestSetOf } from '../manifests/index.js';
import { hashOf, placeOf } from '../report/index.js';
import { invalidOption } from './option-values.js';

export interface ContextFile {
  /** The path within the context's folder. */
  name: string;
  content: string | Uint8Array;
}

/** The site context: manifests that every request can refer to. It never changes; a reload makes a new one. */
export interface Site {
  readonly revision: string;
  /** Without a scope, only the shared files. */
  bundle(scope: string | undefined): ManifestSet;
  /** `/v1/check` of one cluster, or of all without a scope. Each is computed once. */
  survey(scope: string | undefined): Survey;
}

const refuseErrors: FindingSink = {
  add(rule, observation) {
    if (rule.severity !== 'error') return;
    const { message, location } = observation;
    const detail = `The site context does not parse: ${placeOf(observation)}: ${message}`;
    throw new Problem('misconfigured', detail, [{ detail: message, location }]);
  },
};

function unknownScope(scope: string, known: readonly string[]): Problem {
  const all = known.length > 0 ? `Its scopes are ${listOf(known)}.` : 'It has none: see LOTSE_CONTEXT_SCOPES.';
  return invalidOption(`The site context has no scope ${quote(scope)}. ${didYouMean(scope, known) ?? all}`);
}

function withinLimits<Value>(read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof Problem) || error.code !== 'limit-exceeded') throw error;
    const cause = error.detail.replace('The request', 'The site context');
    throw new Problem('misconfigured', `${cause} Most limits grow with LOTSE_MAX_BODY_BYTES.`);
  }
}

/** Throws a `misconfigured` problem, with file and line, when a file does not parse. */
export function loadSite(files: readonly ContextFile[], scopes: readonly string[], maxBodyBytes: number): Site {
  const sorted = files.toSorted((left, right) => compareText(left.name, right.name));
  const sources = sorted.map(({ name, content }) => ({ name, content, fromContext: true }));
  const newBudget = (): Budget => new Budget(limitsFor(maxBodyBytes));
  const repository = withinLimits(() =>
    readRepository(sources, { scopes }, { budget: newBudget(), findings: refuseErrors }),
  );
  const scopeNames = [...repository.scopes.keys()];
  const bundles = new Map(
    [undefined, ...scopeNames].map((scope) => [scope, manifestSetOf(manifestsOf(repository, scope))]),
  );
  const surveys = new Map<string | undefined, Survey>();

  return {
    revision: hashOf([scopes.join(), ...sorted.flatMap(({ name, content }) => [name, content])]),
    bundle(scope) {
      const bundle = bundles.get(scope);
      if (!bundle) throw unknownScope(scope ?? '', scopeNames);
      return bundle;
    },
    survey(only) {
      const survey = surveys.get(only) ?? withinLimits(() => surveyRepository({ sources, scopes, only }, newBudget()));
      surveys.set(only, survey);
      return survey;
    },
  };
}
