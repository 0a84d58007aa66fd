import { qualifiedName } from '../../../core/view.js';
import type { Finding, Report } from '../../../core/wire.js';
import { paged } from '../controls.js';
import { type Child, h } from '../dom.js';
import { icon } from '../icons.js';
import type { Editor } from './editing.js';

const PAGE_SIZE = 50;

export function findingItem(
  { severity, message, hint, rule, resource, location, scope }: Finding,
  editor: Pick<Editor, 'link'>,
): HTMLElement {
  const facts = h(
    'p',
    'facts',
    editor.link(location),
    resource && h('span', '', `${resource.kind} ${qualifiedName(resource)}`),
    scope !== undefined && h('span', '', `in ${scope}`),
    h('code', '', rule),
  );
  return h(
    'li',
    `finding ${severity}`,
    h('span', `toned ${severity}`, icon(severity), h('span', 'unseen', severity)),
    h('div', '', h('p', 'message', message), hint !== undefined && h('p', 'hint', hint), facts),
  );
}

/** Notes are folded away while there is more to see, since they ask for nothing. */
export function findingsPanel({ findings, truncated, results }: Report, editor: Editor): Child {
  if (findings.length === 0) return undefined;
  function listOf(listed: readonly Finding[]): Child {
    const list = h('ul', 'findings');
    return listed.length > 0 && [list, paged(listed, PAGE_SIZE, list, (finding) => findingItem(finding, editor))];
  }
  const notes = findings.filter(({ severity }) => severity === 'note');
  return h(
    'section',
    { class: 'panel', 'aria-label': 'Findings' },
    listOf(findings.filter(({ severity }) => severity !== 'note')),
    notes.length > 0 &&
      h(
        'details',
        { class: 'notes', open: results.length === 0 },
        h('summary', '', `Notes (${notes.length})`),
        listOf(notes),
      ),
    truncated && h('p', 'panel-body muted', `Only the first ${findings.length} findings were returned.`),
  );
}
