// One control for each form that an option can have.
import type { Json } from '../../../kube/json.js';
import { toYaml } from '../../../manifests/write.js';
import { h } from '../dom.js';
import type { Option } from '../spec.js';
import { prose } from '../words.js';
import { parseValue } from '../yaml.js';

export interface Field {
  name: string;
  element: HTMLElement;
  /** Undefined when it is left empty. Throws on YAML that does not parse. */
  read(): Json | undefined;
}

interface Control {
  element: HTMLElement;
  read: Field['read'];
}

const LONG_DESCRIPTION = 150;
const VERBATIM = { spellcheck: 'false', autocomplete: 'off', autocapitalize: 'off' };

/** Text that is no number goes to the server as it is, which says what is wrong with it. */
function valueOfText({ form }: Option, text: string): Json {
  if (form === 'list') return text.split(',').flatMap((item) => item.trim() || []);
  return form === 'number' && Number.isFinite(Number(text)) ? Number(text) : text;
}

function textOfValue(value: Json | undefined): string {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return String(value ?? '');
  return Object.entries(value)
    .map(([key, each]) => `${key}=${each}`)
    .join(',');
}

function textControl(option: Option, value: Json | undefined): Control {
  const placeholder =
    option.example === undefined ? textOfValue(option.default) : `e.g. ${textOfValue(option.example)}`;
  const element = h('input', { ...VERBATIM, value: textOfValue(value), placeholder });
  return { element, read: () => (element.value.trim() ? valueOfText(option, element.value.trim()) : undefined) };
}

function yamlControl({ example }: Option, value: Json | undefined): Control {
  const text = value === undefined ? '' : toYaml(value);
  const placeholder = example === undefined ? 'YAML or JSON' : `# YAML or JSON, such as:\n${toYaml(example).trimEnd()}`;
  const rows = Math.min((text || placeholder).split('\n').length, 10);
  const element = h('textarea', { ...VERBATIM, rows, placeholder }, text);
  return { element, read: () => parseValue(element.value) };
}

function choiceControl(option: Option, value: Json | undefined): Control {
  const unset = h('option', {}, option.default === undefined ? 'not set' : `${option.default} (default)`);
  const choices = option.choices.map((choice) => h('option', { selected: choice === value }, String(choice)));
  const element = h('select', {}, unset, choices);
  return { element, read: () => option.choices[element.selectedIndex - 1] };
}

function choicesControl({ name, choices }: Option, value: Json | undefined): Control {
  const boxes = choices.map((choice) => h('input', { type: 'checkbox', checked: [value].flat().includes(choice) }));
  const labels = boxes.map((box, index) => h('label', '', box, String(choices[index])));
  function read(): Json | undefined {
    const ticked = choices.filter((_, index) => boxes[index]?.checked);
    return ticked.length > 0 ? ticked : undefined;
  }
  return { element: h('div', { class: 'choices', role: 'group', 'aria-label': name }, labels), read };
}

function controlFor(option: Option, value: Json | undefined): Control {
  if (option.form === 'choice') return choiceControl(option, value);
  if (option.form === 'choices') return choicesControl(option, value);
  return option.form === 'structured' ? yamlControl(option, value) : textControl(option, value);
}

export function fieldFrame({ name, form, description }: Option, control: HTMLElement): HTMLElement {
  const id = `option-${name}`;
  const takesLabel = control.matches('input, select, textarea');
  control.id = id;
  control.setAttribute('aria-describedby', `${id}-help`);
  const title = h(takesLabel ? 'label' : 'span', { class: 'field-name', for: takesLabel && id }, name);
  const isWide = form === 'structured' || description.length > LONG_DESCRIPTION;
  return h(
    'div',
    isWide ? 'field wide' : 'field',
    title,
    control,
    h('p', { id: `${id}-help`, class: 'help' }, prose(description)),
  );
}

export function fieldFor(option: Option, value?: Json): Field {
  const { element, read } = controlFor(option, value);
  return { name: option.name, element: fieldFrame(option, element), read };
}
