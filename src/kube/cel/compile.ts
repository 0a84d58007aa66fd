import { compileHas, compileIndex, compileName, compileSelect } from './access.js';
import { compileCall } from './calls.js';
import { compileList, compileMap, compileMessage } from './collections.js';
import { compileComprehension } from './comprehensions.js';
import { refuseOnFailure } from './errors.js';
import { compileChoice, compileLogic, compileOptionalMacro } from './logic.js';
import type { Syntax } from './parse.js';
import { type Compiled, constant, type Scope } from './scope.js';
import { current, typeOf } from './types.js';
import { kindOf } from './values.js';

/** Parsing and checking a node takes about as long as this many steps of evaluation. */
const STEPS_PER_NODE = 10;

function compileByKind(syntax: Syntax, scope: Scope): Compiled {
  switch (syntax.kind) {
    case 'literal':
      return constant(typeOf(kindOf(syntax.value)), syntax.value);
    case 'name':
      return compileName(syntax, scope);
    case 'select':
      return compileSelect(syntax, scope);
    case 'index':
      return compileIndex(syntax, scope);
    case 'list':
      return compileList(syntax, scope);
    case 'map':
      return compileMap(syntax, scope);
    case 'message':
      return compileMessage(syntax, scope);
    case 'logic':
      return compileLogic(syntax, scope);
    case 'choice':
      return compileChoice(syntax, scope);
    case 'call':
      if (syntax.name === 'has' && !syntax.target && syntax.args.length === 1) return compileHas(syntax, scope);
      return compileComprehension(syntax, scope) ?? compileOptionalMacro(syntax, scope) ?? compileCall(syntax, scope);
  }
}

/** Checks the types and builds closures, in one pass. */
export function compileSyntax(syntax: Syntax, scope: Scope): Compiled {
  const compiled = refuseOnFailure(syntax.at, () => {
    const part = compileByKind(syntax, scope);
    return { ...part, type: current(part.type) };
  });
  scope.uses.hasDyn ||= [compiled.type, ...compiled.type.parameters].some(({ name }) => name === 'dyn');
  scope.meter.charge(STEPS_PER_NODE + compiled.type.size);
  return compiled;
}
