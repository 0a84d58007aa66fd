import type { ASTNode } from '@marcbachmann/cel-js';
import { refuse } from './errors.js';
import { MAX_DEPTH, parseSource, readLiteral, readNumber, type Source, sourceOf, tooDeep } from './source.js';
import type { Value } from './values.js';

/** `isOptional` stands for the `?` in `a.?b`, `a[?b]`, `[?a]` and `{?k: v}`. Operators are calls. */
interface Shapes {
  literal: { value: Value };
  name: { name: string };
  select: { target: Syntax; field: string; isOptional: boolean };
  index: { target: Syntax; index: Syntax; isOptional: boolean };
  call: { name: string; target?: Syntax; args: Syntax[] };
  list: { items: { value: Syntax; isOptional: boolean }[] };
  map: { entries: { key: Syntax; value: Syntax; isOptional: boolean }[] };
  message: { name: string; fields: { name: string; value: Syntax; isOptional: boolean }[] };
  logic: { operator: '&&' | '||'; terms: Syntax[] };
  choice: { condition: Syntax; ifTrue: Syntax; ifFalse: Syntax };
}
export type SyntaxOf<Kind extends keyof Shapes> = { kind: Kind; at: number } & Shapes[Kind];
export type Syntax = { [Kind in keyof Shapes]: SyntaxOf<Kind> }[keyof Shapes];

/** `a.b.c`, when the syntax is nothing more than that. */
export function dottedName(syntax: Syntax): string | undefined {
  if (syntax.kind === 'name') return syntax.name;
  if (syntax.kind !== 'select' || syntax.isOptional) return undefined;
  const parent = dottedName(syntax.target);
  return parent && `${parent}.${syntax.field}`;
}

type NodeOf<Operator> = Extract<ASTNode, { op: Operator }>;
type Read = (node: ASTNode) => Syntax;

/** Claims the `?` that stands before a node, with nothing but blanks and opening brackets in between. */
function takeOptionalMark(source: Source, node: ASTNode): boolean {
  let offset = node.start - 1;
  while (/[\s(.]/.test(source.code.charAt(offset))) offset -= 1;
  return source.optionalMarks.delete(offset);
}

function readUnary(node: NodeOf<'!_' | '-_'>, source: Source, read: Read): Syntax {
  const operand = node.args;
  const at = node.start;
  const isAdjacent = !source.code.slice(at, operand.start).includes('(');
  // Kubernetes' parser drops a doubled sign, and takes a minus as part of the number that follows.
  if (isAdjacent && operand.op === node.op) return read(operand.args);
  if (isAdjacent && (operand.op === '!_' || operand.op === '-_'))
    refuse('syntax error: "!" and "-" cannot follow each other', at);
  const isNumber = operand.op === 'value' && ['bigint', 'number'].includes(typeof operand.args);
  if (isAdjacent && isNumber && node.op === '-_') {
    return { kind: 'literal', at, value: readNumber(source.text.slice(operand.start, operand.end), -1, at) };
  }
  return { kind: 'call', at, name: node.op.charAt(0), args: [read(operand)] };
}

function readChoice({ args: [condition, ifTrue, ifFalse] }: NodeOf<'?:'>, { code }: Source, read: Read): Syntax {
  const at = code.indexOf('?', condition.end);
  if (ifTrue.op === '?:') {
    const innerAt = code.indexOf('?', ifTrue.args[0].end);
    const between = code.slice(at, innerAt);
    if (between.split('(').length === between.split(')').length) {
      refuse('syntax error: a ?: between "?" and ":" needs brackets', innerAt);
    }
  }
  return { kind: 'choice', at, condition: read(condition), ifTrue: read(ifTrue), ifFalse: read(ifFalse) };
}

function readMethodCall({ args: [name, target, args] }: NodeOf<'rcall'>, { code }: Source, read: Read): Syntax {
  return { kind: 'call', at: code.indexOf(name, target.end), name, target: read(target), args: args.map(read) };
}

function readIndex({ pos: at, args: [target, index] }: NodeOf<'[]' | '[?]'>, source: Source, read: Read): Syntax {
  return { kind: 'index', at, isOptional: takeOptionalMark(source, index), target: read(target), index: read(index) };
}

function readList({ pos: at, args }: NodeOf<'list'>, source: Source, read: Read): Syntax {
  const items = args.map((item) => ({ isOptional: takeOptionalMark(source, item), value: read(item) }));
  return { kind: 'list', at, items };
}

function readMap({ pos: at, args }: NodeOf<'map'>, source: Source, read: Read): Syntax {
  const entries = args.map(([key, value]) => ({
    isOptional: takeOptionalMark(source, key),
    key: read(key),
    value: read(value),
  }));
  const name = source.messageNames.get(at);
  if (name === undefined) return { kind: 'map', at, entries };
  const fields = entries.map(({ key, ...field }) =>
    key.kind === 'name' ? { name: key.name, ...field } : refuse(`a field of ${name} needs a plain name`, key.at),
  );
  return { kind: 'message', at, name, fields };
}

function readBinary([left, right]: [ASTNode, ASTNode], source: Source, read: Read): Syntax {
  const gap = source.code.slice(left.end, right.start);
  const name = gap.replace(/[\s().]/g, '');
  return { kind: 'call', at: left.end + gap.indexOf(name), name, args: [read(left), read(right)] };
}

/** A chain of `&&` is one level, however long it is. */
function readLogic(node: NodeOf<'&&' | '||'>, read: Read): Syntax {
  const terms: ASTNode[] = [];
  let rest: ASTNode = node;
  while (rest.op === node.op) {
    terms.push(rest.args[1]);
    rest = rest.args[0];
  }
  return { kind: 'logic', at: node.start, operator: node.op, terms: [rest, ...terms.reverse()].map(read) };
}

function readNode(node: ASTNode, source: Source, depth: number): Syntax {
  const at = node.pos;
  if (depth > MAX_DEPTH) throw tooDeep(at);
  const read: Read = (child) => readNode(child, source, depth + 1);
  switch (node.op) {
    case 'value':
      return { kind: 'literal', at, value: readLiteral(source.text.slice(node.start, node.end), at) };
    case 'id':
      return { kind: 'name', at, name: source.code.slice(at, node.end) };
    case '.':
    case '.?':
      return {
        kind: 'select',
        at,
        target: read(node.args[0]),
        field: source.code.slice(at, node.end),
        isOptional: node.op === '.?',
      };
    case '[]':
    case '[?]':
      return readIndex(node, source, read);
    case 'call':
      return { kind: 'call', at, name: node.args[0], args: node.args[1].map(read) };
    case 'rcall':
      return readMethodCall(node, source, read);
    case 'list':
      return readList(node, source, read);
    case 'map':
      return readMap(node, source, read);
    case '?:':
      return readChoice(node, source, read);
    case '&&':
    case '||':
      return readLogic(node, read);
    case '!_':
    case '-_':
      return readUnary(node, source, read);
    default:
      return readBinary(node.args, source, read);
  }
}

export function parse(text: string): Syntax {
  const source = sourceOf(text);
  const syntax = readNode(parseSource(source), source, 0);
  for (const stray of source.optionalMarks) refuse('syntax error: unexpected "?"', stray);
  return syntax;
}
