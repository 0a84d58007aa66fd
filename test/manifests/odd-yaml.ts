// Documents that are mostly well formed, from the pieces on which two readers of YAML could disagree.
import fc from 'fast-check';

const KEYS = ['a', 'b', 'a.b/c-d', 'on', '0x1F', '1.50', 'null', '__proto__', 'c', 'd', 'e', 'f'];
const ODD_LINES = [
  '',
  '   ',
  '# c',
  '\t',
  '...',
  '? a',
  ': a',
  '"a": 1',
  '<<: {a: 1}',
  'a : 1',
  'a:b',
  '-',
  '- ',
  'a:\t1',
];
const WORDS = [
  ...[
    'a',
    'a b',
    'a  b ',
    '1',
    '-1',
    '010',
    '1e3',
    '99999999999999999999',
    'yes',
    'null',
    '~',
    '.inf',
    '/a',
    '--a=b',
    'é',
  ],
  ...[
    'a:b',
    'a:',
    'a: b',
    'a#b',
    'a # c',
    '# c',
    'a,b',
    'a[0] b',
    'a\tb',
    'a\t',
    '\u00a0a',
    '\uFEFFa',
    'a\u0001',
    '',
    '',
    '',
    '',
  ],
  ...[
    '"a"',
    '""',
    "''",
    "'a''b'",
    '"a\\n"',
    '"a: b"',
    '"a" # c',
    '"a"# c',
    '"a" b',
    '"a',
    'a"',
    "'a",
    "a'",
    '"1"',
    '"a\\',
  ],
  ...[
    '|',
    '|-',
    '|+',
    '>',
    '>-',
    '>+',
    '|2',
    '| # c',
    '| a',
    '[]',
    '{}',
    '[a, b]',
    '{a: 1, a: 2}',
    '{a:}',
    '[a,',
    'b] ',
    '[a]: b',
  ],
  ...['&x a', '*x', '[&x a, *x]', '[*x]', '!!str 1', '- a', '-', '? a', '---', '... a', '%a', '@a', ', a', ':a', '-a'],
];

const word = fc.constantFrom(...WORDS);
const entry = fc.tuple(fc.constantFrom(...KEYS), word).map(([key, value]) => `${key}:${value && ` ${value}`}`);
const indented = (lines, width) => lines.map((line) => ' '.repeat(width) + line);

const { lines } = fc.letrec((tie) => ({
  lines: fc.array(tie('nested'), { minLength: 1, maxLength: 2 }).map((groups) => groups.flat()),
  below: fc.oneof(
    { maxDepth: 3 },
    { weight: 3, arbitrary: fc.constant([]) },
    fc.array(fc.oneof(word, fc.constantFrom(...ODD_LINES)), { maxLength: 2 }),
    tie('lines'),
    tie('lines').map(([first, ...others]) => [`- ${first}`, ...indented(others, 2)]),
    fc.array(word, { maxLength: 2 }).map((items) => items.map((item) => `- ${item}`)),
  ),
  nested: fc
    .tuple(fc.oneof(entry, fc.constantFrom('g:', 'h:', 'i: |')), fc.constantFrom(0, 1, 2, 2, 4), tie('below'))
    .map(([head, width, below]) => [head, ...indented(below, width)]),
}));

export const oddYaml = fc
  .tuple(lines, fc.constantFrom(0, 0, 2), fc.constantFrom('', '\n', '\n\n', '\n  ', '\n# c'))
  .map(([all, width, end]) => indented(all, width).join('\n') + end);
