import { byId, type Child, h } from './dom.js';
import { type IconName, icon } from './icons.js';

const TOAST_MS = 5000;
let toastTimer: number | undefined;

export function toast(message: string): void {
  const element = byId('toast');
  element.textContent = message;
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => element.replaceChildren(), TOAST_MS);
}

interface ButtonLook {
  icon?: IconName;
  class?: string;
  /** For screen readers, where the text alone does not tell it from its neighbours. */
  label?: string;
}

export function button(text: Child, click: () => void, look: ButtonLook = {}): HTMLButtonElement {
  const attributes = { type: 'button', class: look.class ?? 'button', 'aria-label': look.label, click };
  return h('button', attributes, look.icon && icon(look.icon), text);
}

/** Over plain HTTP, as in many clusters, a page has no `navigator.clipboard`. */
function copyWithoutClipboard(text: string): boolean {
  const focused = document.activeElement;
  const area = h('textarea', 'unseen', text);
  document.body.append(area);
  area.select();
  const copied = document.execCommand('copy');
  area.remove();
  if (focused instanceof HTMLElement) focused.focus();
  return copied;
}

async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return copyWithoutClipboard(text);
  }
}

export function copyButton(what: string, text: () => string): HTMLButtonElement {
  const click = async (): Promise<void> => toast((await copy(text())) ? 'Copied.' : 'The browser refused to copy.');
  return button('Copy', click, { icon: 'copy', label: `Copy ${what}` });
}

export function download(fileName: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  h('a', { href, download: fileName.slice(fileName.lastIndexOf('/') + 1) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function downloadButton(fileName: string, text: string): HTMLButtonElement {
  return button('Download', () => download(fileName, text), { icon: 'download', label: `Download ${fileName}` });
}

/** Draws a page of items at a time, so that a whole repository does not freeze the tab. */
export function paged<Item>(
  items: readonly Item[],
  size: number,
  list: HTMLElement,
  draw: (item: Item) => Node,
): Child {
  let shown = 0;
  const more = button('', showMore, { class: 'button more' });
  function showMore(): void {
    for (const item of items.slice(shown, shown + size)) list.append(draw(item));
    shown += size;
    more.textContent = `Show more (${items.length - shown} left)`;
    more.hidden = shown >= items.length;
  }
  showMore();
  return !more.hidden && more;
}

/** What scrolls must take the focus, or the keyboard could not scroll it. */
export function scrollable(label: string, className: string, ...children: Child[]): HTMLElement {
  return h('div', { class: className, tabindex: 0, role: 'group', 'aria-label': label }, children);
}

/** Long commands wrap. YAML does not, since its indentation has meaning. */
export function codeBlock(label: string, text: string, { wraps = false } = {}): HTMLElement {
  return scrollable(label, wraps ? 'code wraps' : 'code', h('pre', '', text));
}
