// The library parses the community's JMESPath. Kyverno speaks the original, so the differences are settled here.
import { compile, tokenize } from '@jmespath-community/jmespath';
import { quote } from '../../core/words.js';
import type { Meter } from '../../kube/meter.js';
import { Fault, fail, giveUp } from '../fault.js';

export type Syntax = ReturnType<typeof compile>;

const MAX_LENGTH = 8192;
/** Each tree is kept for the whole request, and takes up to 50 bytes for a character. */
const STEPS_PER_CHARACTER = 6;
/** The parser and the evaluator both recurse, at worst once for each token. */
const MAX_TOKENS = 1000;

/** A raw string, a JSON literal, a quoted name, or the start of one that never ends. */
const QUOTED = /'((?:\\'|\\(?!')|[^'\\])*)'|`((?:\\[\s\S]|[^`\\])*)`|"(?:\\[\s\S]|[^"\\])*"|['`"]/g;

const LATER_ADDITIONS = new Set('Variable Root Assign Question Plus Minus Multiply Divide Modulo Div'.split(' '));
const ATOMS = ['UnquotedIdentifier', 'QuotedIdentifier', 'Literal', 'Current'];
const OPERAND_ENDS = new Set([...ATOMS, 'Rbracket', 'Rbrace', 'Rparen', 'Flatten']);
const OPERAND_STARTS = new Set([...ATOMS, 'Lbrace', 'Not']);
const OPENERS = new Set(['Lbracket', 'Filter', 'Lbrace', 'Lparen']);
const CLOSERS = new Set(['Rbracket', 'Rbrace', 'Rparen']);

function literalOf(value: unknown): string {
  return `\`${JSON.stringify(value).replaceAll('`', '\\u0060')}\``;
}

/** Kyverno keeps both backslashes of `'\\'`, and allows blanks around a JSON literal. */
function withPlainLiterals(text: string): string {
  return text.replace(QUOTED, (whole: string, raw: string | undefined, json: string | undefined) => {
    if (whole.length === 1) throw new SyntaxError('a quote is not closed');
    if (raw !== undefined) return literalOf(raw.replaceAll("\\'", "'"));
    if (json === undefined) return whole;
    try {
      return literalOf(JSON.parse(json.replaceAll('\\`', '`')));
    } catch {
      throw new SyntaxError('backticks must hold JSON');
    }
  });
}

/** Kyverno forgives a missing comma in a call and in a map, but not in a list. */
function checkTokens(types: readonly string[]): void {
  const open: string[] = [];
  let previous = '';
  for (const type of types) {
    const followsOperand = OPERAND_ENDS.has(previous);
    if (LATER_ADDITIONS.has(type) || (type === 'Star' && followsOperand)) {
      throw new SyntaxError('Kyverno has no arithmetic signs, "$", "?" or single "="');
    }
    if (followsOperand && OPERAND_STARTS.has(type) && open.at(-1) === 'Lbracket') {
      throw new SyntaxError('a comma is missing');
    }
    if (OPENERS.has(type)) open.push(type);
    if (CLOSERS.has(type)) open.pop();
    previous = type;
  }
}

export function parseExpression(text: string, meter: Meter): Syntax {
  if (text.length > MAX_LENGTH) giveUp(`an expression is longer than ${MAX_LENGTH} characters`);
  meter.charge(STEPS_PER_CHARACTER * text.length);
  try {
    const plain = withPlainLiterals(text);
    const types = tokenize(plain).map(({ type }) => String(type));
    if (types.length > MAX_TOKENS) giveUp(`an expression has more than ${MAX_TOKENS} parts`);
    checkTokens(types);
    return compile(plain);
  } catch (error) {
    if (error instanceof Fault || !(error instanceof Error)) throw error;
    const reason = error instanceof TypeError ? 'it ends too early' : error.message.replace(/^Syntax error\W+/, '');
    return fail(`${quote(text)} is not valid JMESPath: ${reason}`);
  }
}
