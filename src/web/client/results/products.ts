// What a person takes away: patches, policies, values and roles.
import { toYamlStream } from '../../../manifests/write.js';
import type { Editor, Patch, PatchFor } from '../answer/editing.js';
import { button, codeBlock, copyButton, downloadButton } from '../controls.js';
import { type Child, h } from '../dom.js';
import { folded } from './parts.js';

interface Extras {
  action?: Child;
  /** An easier reading of the text, which is then folded away. */
  summary?: Child;
}

export function product(title: string, fileName: string, text: string, { action, summary }: Extras = {}): HTMLElement {
  const buttons = h(
    'div',
    'buttons',
    action,
    copyButton(fileName, () => text),
    downloadButton(fileName, text),
  );
  const code = codeBlock(fileName, text, { wraps: !fileName.endsWith('.yaml') });
  return h(
    'div',
    'product',
    h('div', 'product-head', h('h4', '', title), buttons),
    summary ? [summary, folded(fileName, code)] : code,
  );
}

export function manifestsProduct(title: string, fileName: string, manifests: readonly unknown[]): Child {
  return manifests.length > 0 && product(title, fileName, toYamlStream(manifests));
}

export function patchProduct(title: string, fileName: string, patch: Patch | null | undefined, extras?: Extras): Child {
  if (!patch?.length) return undefined;
  return product(title, fileName, `${JSON.stringify(patch, null, 2)}\n`, extras);
}

/** Only for manifests in the editor: one from the site context cannot be changed here. */
export function applyButton(editor: Editor, ...patches: PatchFor[]): Child {
  if (!patches.every((each) => each.patch.length === 0 || editor.find(each))) return undefined;
  return button('Apply to the editor', () => editor.apply(patches), { icon: 'apply', class: 'button primary' });
}
