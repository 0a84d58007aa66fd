import type { RE2JS } from 're2js';
import type { Json } from '../../../kube/json.js';
import type { Meter } from '../../../kube/meter.js';

/** An expression behind `&`. */
export type Reference = (item: Json) => Json;
export type Argument = Json | Reference;

export interface CallContext {
  readonly meter: Meter;
  /** The patterns that this request has compiled. */
  readonly patterns: Map<string, RE2JS>;
}

export interface Builtin {
  /** Each is a list of types: those of JSON, `any`, `&`, `strings` and `numbers`. */
  readonly parameters: readonly (readonly string[])[];
  /** The last parameter may be repeated. */
  readonly isVariadic: boolean;
  readonly apply: (context: CallContext, values: readonly Argument[]) => Json;
}

/** `signature` reads like "string, array|object" or "object...". Arguments are checked by it before `apply` runs. */
export function builtin<Values extends unknown[]>(
  signature: string,
  apply: (context: CallContext, ...values: Values) => Json,
): Builtin {
  const parameters = signature.replace('...', '').split(', ');
  return {
    parameters: parameters.map((types) => types.split('|')),
    isVariadic: signature.endsWith('...'),
    apply: (context, values) => apply(context, ...(values as Values)),
  };
}
