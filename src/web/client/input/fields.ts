// One control for each form that an option can have. Each shows a text, and gives one back.
import { fill, h, prose } from '../dom.js';
import type { Option } from '../spec.js';
import { textOfValue } from './option-texts.js';

interface Control {
  element: HTMLElement;
  read(): string;
  /** `names` are what the files or the site offer for this option. */
  write(text: string, names?: readonly string[]): void;
}

export interface Field extends Control {
  option: Option;
  note: HTMLElement;
}

const LONG_DESCRIPTION = 150;
const MAX_ROWS = 10;
const VERBATIM = { spellcheck: 'false', autocomplete: 'off', autocapitalize: 'off' };

/** Writing the same text again would move the cursor. */
function typedInto(element: HTMLInputElement | HTMLTextAreaElement): Control {
  function write(text: string): void {
    if (element.value !== text) element.value = text;
    if ('rows' in element) element.rows = Math.min((text || element.placeholder).split('\n').length, MAX_ROWS);
  }
  return { element, read: () => element.value, write };
}

function textControl(option: Option): Control {
  const { example, default: fallback } = option;
  const placeholder = example === undefined ? textOfValue(option, fallback) : `e.g. ${textOfValue(option, example)}`;
  return typedInto(h('input', { ...VERBATIM, placeholder }));
}

function yamlControl(option: Option): Control {
  const example = textOfValue(option, option.example).trimEnd();
  const placeholder = example ? `# YAML or JSON, such as:\n${example}` : 'YAML or JSON';
  return typedInto(h('textarea', { ...VERBATIM, placeholder }));
}

/** The chosen text stays on the list when the files no longer offer it, so that nothing changes unseen. */
function selectControl(option: Option): Control {
  const element = h('select');
  const unset = option.default === undefined ? 'not set' : `${option.default} (default)`;
  function write(text: string, names = option.choices.map(String)): void {
    const values = [...new Set(['', ...names, text])];
    // Drawing the same list again would close it under the pointer.
    if (values.join('\n') !== [...element.options].map(({ value }) => value).join('\n') || element.length === 0) {
      fill(
        element,
        values.map((value) => new Option(value || unset, value)),
      );
    }
    element.value = text;
  }
  return { element, read: () => element.value, write };
}

function checkboxesControl({ name, choices }: Option): Control {
  const boxes = choices.map((choice) => h('input', { type: 'checkbox', value: String(choice) }));
  const labels = boxes.map((box) => h('label', '', box, box.value));
  return {
    element: h('div', { class: 'choices', role: 'group', 'aria-label': name }, labels),
    read: () => boxes.flatMap(({ checked, value }) => (checked ? value : [])).join(','),
    write(text) {
      for (const box of boxes) box.checked = text.split(',').includes(box.value);
    },
  };
}

function controlFor(option: Option, isPicked: boolean): Control {
  if (option.form === 'choice' || isPicked) return selectControl(option);
  if (option.form === 'choices') return checkboxesControl(option);
  return option.form === 'structured' ? yamlControl(option) : textControl(option);
}

export function fieldFrame({ name, form, description }: Option, control: HTMLElement, note?: HTMLElement): HTMLElement {
  const id = `option-${name}`;
  const takesLabel = control.matches('input, select, textarea');
  control.id = id;
  control.setAttribute('aria-describedby', `${id}-help`);
  const title = h(takesLabel ? 'label' : 'span', { class: 'field-name', for: takesLabel && id }, name);
  const isWide = form === 'structured' || description.length > LONG_DESCRIPTION;
  const help = h('p', { id: `${id}-help`, class: 'help' }, note, prose(description));
  return h('div', isWide ? 'field wide' : 'field', title, control, help);
}

/** An option that `isPicked` takes its value from a list of names. */
export function fieldFor(option: Option, isPicked = false): Field {
  const [control, note] = [controlFor(option, isPicked), h('b', 'option-note')];
  control.write('');
  return { ...control, option, note, element: fieldFrame(option, control.element, note) };
}
