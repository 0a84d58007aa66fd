import { checkRules } from '../check/index.js';
import { commonRules } from '../core/common-rules.js';
import { didYouMean } from '../core/nearest.js';
import { Problem } from '../core/problem.js';
import type { Rule } from '../core/rule.js';
import { quote } from '../core/words.js';
import { kastenRules } from '../kasten/index.js';
import { memcachedRules } from '../memcached/index.js';
import { olmRules } from '../olm/index.js';
import { profileRules } from '../profiles/index.js';
import { sspRules } from '../ssp/index.js';

const TABLES: Record<string, Rule>[] = [
  commonRules,
  olmRules,
  kastenRules,
  sspRules,
  memcachedRules,
  profileRules,
  checkRules,
];

export const RULES: ReadonlyMap<string, Rule> = new Map(TABLES.flatMap((table) => Object.entries(table)));

export function findRule(id: string): Rule {
  const rule = RULES.get(id);
  if (rule) return rule;
  throw new Problem('not-found', `There is no rule ${quote(id)}. ${suggestRule(id)}`);
}

export function suggestRule(id: string): string {
  return didYouMean(id, RULES.keys()) ?? 'GET /v1/rules lists them.';
}
