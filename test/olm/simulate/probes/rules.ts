// Whole rules: loops, context, variables and how rules follow each other. "D" stands for the probe's data.
import { adding, when } from '../support.js';

const out = (value) => adding('/spec/out', value);
const append = (value) => adding('/spec/out/-', value);
const each = (list, rest) => ({ mutate: { foreach: [{ list, ...rest }] } });
const variable = (name, definition) => ({ name, variable: definition });
const withVariable = (definition, value = '{{ v }}') => [{ context: [variable('v', definition)], mutate: out(value) }];
const guarded = (preconditions) => [{ preconditions, mutate: out(1) }];
const merging = (patchStrategicMerge) => [{ mutate: { patchStrategicMerge } }];
const yes = { key: 'a', operator: 'Equals', value: 'a' };
const no = { ...yes, value: 'b' };
const failing = { ...yes, key: '{{ D.missing }}' };
const rename = { patchesJson6902: '- {op: replace, path: /spec/data/text, value: renamed}' };
const broken = { patchesJson6902: '- {op: replace, path: /spec/nowhere, value: 1}' };
const KEY = variable('k', { value: 'text' });

export const RULES = {
  'nested: a key from a variable': [{ context: [KEY], mutate: out('{{ D.{{ k }} }}') }],
  'nested: in quotes outside a loop': [{ context: [KEY], mutate: out('"{{ D.{{ k }} }}"') }],
  'nested: a key in a loop': [{ context: [KEY], ...each('D.list', append('{{ D.{{ k }} }}')) }],
  'nested: a key in a precondition': [
    { context: [KEY], preconditions: when('{{ D.{{ k }} }}', 'Equals', 'manager'), mutate: out(1) },
  ],
  'nested: a quoted key in a loop': [each('D.list', append(`{{ D.map."{{ element }}" || 'x' }}`))],
  'nested: a missing key': [each('D.list', append('{{ D.{{ element }} }}'))],
  'nested: a filter in a loop': [each('D.list', append("{{ length(D.list[?@ == '{{ element }}']) }}"))],
  'nested: a filter outside a loop': [{ context: [KEY], mutate: out("{{ length(D.list[?@ == '{{ k }}']) }}") }],
  'nested: a subscript in a precondition': [
    each('D.list', { preconditions: when('{{ D.numbers[{{ elementIndex }}] }}', 'Equals', 1), ...append(1) }),
  ],
  'nested: three deep': [
    {
      context: [KEY, variable('m', { value: { text: 'list' } })],
      ...each('D.list', append('{{ D.{{ m.{{ k }} }} }}')),
    },
  ],
  'nested: in a context variable': [
    { context: [KEY, variable('v', { value: '{{ D.{{ k }} }}' })], mutate: out('{{ v }}') },
  ],
  'nested: an unknown outer variable': [each('D.list', append('{{ zzz.{{ element }} }}'))],
  'a later rule sees an earlier one': [{ mutate: rename }, { mutate: out('{{ D.text }}') }],
  'a later rule sees an earlier loop': [each('D.list', rename), { mutate: out('{{ D.text }}') }],
  'a later loop sees an earlier one': [
    {
      mutate: {
        foreach: [
          { list: 'D.list', ...rename },
          { list: '[D.text]', ...append('{{ element }}') },
        ],
      },
    },
  ],
  'a turn sees the turn before': [
    each('D.list', { patchesJson6902: '- {op: add, path: /spec/data/text, value: "{{ D.text }}+"}' }),
  ],
  'an outer turn sees the inner loop before': [
    each('D.list', { foreach: [{ list: '[element]', ...adding('/spec/data/text', '{{ D.text }}+') }] }),
  ],
  'an inner loop sees the inner loop before': [
    each('D.items', {
      foreach: [
        { list: '[element]', ...adding('/spec/data/text', '{{ D.text }}+') },
        { list: '[element]', ...append('{{ D.text }}/{{ element0.a }}/{{ elementIndex }}') },
      ],
    }),
  ],
  'a variable is read before or after a loop': [
    {
      context: [variable('v', { jmesPath: 'D.text' })],
      mutate: {
        foreach: [
          { list: 'D.list', ...rename },
          { list: 'D.list', ...append('{{ v }}') },
        ],
      },
    },
  ],
  'a variable is read in both loops': [
    {
      context: [variable('v', { jmesPath: 'D.text' })],
      mutate: {
        foreach: [
          { list: 'D.list', ...adding('/spec/data/text', '{{ v }}+') },
          { list: 'D.list', ...append('{{ v }}') },
        ],
      },
    },
  ],
  'an outer variable reads element in an inner loop': [
    each('D.list', {
      context: [variable('v', { jmesPath: 'element' })],
      foreach: [{ list: 'D.numbers', ...append('{{ v }}') }],
    }),
  ],
  'an outer variable reads element0 in an inner loop': [
    each('D.list', {
      context: [variable('v', { jmesPath: 'element0' })],
      foreach: [{ list: 'D.numbers', ...append('{{ v }}') }],
    }),
  ],
  'a variable of the rule reads element': [
    { context: [variable('v', { jmesPath: "element || 'none'" })], ...each('D.list', append('{{ v }}')) },
  ],
  'a variable of the loop': [
    each('D.list', { context: [variable('v', { jmesPath: 'element' })], ...append('{{ v }}') }),
  ],
  'an inner element is not merged with the outer': [
    each('D.items', { foreach: [{ list: 'D.one', ...append('{{ element }}') }] }),
  ],
  'numbers after a rule': [{ mutate: rename }, { mutate: out('{{ [D.count == `2`, D.count > `1`] }}') }],
  'numbers after a loop': [
    {
      mutate: {
        foreach: [
          { list: 'D.list', ...rename },
          { list: '[D.count]', ...out('{{ element == `2` }}') },
        ],
      },
    },
  ],
  'numbers as elements': [each('D.numbers', append('{{ [element == `2`, add(element, `1`)] }}'))],
  'the index compared': [each('D.list', append('{{ elementIndex == `1` }}'))],
  'the index as text': [each('D.list', append('{{ to_string(elementIndex) }}'))],
  'a variable of an inner loop': [
    each('D.list', {
      foreach: [{ list: '[element]', context: [variable('v', { jmesPath: 'element' })], ...append('{{ v }}') }],
    }),
  ],
  'a variable that is not defined, in an inner loop': [
    each('D.list', { foreach: [{ list: '[element]', ...append("{{ nope || 'x' }}") }] }),
  ],
  'a variable that is not defined, in a precondition': guarded(when("{{ nope || 'a' }}", 'Equals', 'a')),
  'a variable after a bracket': withVariable({ value: 'x' }, '{{ [v] }}'),
  'a variable after a negation': withVariable({ value: 'x' }, '{{ !v }}'),
  'a variable that fails in the rule of a loop': [
    { context: [variable('v', { value: '{{ D.missing }}' })], ...each('D.list', append(1)) },
  ],
  'a variable that fails in a plain rule': withVariable({ value: '{{ D.missing }}' }, 1),
  'a variable in quotes inside another': [{ mutate: out(`{{ D.map."{{ D.list[0] }}" || 'x' }}`) }],
  'a list that does not parse': [each('D.', append(1))],
  'a list of lists': [each('[D.list]', append('{{ element }}'))],
  'an element that holds a variable': [each('[D.template]', append('"{{- element }}"'))],
  'an unknown operator in a loop': [each('D.list', { preconditions: when('a', 'Is', 'a'), ...append(1) })],
  'an operator in lower case in an inner loop': [
    each('D.list', { foreach: [{ list: '[element]', preconditions: when('a', 'equals', 'a'), ...append(1) }] }),
  ],
  'an operation that does not exist': guarded(when('{{request.operation}}', 'Equals', 'PATCH')),
  'a relative path in a loop': [each('D.list', adding('spec/out', 1))],
  'no value in a loop': [each('D.list', { patchesJson6902: '- {op: add, path: /spec/out}' })],
  'flow style in a loop': [each('D.list', { patchesJson6902: '[{op: add, path: /spec/out, value: 1}]' })],
  'a path that is one variable': [{ mutate: adding("\"{{ join('/', ['', 'spec', 'out']) }}\"", 1) }],
  'a patch beside a merge': [{ mutate: { ...rename, patchStrategicMerge: { spec: { out: 1 } } } }],
  'two rules of one name': [
    { name: 'r0', mutate: out(1) },
    { name: 'r0', mutate: rename },
  ],
  'a long name': [{ name: 'r'.repeat(64), mutate: out(1) }],
  'an error, then a rule': [{ mutate: broken }, { mutate: out(1) }],
  'a rule, then an error': [{ mutate: out(1) }, { mutate: broken }],
  'descending order': [each('D.list', { order: 'Descending', ...append('{{ elementIndex }}{{ element }}') })],
  'descending order twice': [
    { mutate: { foreach: Array(2).fill({ list: 'D.list', order: 'Descending', ...append('{{ element }}') }) } },
  ],
  'null elements': [each('D.mixed', append('{{ elementIndex }}'))],
  'a map as the list': [each('D.map', append('{{ element }}'))],
  'null as the list': [each('D.nothing', append(1))],
  'a variable as the list': [each('{{ D.list }}', append(1))],
  'the index as a number': [each('D.list', append('{{ [add(elementIndex, `1`), elementIndex == `1`] }}'))],
  'the index as a subscript': [each('D.list', append('{{ D.numbers[{{ elementIndex }}] }}'))],
  'a loop that changes nothing': [each('D.list', adding('/spec/data/text', 'manager'))],
  'a loop that changes and restores': [each("['x', 'manager']", adding('/spec/data/text', '{{ element }}'))],
  'a loop with no patch': [each('D.list', {})],
  'a loop beside a patch': [{ mutate: { ...rename, ...each('D.list', append(1)).mutate } }],
  'an inner loop beside a patch': [each('D.list', { ...rename, foreach: [{ list: '[element]', ...append(1) }] })],
  'element outside a loop': [{ mutate: out('{{ element }}') }],
  'a variable that is not defined': [{ mutate: out("{{ nope || 'x' }}") }],
  'a variable that is not defined, in a loop': [each('D.list', out("{{ nope || 'x' }}"))],
  'a variable that is not defined and not reached': [{ preconditions: { all: [no] }, mutate: out('{{ nope }}') }],
  'a literal as a variable': [{ mutate: out("{{ 'x' }}") }],
  'an empty variable': [{ mutate: out('"{{ }}"') }],
  'an escaped variable': [{ mutate: out("'\\{{ D.text }}'") }],
  'variables side by side': [{ mutate: out('{{ D.text }}{{ D.count }}{{ D.text }}') }],
  'a map in text': [{ mutate: out("'is {{ D.map }} {{ D.nothing }} {{ D.half }}'") }],
  'a value that holds a variable': [{ mutate: out('"{{ D.template }}"') }],
  'a shallow variable': [{ mutate: out('"{{- D.template }}"') }],
  'a reference in a loop': [each('D.list', out('$(HOME)'))],
  'a reference': [{ mutate: out('$(HOME)') }],
  'an escaped reference': [{ mutate: out('\\$(HOME)') }],
  'a value that holds a reference': [{ mutate: out('{{ D.reference }}') }],
  'the patch is one variable': [{ mutate: { patchesJson6902: '{{ D.none }}' } }],
  'the patch is empty': [{ mutate: { patchesJson6902: '{{ D.empty }}' } }],
  'variable: value': withVariable({ value: { a: '{{ D.count }}', '{{ D.text }}': 1 } }),
  'variable: value and jmesPath': withVariable({ value: { a: 1 }, jmesPath: 'a' }),
  'variable: value and a missing key': withVariable({ value: { a: 1 }, jmesPath: 'b', default: 'd' }),
  'variable: value and null': withVariable({ value: { a: null }, jmesPath: 'a', default: 'd' }),
  'variable: missing key': withVariable({ jmesPath: 'D.missing' }),
  'variable: missing key, rescued': withVariable({ jmesPath: 'D.missing' }, "{{ v || 'x' }}"),
  'variable: missing key, unused': withVariable({ jmesPath: 'D.missing' }, 1),
  'variable: missing key, default': withVariable({ jmesPath: 'D.missing', default: 'd' }),
  'variable: wrong type, default': withVariable({ jmesPath: 'length(D.count)', default: 'd' }),
  'variable: null': withVariable({ jmesPath: 'D.nothing' }, "{{ v || 'x' }}"),
  'variable: null, default': withVariable({ jmesPath: 'D.nothing', default: 'd' }),
  'variable: empty, default': withVariable({ jmesPath: 'D.empty', default: 'd' }, '"{{ v }}"'),
  'variable: variable in jmesPath': withVariable({ jmesPath: 'D.list[{{ D.count }}]' }),
  'variable: failing, and named in a literal': withVariable({ jmesPath: 'D.missing' }, "{{ D.text || 'v' }}"),
  'variable: failing, unused, in a loop': [
    each('D.list', { context: [variable('v', { jmesPath: 'D.missing' })], ...append(1) }),
  ],
  'variable: failing, in a precondition that is not reached': [
    { ...withVariable({ jmesPath: 'D.missing' }, 1)[0], preconditions: { any: [yes, { ...yes, key: '{{ v }}' }] } },
  ],
  'variable: defined twice': [
    { context: [variable('v', { value: { a: 1 } }), variable('v', { jmesPath: '{b: v}' })], mutate: out('{{ v }}') },
  ],
  'variable: defined later': [
    {
      context: [variable('v', { jmesPath: "w || 'none'" }), variable('w', { value: 'w' })],
      mutate: out('{{ v }}'),
    },
  ],
  'variable: from an earlier rule': [...withVariable({ value: 'x' }), { mutate: out("{{ v || 'gone' }}") }],
  'variable: with a dot': [{ context: [variable('a.b', { value: 1 })], mutate: out('{{ a.b }}') }],
  'preconditions: a list': guarded([yes, no]),
  'preconditions: an empty any': guarded({ any: [] }),
  'preconditions: an empty all': guarded({ all: [] }),
  'preconditions: any and all': guarded({ any: [no, yes], all: [yes] }),
  'preconditions: all stops early': guarded({ all: [no, failing] }),
  'preconditions: any stops early': guarded({ any: [yes, failing] }),
  'preconditions: all is read after a false any': guarded({ any: [no], all: [failing] }),
  'preconditions: any is read before a false all': guarded({ any: [failing], all: [no] }),
  'preconditions: a failing message': guarded({ all: [{ ...yes, message: '{{ D.missing }}' }] }),
  'preconditions: no value': guarded({ all: [{ key: 'a', operator: 'NotEquals' }] }),
  'preconditions: any stops early, before a loop': [
    { preconditions: { any: [yes, failing] }, ...each('D.list', append(1)) },
  ],
  'preconditions: any stops early, in a loop': [
    each('D.list', { preconditions: { any: [yes, failing] }, ...append(1) }),
  ],
  'preconditions: any stops early, in an outer loop': [
    each('D.list', { preconditions: { any: [yes, failing] }, foreach: [{ list: '[element]', ...append(1) }] }),
  ],
  'preconditions: an empty any in a loop': [each('D.list', { preconditions: { any: [] }, ...append(1) })],
  'preconditions: a list in a loop': [each('D.list', { preconditions: [no], ...append(1) })],
  'preconditions: the index': [
    each('D.list', { preconditions: when('{{ elementIndex }}', 'Equals', 1), ...append('{{ element }}') }),
  ],
  'merge: a label': merging({ metadata: { labels: { a: '{{ D.text }}' } } }),
  'merge: a list': merging({ spec: { data: { list: ['z'], items: [{ a: 'p', z: 1 }] } } }),
  'merge: the same value': merging({ spec: { data: { text: 'manager' } } }),
  'merge: null': merging({ spec: { data: { text: null } } }),
  'merge: an anchor that adds': merging({ spec: { data: { '+(text)': 'x', '+(fresh)': 'x' } } }),
};
