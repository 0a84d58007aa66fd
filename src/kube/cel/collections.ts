import { chargeKey } from './compare.js';
import { Refusal, refuse } from './errors.js';
import type { Syntax, SyntaxOf } from './parse.js';
import type { Compiled, Run, Scope } from './scope.js';
import { commonType, DYN, describe, isOpen, openType, parameterOf, sameType, type Type, typeOf } from './types.js';
import { asOptional, CelMap, Message, type Value } from './values.js';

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
  scope.uses.hasEmptyMember ||=
    members.length > 1 && members.some(({ type }) => [type, ...type.parameters].some(isOpen));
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

export function compileMessage({ name, fields, at }: SyntaxOf<'message'>, scope: Scope): Compiled {
  if (name.startsWith('google.protobuf.')) {
    throw new Refusal({ kind: 'unsupported', message: 'Lotse does not evaluate protobuf messages' }, at);
  }
  const type = scope.environment.messageType?.(name) ?? refuse(`there is no type ${name}`, at);
  const members = fields.map((field) => {
    const member = compileMember(field, scope);
    const declared = type.fields?.(field.name) ?? refuse(`${name} has no field ${field.name}`, field.value.at);
    if (commonType(declared, member.type)) return { name: field.name, evaluate: member.evaluate };
    return refuse(`${field.name} must be ${describe(declared)}, and is ${describe(member.type)}`, field.value.at);
  });
  return {
    type,
    evaluate: (run) => {
      run.charge(STEPS_PER_ENTRY * (1 + members.length));
      const message = new Message(name);
      for (const member of members) {
        const value = member.evaluate(run);
        if (value !== undefined) message.set(member.name, value);
      }
      return message;
    },
  };
}
