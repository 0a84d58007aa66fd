// The CEL of a policy: what an expression may read, and what it must give.
import type { Field } from '../core/manifest.js';
import { compileExpression, type Expression, SERVER_LIMITS } from '../kube/cel/expression.js';
import { NEWER_LIST_FUNCTIONS } from '../kube/cel/library/lists.js';
import { overload } from '../kube/cel/library/overload.js';
import { current, DYN, describe, objectType, STRING, type Type, typeOf } from '../kube/cel/types.js';
import type { Meter } from '../kube/meter.js';
import { toPointer } from '../kube/pointer.js';
import { fail, giveUp, within } from '../kyverno/fault.js';

/** High, since a compiled expression stays in memory. */
const STEPS_PER_CHARACTER = 5;

function objectWith(name: string, fields: Record<string, Type>): Type {
  return objectType(name, (field) => (Object.hasOwn(fields, field) ? fields[field] : undefined));
}

const JSON_PATCH = objectWith('JSONPatch', { op: STRING, path: STRING, from: STRING, value: DYN });
const REQUEST = objectType('request', (field) => {
  if (field === 'dryRun') return typeOf('bool');
  return ['name', 'namespace', 'operation', 'subResource'].includes(field) ? STRING : DYN;
});

export const RESULT_TYPES = {
  condition: typeOf('bool'),
  JSONPatch: typeOf('list', JSON_PATCH),
  ApplyConfiguration: objectType('Object', () => DYN),
};

const ESCAPE_KEY = overload('jsonpatch.escapeKey(string): string', (run, key: string) => {
  run.chargeText(2 * key.length);
  return toPointer([key]).slice(1);
});

function messageType(name: string): Type | undefined {
  if (name === 'JSONPatch') return JSON_PATCH;
  return /^Object(\.|$)/.test(name) ? objectType(name, () => DYN) : undefined;
}

/** A variable keeps the plain parts of its type. An object or an optional becomes dyn. */
export function typeOfVariable({ name, parameters }: Type): Type {
  if (name === 'list' || name === 'map') return typeOf(name, ...parameters.map(typeOfVariable));
  return /^(bool|bytes|double|duration|int|string|timestamp|uint)$/.test(name) ? typeOf(name) : DYN;
}

export interface Declarations {
  /** Kyverno has libraries of its own, and they grow. */
  readonly isKyverno: boolean;
  readonly hasNewerLists: boolean;
  readonly hasParams: boolean;
  readonly variables: ReadonlyMap<string, Type> | undefined;
}

/** A Fault is the policy's refusal, or what Lotse does not evaluate. Its type must be `result` exactly: dyn will not do. */
export function compile(field: Field, declared: Declarations, meter: Meter, result?: Type): Expression {
  const { isKyverno, hasNewerLists, hasParams, variables } = declared;
  const names = {
    ...{ object: DYN, oldObject: DYN, namespaceObject: DYN, request: REQUEST },
    ...(hasParams && { params: DYN }),
    ...(variables && { variables: objectType('variables', (name) => variables.get(name)) }),
  };
  const environment = { variables: objectWith('', names), limits: SERVER_LIMITS, functions: [ESCAPE_KEY], messageType };
  const text = String(field.value);
  meter.charge(STEPS_PER_CHARACTER * Math.min(text.length, SERVER_LIMITS.expressionBytes));
  const { expression, fault } = compileExpression(text, environment, meter);
  return within(field, () => {
    if (!expression) {
      const { kind, message, unknownName = '', isUnknownFunction } = fault;
      if (unknownName === 'authorizer') giveUp('only a cluster knows what a user may do');
      const mayBeKyvernos = isKyverno && (isUnknownFunction || /^\w+$/.test(unknownName));
      if (mayBeKyvernos) giveUp(`Lotse lacks Kyverno's own libraries: ${message}`);
      return kind === 'invalid' ? fail(message) : giveUp(message);
    }
    const newer = hasNewerLists ? undefined : NEWER_LIST_FUNCTIONS.find((name) => expression.uses.functions.has(name));
    if (newer) giveUp(`Kubernetes 1.34 refuses a policy with ${newer}(), and later versions may take it`);
    const type = current(expression.type);
    if (!result || describe(type) === describe(result)) return { ...expression, type };
    return fail(`the expression must give ${describe(result)}, but gives ${describe(type)}`);
  });
}
