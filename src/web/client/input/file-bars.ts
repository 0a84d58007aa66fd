// The tabs above the editor, and the bar below it.
import { button } from '../controls.js';
import { type Child, h } from '../dom.js';
import { icon } from '../icons.js';
import { addressOf, SITE_VIEW } from '../navigation.js';
import { MANIFESTS } from '../request.js';
import type { Mark } from './editor.js';
import { hasExample, hasText, isEdited, type OpenFile, type Workspace } from './workspace.js';

const SEVERITIES = ['error', 'warning'] as const;

/** Says whose manifests the answer is about. */
export function sourceLabel(workspace: Workspace, hasSite: boolean): Child {
  const label = (tone: string, text: string): HTMLElement => h('b', `source-name ${tone}`, text);
  if (hasExample(workspace)) {
    const toSite = hasSite && ['It is not from ', h('a', { href: addressOf(SITE_VIEW) }, 'your site'), '.'];
    return [label('warning', 'Example'), h('span', '', toSite || 'Paste or drop your own files over it.')];
  }
  if (hasSite && !hasText(workspace)) return [label('note', 'Your site'), 'Add files to try a change.'];
  return label('neutral', 'Your files');
}

export function fileTab(file: OpenFile, marks: readonly Mark[], isCurrent: boolean, select: () => void): HTMLElement {
  const gravest = SEVERITIES.find((severity) => marks.some((mark) => mark.severity === severity));
  return h(
    'button',
    { type: 'button', class: 'file-tab', title: file.name, 'aria-current': isCurrent && 'true', click: select },
    file.role !== MANIFESTS && h('span', 'tag', file.role),
    h('span', isEdited(file) ? 'tab-name edited' : 'tab-name', h('bdi', '', file.name)),
    gravest && h('span', `toned ${gravest}`, icon(gravest), h('span', 'unseen', `has ${gravest}s`)),
  );
}

interface FileActions {
  change(change: Partial<Pick<OpenFile, 'name' | 'role'>>): void;
  save(): void;
  remove(): void;
}

function roleSelect(file: OpenFile, roles: readonly string[], actions: FileActions): Child {
  const offered = [...new Set([MANIFESTS, ...roles, file.role])];
  if (offered.length === 1) return undefined;
  const labelOf = (role: string): string => (roles.includes(role) ? role : `${role} (not sent)`);
  const select = h(
    'select',
    { change: () => actions.change({ role: select.value }) },
    offered.map((role) =>
      h('option', { value: role, selected: role === file.role }, role === MANIFESTS ? 'manifests' : labelOf(role)),
    ),
  );
  return h('label', '', 'Send as', select);
}

export function fileDetails(file: OpenFile, roles: readonly string[], actions: FileActions): Child {
  const name = h('input', { value: file.name, spellcheck: 'false', autocomplete: 'off' });
  name.addEventListener('change', () => {
    actions.change({ name: name.value.trim() || file.name });
    name.value = file.name;
  });
  return [
    h('label', 'file-name', 'Name', name),
    roleSelect(file, roles, actions),
    button('Save', actions.save, { icon: 'download', class: 'button quiet', label: 'Save this file' }),
    button('Close', actions.remove, { icon: 'remove', class: 'button quiet', label: 'Close this file' }),
  ];
}
