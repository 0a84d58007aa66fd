import { type Child, h } from '../dom.js';
import { type Answered, type ResultOf, table } from './parts.js';
import { product } from './products.js';

function drawFile({ file, content, fixed, diff }: ResultOf<'fix'>): Child {
  const name = file.slice(file.lastIndexOf('/') + 1);
  const body = h(
    'div',
    'panel-body stack',
    table('Fixes', ['Rule', 'Fix'], fixed, ({ rule, title }) => [h('code', '', rule), title]),
    product('The change', `${name}.diff`, diff),
    product('The fixed file', name, content, { summary: h('p', 'muted', 'Only the lines above differ.') }),
  );
  return h('article', 'panel result', h('div', 'panel-head', h('h3', '', file)), body);
}

export function drawFixes({ report: { results } }: Answered<ResultOf<'fix'>>): Child {
  if (results.length > 0) return results.map(drawFile);
  return h('p', 'muted', 'No fix was applied. Those that make a choice need the option unsafe.');
}
