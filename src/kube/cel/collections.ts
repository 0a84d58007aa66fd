import { chargeKey } from './compare.js';
import { refuse } from './errors.js';
import type { Syntax, SyntaxOf } from './parse.js';
import type { Compiled, Run, Scope } from './scope.js';
import { DYN, describe, openType, parameterOf, sameType, type Type, typeOf } from './types.js';
import { asOptional, CelMap, type Value } from './values.js';

/** An entry takes several times the memory and the time of a list's item. */
export const STEPS_PER_ENTRY = 3;

interface Member {
  written: Compiled;
  type: Type;
  /** Gives undefined for an optional member that is absent. */
  evaluate(run: Run): Value | undefined;
}

function compileMember({ value, isOptional }: { value: Syntax; isOptional: boolean }, scope: Scope): Member {
  const written = scope.compile(value, scope);
  const { type, evaluate } = written;
  if (!isOptional) return { written, type, evaluate };
  // Even `dyn` will not do: the API server drops the request that brings such a rule.
  if (type.name !== 'optional') refuse(`expected an optional, found ${describe(type)}`, value.at);
  return { written, type: parameterOf(type, 0), evaluate: (run) => asOptional(evaluate(run)).value };
}

function sharedType(members: { type: Type }[], at: number, scope: Scope): Type {
  return members.reduce((shared, { type }) => {
    const same = sameType(shared, type);
    if (same || scope.allowsMixedLiterals) return same ?? DYN;
    return refuse(`a literal cannot mix ${describe(shared)} and ${describe(type)}`, at);
  }, openType());
}

export function compileList(syntax: SyntaxOf<'list'>, scope: Scope): Compiled {
  const items = syntax.items.map((item) => compileMember(item, scope));
  return {
    type: typeOf('list', sharedType(items, syntax.at, scope)),
    members: items.map((item) => item.written),
    evaluate: (run) => {
      run.charge(1 + items.length);
      return items.map((item) => item.evaluate(run)).filter((value) => value !== undefined);
    },
  };
}

export function compileMap(syntax: SyntaxOf<'map'>, scope: Scope): Compiled {
  const entries = syntax.entries.map((entry) => ({
    key: scope.compile(entry.key, scope),
    value: compileMember(entry, scope),
  }));
  const keys = entries.map((entry) => entry.key);
  if (keys.some(({ type }) => type.name === 'bytes')) refuse('bytes cannot be the key of a map', syntax.at);
  const values = entries.map((entry) => entry.value);
  return {
    type: typeOf('map', sharedType(keys, syntax.at, scope), sharedType(values, syntax.at, scope)),
    members: values.map((value) => value.written),
    evaluate: (run) => {
      run.charge(STEPS_PER_ENTRY * (1 + entries.length));
      const map = new CelMap();
      for (const entry of entries) {
        const key = entry.key.evaluate(run);
        const value = entry.value.evaluate(run);
        chargeKey(run, key);
        if (value === undefined) map.delete(key);
        else map.set(key, value);
      }
      return map;
    },
  };
}
