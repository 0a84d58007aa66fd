// Changes as removed and added lines. The sign is text, so colour is never the only signal.
import type { ValueChange } from '../../../core/wire.js';
import type { Json } from '../../../kube/json.js';
import { parsePointer } from '../../../kube/pointer.js';
import { toInlineYaml } from '../../../manifests/write.js';
import { paged, scrollable } from '../controls.js';
import { type Child, h } from '../dom.js';

const LINES_PER_PAGE = 300;
const LOOKS = new Map([
  ['+', 'added'],
  ['-', 'removed'],
  ['@', 'hunk'],
]);

function linesPicture(label: string, lines: readonly string[]): Child {
  const list = h('div', 'diff-lines');
  const more = paged(lines, LINES_PER_PAGE, list, (line) => h('div', LOOKS.get(line.charAt(0)) ?? '', line));
  return [scrollable(label, 'diff', list), more];
}

/** Takes a unified diff of one file. */
export function diffPicture(file: string, diff: string): Child {
  const lines = diff.trimEnd().split(/\r?\n/);
  const hunks = lines.slice(lines.findIndex((line) => line.startsWith('@@')));
  return linesPicture(`Changes to ${file}`, hunks);
}

export function changesPicture(changes: readonly ValueChange[]): Child {
  const lines = changes.flatMap(({ pointer, from, to }) => {
    const path = parsePointer(pointer)?.join('.');
    const line = (sign: string, value: unknown): string[] =>
      value === undefined ? [] : [`${sign} ${path}: ${toInlineYaml(value as Json)}`];
    return [...line('-', from), ...line('+', to)];
  });
  return linesPicture('Changed values', lines);
}
