import { excerpt, fail } from '../errors.js';
import type { Compiled, Run, Scope } from '../scope.js';
import { DYN, type Type, typeOf } from '../types.js';
import type { Value } from '../values.js';

const STEPS_PER_PARSE = 10;

export interface Overload {
  name: string;
  isMethod: boolean;
  /** The receiver comes first. */
  parameters: Type[];
  result: Type;
  apply(run: Run, ...args: Value[]): Value;
  /** Looks at the constant arguments at compile time. It may fail, or give an overload that is specialised for them. */
  prepare?(args: Compiled[], scope: Scope): Overload | undefined;
}

/** Reads `int` or `map<A,B>`. A signature nests no deeper than `list<optional<A>>`. */
function readType(text: string): Type {
  const [, name = text, inner] = /^(\w+)<(.*)>$/.exec(text) ?? [];
  return typeOf(name, ...(inner?.split(',').map(readType) ?? []));
}

/** `signature` is `name(int, int): int`, or `string::name(int): int` for a method. The arguments have these types. */
export function overload(signature: string, apply: (run: Run, ...args: never[]) => Value): Overload {
  const [, receiver, name = '', parameters = '', result] = /^(?:(.+)::)?(.+)\((.*)\): (.+)$/.exec(signature) ?? [];
  return {
    name,
    isMethod: receiver !== undefined,
    parameters: [receiver ?? '', ...parameters.split(', ')].filter((text) => text !== '').map(readType),
    result: result ? readType(result) : DYN,
    apply: apply as Overload['apply'],
  };
}

/** A function such as `ip(text)` and its test `isIP(text)`. `read` gives undefined for a text that is not `what`. */
export function parsers(
  [name, test]: [string, string],
  what: string,
  read: (text: string) => Value | undefined,
): Overload[] {
  return [
    overload(`${name}(string): ${name}`, (run, text: string) => {
      return charged(run, text, read) ?? fail(`${excerpt(text)} is not ${what}`);
    }),
    overload(`${test}(string): bool`, (run, text: string) => charged(run, text, read) !== undefined),
  ];
}

/** Pays for parsing a text, and parses it. */
export function charged<Result>(run: Run, text: string, read: (text: string) => Result): Result {
  run.charge(STEPS_PER_PARSE + text.length);
  return read(text);
}
