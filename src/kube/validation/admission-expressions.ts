// The CEL of webhooks and admission policies.

import { type CelFault, Refusal } from '../cel/errors.js';
import { compileExpression, SERVER_LIMITS } from '../cel/expression.js';
import { parse } from '../cel/parse.js';
import { commonType, DYN, describe, objectType, type Type } from '../cel/types.js';
import { invalid } from '../field-errors.js';
import type { Fields } from './fields.js';

/** The server knows no more of these than Lotse does. */
const UNTYPED = ['object', 'oldObject', 'params'];
const ALWAYS_DECLARED = ['object', 'oldObject', 'request', 'namespaceObject', 'authorizer'];

/** What a policy declares for its expressions. A webhook declares nothing. */
export interface Declared {
  readonly hasParams?: boolean;
  readonly variables?: ReadonlySet<string>;
}

function variablesOf({ hasParams, variables }: Declared): Type {
  const ofPolicy = objectType('variables', (name) => (variables?.has(name) ? DYN : undefined));
  return objectType('', (name) => {
    if (name === 'variables') return ofPolicy;
    return ALWAYS_DECLARED.includes(name) || (name === 'params' && hasParams) ? DYN : undefined;
  });
}

function syntaxFault(text: string): CelFault | undefined {
  try {
    parse(text);
    return undefined;
  } catch (error) {
    if (error instanceof Refusal) return error.fault;
    throw error;
  }
}

/** Lotse lacks the types of `request` and `authorizer`, so of the compiler's faults only an unknown name is certain. */
function faultOf(text: string, declared: Declared, result: Type | undefined, { meter }: Fields): string | undefined {
  meter.charge(text.length);
  const syntax = syntaxFault(text);
  if (syntax) return syntax.kind === 'invalid' ? syntax.message : undefined;
  const environment = { variables: variablesOf(declared), limits: SERVER_LIMITS };
  const { expression, fault } = compileExpression(text, environment, meter);
  if (!expression) return fault.unknownName === undefined ? undefined : fault.message;
  const { type, uses } = expression;
  const isBareField = uses.functions.size === 0 && [...uses.fields.keys()].every((name) => UNTYPED.includes(name));
  if (!result || (commonType(type, result) && !(isBareField && type.name === DYN.name))) return undefined;
  return `it must give a ${describe(result)}, but gives ${describe(type)}`;
}

export function requireExpression(owner: Fields, key: string, declared: Declared, result?: Type): void {
  const text = owner.require(key);
  if (text === '' || text.length > SERVER_LIMITS.expressionBytes) return;
  const fault = faultOf(text, declared, result, owner);
  if (fault) owner.add(invalid(owner.path(key), undefined, 'is not valid CEL', `CEL says: ${fault}.`));
}
