// Without `scope`, only the shared files of the site context count. Whether that left something out is found by
// answering again in each scope, so that no domain has to say what it would have needed.
import { Budget } from '../core/budget.js';
import type { Kind, ManifestSet } from '../core/manifest.js';
import { Problem } from '../core/problem.js';
import { countOf, listOf } from '../core/words.js';
import { isOfKind } from '../manifests/index.js';
import type { Answer } from './conclude.js';
import { contextFor, type Loaded } from './load/index.js';
import type { ParsedRequest } from './load/request.js';
import type { Site } from './load/site.js';
import { repositoryRules } from './rules.js';

type Respond = (request: ParsedRequest, loaded: Loaded) => Answer;

/** The shared files do not have what the request names, and these scopes do. */
export class ScopeNeeded extends Problem {
  constructor(
    { code, detail, errors }: Problem,
    readonly scopes: readonly string[],
  ) {
    super(code, `${detail} It can be answered in ${listOf(scopes, 'or')}: name one in the option scope.`, errors);
  }
}

function notingKinds(context: ManifestSet, kinds: Set<Kind>): ManifestSet {
  const noted = (kind: Kind): Kind => {
    kinds.add(kind);
    return kind;
  };
  return {
    ofKind: (kind) => context.ofKind(noted(kind)),
    ofKinds: (several) => context.ofKinds(several.map(noted)),
    latest: (kind) => context.latest(noted(kind)),
  };
}

function scopesHolding(kinds: ReadonlySet<Kind>, site: Site): string[] {
  const scopes = [...site.repository(undefined).scopes];
  const holding = [...kinds].map((kind) =>
    site.once(`scopes with ${kind.group}/${kind.kind}`, () => {
      return new Set(scopes.filter(([, own]) => own.some((each) => isOfKind(each, kind))).map(([name]) => name));
    }),
  );
  return scopes.map(([name]) => name).filter((name) => holding.some((names) => names.has(name)));
}

function attempt(request: ParsedRequest, loaded: Loaded, respond: Respond): Answer | Problem {
  try {
    return respond(request, loaded);
  } catch (error) {
    if (error instanceof Problem) return error;
    throw error;
  }
}

/** Hints are left out, since they list whatever names are known. */
function gistOf(outcome: Answer | Problem): string {
  if (outcome instanceof Problem) return '';
  return JSON.stringify(outcome.report, (key, value) => (key === 'hint' ? undefined : value));
}

function warningOf(scopes: readonly string[], untried: number): string {
  const found = scopes.length > 0 ? ` The answer is different in ${listOf(scopes)}.` : '';
  const rest =
    untried > 0 ? ` For ${countOf(untried, 'scope')}, it was too much work to find out whether it differs.` : '';
  return `No scope was chosen, so only the shared files of the site context were used.${found}${rest}`;
}

/** Answers, and warns if a scope that the caller did not choose would have changed the answer. */
export function respondAndTryScopes(request: ParsedRequest, loaded: Loaded, respond: Respond): Answer {
  const { site, common, budget, findings } = request;
  const { context } = loaded;
  if (!site?.repository(undefined).scopes.size || !context || common.scope !== undefined)
    return respond(request, loaded);

  const kinds = new Set<Kind>();
  const shared = attempt(request, { ...loaded, context: notingKinds(context, kinds) }, respond);
  if (shared instanceof Problem && shared.code === 'limit-exceeded') throw shared;
  const gist = gistOf(shared);
  const untried = scopesHolding(kinds, site);
  const scopes: string[] = [];
  for (let allowance = budget.limits.optionalSteps; allowance > 0 && untried.length > 0; ) {
    const scope = untried.shift() ?? '';
    const fresh = { budget: new Budget(budget.limits), findings: findings.fresh() };
    const inScope = { ...request, ...fresh, common: { ...common, scope } };
    if (gistOf(attempt(inScope, { ...loaded, ...contextFor(inScope) }, respond)) !== gist) scopes.push(scope);
    allowance -= fresh.budget.spent;
  }

  if (shared instanceof Problem) throw scopes.length > 0 ? new ScopeNeeded(shared, scopes) : shared;
  if (scopes.length + untried.length === 0) return shared;
  findings.add(repositoryRules['scope-not-chosen'], { message: warningOf(scopes, untried.length) });
  return { ...shared, report: { ...shared.report, findings: findings.list() }, neededScopes: [...scopes, ...untried] };
}
