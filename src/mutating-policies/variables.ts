// The values that a policy's expressions get.
import { clip } from '../core/words.js';
import { cannotEvaluate, Failure } from '../kube/cel/errors.js';
import type { Expression } from '../kube/cel/expression.js';
import { fromJson, JsonStruct } from '../kube/cel/json-values.js';
import { type CelMap, Struct, type Value } from '../kube/cel/values.js';
import { childOf, isObject, type Json, type JsonObject } from '../kube/json.js';
import type { Meter } from '../kube/meter.js';
import { Fault } from '../kyverno/fault.js';
import type { Request } from './match.js';
import type { Compiled } from './policy.js';

export function faultOf({ kind, message }: Failure): Fault {
  return new Fault(kind === 'invalid' ? 'error' : 'not-evaluated', message);
}

export function evaluate(expression: Expression, variables: CelMap, meter: Meter): Value {
  const result = expression.evaluate(variables, meter);
  if (result instanceof Failure) throw faultOf(result);
  return result;
}

/** The API server drops the nulls from an object's maps before any policy sees it. */
class AdmittedObject extends JsonStruct {
  protected override read(name: string): Value | undefined {
    return super.read(name) ?? undefined;
  }

  protected override convert(child: Json, name: string): Value {
    if (!Array.isArray(child))
      return isObject(child) ? new AdmittedObject(child, this.meter) : super.convert(child, name);
    this.meter.charge(2 * child.length);
    return child.map((item) => this.convert(item, name));
  }
}

/** An object of which Lotse knows a part. A Failure among its fields is thrown when that field is read. */
class PartlyKnown extends Struct {
  constructor(
    private readonly path: string,
    private readonly known: (name: string) => Value | Failure | undefined,
  ) {
    super();
  }

  protected names(): never {
    return cannotEvaluate(`it reads the whole of ${this.path}`);
  }

  protected read(name: string): Value {
    const value = this.known(name);
    if (value instanceof Failure) throw value;
    const path = [this.path, clip(name, 100)].filter(Boolean).join('.');
    return value === undefined ? cannotEvaluate(`only a cluster knows ${path}`) : value;
  }
}

function requestValue(request: Request, meter: Meter): Value {
  const { group, version, plural, name, namespace, operation, resource } = request;
  const kind = { group, version, kind: resource.kind ?? '' };
  const known = { name, namespace, operation, kind, resource: { group, version, resource: plural } };
  return new PartlyKnown('request', (key) => {
    const field = childOf(known, key);
    return field && fromJson(field, meter);
  });
}

interface References {
  readonly params: JsonObject | null;
  readonly namespaceObject: JsonObject | undefined;
}

/** The policy's own variables are worked out in their order. One that fails matters only where it is read. */
export function variablesOf(request: Request, references: References, own: readonly Compiled[], meter: Meter): CelMap {
  const { params, namespaceObject } = references;
  const results = new Map<string, Value | Failure>();
  const values: Record<string, Value | undefined> = {
    object: new AdmittedObject(request.resource, meter),
    oldObject: request.operation === 'CREATE' ? null : undefined,
    params: params && new AdmittedObject(params, meter),
    namespaceObject: namespaceObject && new AdmittedObject(namespaceObject, meter),
    request: requestValue(request, meter),
    variables: new PartlyKnown('variables', (name) => results.get(name)),
  };
  const all = new PartlyKnown('', (name) => values[name]);
  meter.charge(10 + own.length);
  for (const { name, expression } of own) {
    const isFault = expression instanceof Fault;
    results.set(name, isFault ? new Failure(expression.message, 'unsupported') : expression.evaluate(all, meter));
  }
  return all;
}
