import { type Json, valueAt } from '../../../kube/json.js';
import { type Child, h } from '../dom.js';
import { amountOf } from '../pictures/bars.js';
import { type Instance, type Size, sizingPicture } from '../pictures/sizing.js';
import { orderForm } from './order-form.js';
import { type Answered, card, cards, facts, folded, literal, pairsOf, part, type ResultOf, table } from './parts.js';
import { product } from './products.js';

type ClassOptions = ResultOf<'memcachedOptions'>;

function topologiesOf({ topologies, defaultTopology }: ClassOptions): Child {
  return topologies.map(({ name, usable, maxGroupSize }) => {
    const remarks = [
      name === defaultTopology && 'the default',
      !usable && 'ruled out by the zones',
      maxGroupSize !== undefined && `groups of up to ${maxGroupSize}`,
    ].filter(Boolean);
    return h('div', '', name, remarks.length > 0 && h('span', 'muted', ` (${remarks.join(', ')})`));
  });
}

function schemaProduct(title: string, fileName: string, schema: object | undefined): Child {
  return schema && product(title, fileName, `${JSON.stringify(schema, null, 2)}\n`);
}

export function sizeOf(spec: Json | undefined): Size | undefined {
  const instance = valueAt(spec, ['instance']);
  const [cores, memory] = [valueAt(instance, ['cpu', 'cores']), valueAt(instance, ['memory', 'size'])];
  const isDrawable = amountOf(cores) !== undefined && amountOf(memory) !== undefined;
  return isDrawable ? { cores: String(cores), memory: String(memory) } : undefined;
}

function instanceOf({ spec }: ClassOptions): Instance | undefined {
  const size = sizeOf(spec as Json);
  return size && { size, isValid: true };
}

/** With the answer of `memcached/options`, each class gets its order form. */
export function drawClasses(classes: readonly ClassOptions[], answered?: Answered): Child {
  return cards(classes, (result) =>
    card(
      { kind: 'MemcachedClass', name: result.class },
      undefined,
      answered && orderForm(result, answered),
      part('What the class allows', sizingPicture(result.sizes, instanceOf(result))),
      facts([
        ['Topologies', topologiesOf(result)],
        ['Defaults', pairsOf(result.defaults)],
        ['Overridable', result.overridable.join(', ') || 'nothing'],
      ]),
      table('Rules', ['Rules'], result.rules, ({ message, rule }) => [
        [h('div', '', message), h('div', 'muted', literal(rule))],
      ]),
      folded(
        'Schemas for a portal',
        schemaProduct('JSON Schema of a spec', `${result.class}-schema.json`, result.jsonSchema),
        schemaProduct('JSON Schema of the form', `${result.class}-form.json`, result.formSchema),
      ),
    ),
  );
}
