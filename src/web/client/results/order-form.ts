// The order form for a Memcached. Each pick goes to the server as `given`, which answers with the choices that are left.
import { isObject, type Json, type JsonObject, valueAt } from '../../../kube/json.js';
import { dnsLabelFault, dnsSubdomainFault } from '../../../kube/names.js';
import { toYaml } from '../../../manifests/write.js';
import { button } from '../controls.js';
import { type Child, fill, h } from '../dom.js';
import type { Answered, ResultOf } from './parts.js';
import { product } from './products.js';

type ClassOptions = ResultOf<'memcachedOptions'>;

interface Property {
  title: string;
  default?: Json;
  enum?: Json[];
  minimum?: number;
  maximum?: number;
  multipleOf?: number;
}

type Choose = (value: Json | undefined) => void;

/** Where each field stands in a `spec`. Any other is a setting. */
const PATHS = new Map([
  ['type', ['type']],
  ['cores', ['instance', 'cpu', 'cores']],
  ['coreFraction', ['instance', 'cpu', 'coreFraction']],
  ['memory', ['instance', 'memory', 'size']],
  ['topology', ['group', 'topology']],
  ['groupSize', ['group', 'size']],
]);

/** The server never sees these, so they outlive its answers here. */
const metadata = { name: 'cache', namespace: 'default' };

function pathOf(field: string): string[] {
  return PATHS.get(field) ?? ['configuration', field];
}

/** A copy with the value set or taken out, and no map left empty. */
function withValue(map: Json | undefined, [key = '', ...rest]: readonly string[], value: Json | undefined): JsonObject {
  const { [key]: old, ...others } = isObject(map) ? map : {};
  const child = rest.length > 0 ? withValue(old, rest, value) : value;
  const isEmpty = child === undefined || (isObject(child) && Object.keys(child).length === 0);
  return isEmpty ? others : { ...others, [key]: child };
}

function selectFor(
  { enum: offered = [], default: preset }: Property,
  given: Json | undefined,
  choose: Choose,
): HTMLElement {
  const isOffered = given === undefined || offered.some((value) => String(value) === String(given));
  const values = [undefined, ...offered, ...(isOffered ? [] : [given])];
  const automatic = given === undefined && preset !== undefined ? `${preset} (auto)` : 'auto';
  const options = values.map((value) =>
    h('option', { selected: String(value) === String(given) }, String(value ?? automatic)),
  );
  const select = h('select', { change: () => choose(values[select.selectedIndex]) }, options);
  return select;
}

/** For a range that is too long for a list. */
function numberFor(property: Property, given: Json | undefined, choose: Choose): HTMLElement {
  const { minimum: min, maximum: max, multipleOf: step, default: preset } = property;
  const placeholder = preset === undefined ? '' : `${preset} (auto)`;
  const input = h('input', { type: 'number', min, max, step, placeholder, value: String(given ?? '') });
  input.addEventListener(
    'change',
    () => input.reportValidity() && choose(input.value ? input.valueAsNumber : undefined),
  );
  return input;
}

function labelled(id: string, title: string, control: HTMLElement): HTMLElement {
  control.id = id;
  return h('div', 'field', h('label', { class: 'field-name', for: id }, title), control);
}

/** The group's fields appear once a group is chosen. A given field stays even when nothing is left for it. */
function propertiesOf({ formSchema, choices }: ClassOptions, given: JsonObject): [string, Property][] {
  const offered = (formSchema?.properties ?? {}) as Record<string, Property | undefined>;
  const isGroup = given.type === 'Group' || (given.type === undefined && given.group !== undefined);
  const types = given.type !== undefined || offered.groupSize ? ['Standalone', 'Group'] : ['Standalone'];
  const fields = Object.keys(choices ?? {}).flatMap((field): [string, Property][] => {
    const path = pathOf(field);
    const property = offered[field] ?? (valueAt(given, path) === undefined ? undefined : { title: field, enum: [] });
    return property && (isGroup || path[0] !== 'group') ? [[field, property]] : [];
  });
  return [['type', { title: 'Type', enum: types, default: isGroup ? 'Group' : 'Standalone' }], ...fields];
}

function manifestOf({ spec, apiVersion }: ClassOptions): Child {
  const [nameFault, namespaceFault] = [dnsSubdomainFault(metadata.name), dnsLabelFault(metadata.namespace)];
  if (!spec) return h('p', 'toned error', 'No instance can have all these values. Set one of them to auto.');
  if (nameFault) return h('p', 'toned error', `The name ${nameFault}.`);
  if (namespaceFault) return h('p', 'toned error', `The namespace ${namespaceFault}.`);
  return product('Your manifest', `${metadata.name}.yaml`, toYaml({ apiVersion, kind: 'Memcached', metadata, spec }));
}

export function orderForm(result: ClassOptions, { request, setOptions }: Answered): Child {
  if (!result.formSchema) return undefined;
  let given = isObject(request.options.given) ? request.options.given : {};
  const idOf = (field: string): string => `order-${result.class}-${field}`;
  const manifest = h('div', 'order-manifest', manifestOf(result));

  function order(spec: JsonObject): void {
    given = spec;
    setOptions({ class: result.class, given });
  }

  function choiceField([field, property]: [string, Property]): HTMLElement {
    function choose(value: Json | undefined): void {
      const rest = field === 'type' && value !== 'Group' ? withValue(given, ['group'], undefined) : given;
      order(withValue(rest, pathOf(field), value));
    }
    const control = (property.enum ? selectFor : numberFor)(property, valueAt(given, pathOf(field)), choose);
    return labelled(idOf(field), property.title, control);
  }

  function nameField(key: keyof typeof metadata, title: string): HTMLElement {
    const input = h('input', { value: metadata[key], spellcheck: 'false', autocomplete: 'off' });
    input.addEventListener('input', () => {
      metadata[key] = input.value.trim();
      fill(manifest, manifestOf(result));
    });
    return labelled(idOf(key), title, input);
  }

  const names = [nameField('name', 'Instance name'), nameField('namespace', 'Instance namespace')];
  const reset = Object.keys(given).length > 0 && button('Start again', () => order({}), { class: 'button quiet' });
  return h(
    'div',
    'order stack',
    h('div', 'product-head', h('h4', '', 'Order an instance'), reset),
    h('div', 'fields', names, propertiesOf(result, given).map(choiceField)),
    h('p', 'help', 'Each list offers only what fits your other choices. To see more, set another field to auto.'),
    manifest,
  );
}
