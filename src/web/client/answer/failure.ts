// A request that got no report, and what can be done about it.
import { credentials, type Failure } from '../api.js';
import { button } from '../controls.js';
import { type Child, h } from '../dom.js';
import { icon } from '../icons.js';
import type { Mark } from '../input/editor.js';
import type { Editor } from './editing.js';

export function marksOf({ errors = [] }: Failure): Mark[] {
  return errors.map(({ detail, location }) => ({ severity: 'error', message: detail, location }));
}

/** The places of a problem, with whatever its `detail` has not said already. */
export function causeList(failure: Failure, editor: Editor): Child {
  return failure.errors?.map(({ detail, location }) => {
    // A place in the envelope, which names no file, is nothing that the person has seen.
    const link = location?.file !== undefined && editor.link(location);
    const isNew = !failure.detail.includes(detail);
    return (link || isNew) && h('p', 'cause', link, isNew && detail);
  });
}

export function failurePanel({ title, detail }: Failure, ...waysOut: Child[]): HTMLElement {
  const heading = h('h3', 'toned error', icon('error'), title);
  return h(
    'div',
    'panel failure',
    h('div', 'panel-body stack', heading, h('p', 'message', detail), h('div', 'buttons', waysOut)),
  );
}

function tokenForm(run: () => void): HTMLElement {
  // A header cannot carry anything but visible ASCII.
  const input = h('input', {
    type: 'password',
    id: 'token',
    required: true,
    autocomplete: 'off',
    pattern: ' *[!-~]+ *',
  });
  function submit(event: Event): void {
    event.preventDefault();
    credentials.token = input.value.trim();
    run();
  }
  const help = credentials.token
    ? 'The server did not accept that token.'
    : 'The token is forgotten when you leave this page.';
  return h(
    'form',
    { class: 'token', submit },
    h('label', { for: 'token', class: 'field-name' }, 'API token'),
    h('div', 'buttons', input, h('button', 'button primary', 'Use this token')),
    h('p', 'help', help),
  );
}

export function wayOut({ code }: Failure, again: () => void): Child {
  if (code === 'unauthorized') return tokenForm(again);
  return (code === undefined || code === 'rate-limited' || code === 'overloaded') && button('Try again', again);
}
