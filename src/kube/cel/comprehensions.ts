import { STEPS_PER_ENTRY } from './collections.js';
import { chargeKey } from './compare.js';
import { fail, refuse } from './errors.js';
import { sortedByKey } from './library/lists.js';
import { decide } from './logic.js';
import type { Syntax, SyntaxOf } from './parse.js';
import { type Compiled, compileCondition, type Run, type Scope, withLocal } from './scope.js';
import { BOOL, commonType, DYN, describe, INT, isDynamic, openType, parameterOf, type Type, typeOf } from './types.js';
import { asBool, CelMap, kindOf, type Value } from './values.js';

/** The turns of a comprehension. `enter` binds the variables for one turn, and gives its key or index. */
interface Turns {
  count: number;
  enter(turn: number): Value;
}

interface Loop {
  /** The scope of the body, which has the loop's variables. */
  scope: Scope;
  /** The first variable. */
  variable: Syntax;
  keyType: Type;
  start(run: Run): Turns;
}

/** A lone variable gets a list's items or a map's keys. Two get the index or key, and the value. */
function variableTypes(range: Type, count: number, at: number): [Type, Type] {
  if (range.name === 'map' || isDynamic(range)) return [parameterOf(range, 0), parameterOf(range, 1)];
  if (range.name !== 'list') refuse(`a macro needs a list or a map, found ${describe(range)}`, at);
  return count === 1 ? [parameterOf(range, 0), DYN] : [INT, parameterOf(range, 0)];
}

function turnsOver(run: Run, range: Value, slot: number, hasTwoVariables: boolean): Turns {
  function bind(key: Value, value: Value): Value {
    run.locals[slot] = key;
    if (hasTwoVariables) run.locals[slot + 1] = value;
    return key;
  }
  run.charge(1);
  if (Array.isArray(range)) {
    const enter = (turn: number): Value => {
      const item = range[turn] as Value;
      return bind(hasTwoVariables ? BigInt(turn) : item, item);
    };
    return { count: range.length, enter };
  }
  if (!(range instanceof CelMap)) fail(`a macro needs a list or a map, found ${kindOf(range)}`);
  run.charge(range.entries.size);
  const entries = [...range.entries.values()];
  return { count: entries.length, enter: (turn) => bind(...(entries[turn] as [Value, Value])) };
}

function compileLoop(target: Syntax, variable: Syntax, second: Syntax | undefined, outer: Scope): Loop {
  const range = outer.compile(target, outer);
  const [keyType, valueType] = variableTypes(range.type, second ? 2 : 1, target.at);
  if (variable.kind === 'name' && second?.kind === 'name' && variable.name === second.name) {
    refuse('the two variables of a macro must differ', second.at);
  }
  for (const each of [variable, second]) {
    if (each?.kind === 'name' && each.name === '__result__')
      refuse('a macro keeps the name __result__ for itself', each.at);
  }
  const withFirst = withLocal(outer, variable, keyType);
  return {
    scope: second ? withLocal(withFirst, second, valueType) : withFirst,
    variable,
    keyType,
    start: (run) => turnsOver(run, range.evaluate(run), outer.locals.length, second !== undefined),
  };
}

/** `body` is the macro's last argument, and `filter` the one before it, where there is one. */
type Comprehension = (loop: Loop, body: Syntax, filter: Syntax | undefined) => Compiled;
type Visit = (run: Run, visit: (key: Value) => void) => void;

/** Visits the turns that the filter lets through. An error in any turn ends the loop. */
function compileVisit(loop: Loop, filter: Syntax | undefined): Visit {
  const isWanted = filter && compileCondition(filter, loop.scope);
  return (run, visit) => {
    const turns = loop.start(run);
    for (let turn = 0; turn < turns.count; turn += 1) {
      run.charge(1);
      const key = turns.enter(turn);
      if (!isWanted || asBool(isWanted(run))) visit(key);
    }
  };
}

function quantifier(loop: Loop, body: Syntax, decisive: boolean): Compiled {
  const condition = compileCondition(body, loop.scope);
  return {
    type: BOOL,
    evaluate: (run) => {
      const turns = loop.start(run);
      return decide(run, decisive, turns.count, (turn) => {
        turns.enter(turn);
        return condition;
      });
    },
  };
}

function toList(loop: Loop, body: Syntax, filter: Syntax | undefined): Compiled {
  const visit = compileVisit(loop, filter);
  const item = loop.scope.compile(body, loop.scope);
  return {
    type: typeOf('list', item.type),
    evaluate: (run) => {
      const items: Value[] = [];
      visit(run, () => items.push(item.evaluate(run)));
      return items;
    },
  };
}

function existsOne(loop: Loop, body: Syntax): Compiled {
  const { evaluate } = toList(loop, loop.variable, body);
  return { type: BOOL, evaluate: (run) => (evaluate(run) as Value[]).length === 1 };
}

function insert(run: Run, map: CelMap, key: Value, value: Value): void {
  run.charge(STEPS_PER_ENTRY);
  chargeKey(run, key);
  if (map.get(key) !== undefined) fail('the same key is put into a map twice');
  map.set(key, value);
}

function toMap(loop: Loop, body: Syntax, filter: Syntax | undefined): Compiled {
  const visit = compileVisit(loop, filter);
  const value = loop.scope.compile(body, loop.scope);
  return {
    type: typeOf('map', loop.keyType, value.type),
    evaluate: (run) => {
      const map = new CelMap();
      visit(run, (key) => insert(run, map, key, value.evaluate(run)));
      return map;
    },
  };
}

function toMergedMap(loop: Loop, body: Syntax, filter: Syntax | undefined): Compiled {
  const parts = toList(loop, body, filter);
  const partType = parts.type.parameters[0] ?? openType();
  return {
    type:
      commonType(partType, typeOf('map', openType(), openType())) ??
      refuse(`expected a map, found ${describe(partType)}`, body.at),
    evaluate: (run) => {
      const map = new CelMap();
      for (const part of parts.evaluate(run) as Value[]) {
        if (!(part instanceof CelMap)) fail(`expected a map, found ${kindOf(part)}`);
        for (const [key, value] of part.entries.values()) insert(run, map, key, value);
      }
      return map;
    },
  };
}

function sortBy(loop: Loop, body: Syntax): Compiled {
  const key = loop.scope.compile(body, loop.scope);
  loop.scope.uses.functions.add('sortBy');
  return {
    type: typeOf('list', loop.keyType),
    evaluate: (run) => {
      const pairs: [Value, Value][] = [];
      compileVisit(loop, undefined)(run, (item) => pairs.push([key.evaluate(run), item]));
      return sortedByKey(run, pairs);
    },
  };
}

const all: Comprehension = (loop, body) => quantifier(loop, body, false);
const exists: Comprehension = (loop, body) => quantifier(loop, body, true);
const filter: Comprehension = (loop, body) => toList(loop, loop.variable, body);

/** By name and number of arguments. */
const COMPREHENSIONS = new Map<string, [variables: 1 | 2, Comprehension]>([
  ['all/2', [1, all]],
  ['all/3', [2, all]],
  ['exists/2', [1, exists]],
  ['exists/3', [2, exists]],
  ['exists_one/2', [1, existsOne]],
  ['exists_one/3', [2, existsOne]],
  ['existsOne/3', [2, existsOne]],
  ['filter/2', [1, filter]],
  ['map/2', [1, toList]],
  ['map/3', [1, toList]],
  ['sortBy/2', [1, sortBy]],
  ['transformList/3', [2, toList]],
  ['transformList/4', [2, toList]],
  ['transformMap/3', [2, toMap]],
  ['transformMap/4', [2, toMap]],
  ['transformMapEntry/3', [2, toMergedMap]],
  ['transformMapEntry/4', [2, toMergedMap]],
]);

/** Gives undefined when the call is not a comprehension. */
export function compileComprehension({ name, target, args }: SyntaxOf<'call'>, scope: Scope): Compiled | undefined {
  const found = COMPREHENSIONS.get(`${name}/${args.length}`);
  const [first, second] = args;
  const body = args.at(-1);
  if (!found || !target || !first || !body) return undefined;
  const [variables, comprehension] = found;
  const loop = compileLoop(target, first, variables === 2 ? second : undefined, scope);
  return comprehension(loop, body, args.length > variables + 1 ? args[variables] : undefined);
}
