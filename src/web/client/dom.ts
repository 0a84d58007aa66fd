// Strings only ever become text nodes and attribute values, so callers' text cannot turn into markup.
export type Child = Node | string | number | false | null | undefined | readonly Child[];

/** A function is a listener for the event of that name. */
type Attributes = Record<string, string | number | boolean | undefined | ((event: Event) => void)>;

function append(parent: Element, child: Child): void {
  if (child === false || child === null || child === undefined) return;
  if (child instanceof Node) parent.append(child);
  else if (typeof child === 'object') for (const each of child) append(parent, each);
  else parent.append(String(child));
}

function furnish<Made extends Element>(element: Made, attributes: Attributes | string, children: Child): Made {
  for (const [name, value] of Object.entries(typeof attributes === 'string' ? { class: attributes } : attributes)) {
    if (typeof value === 'function') element.addEventListener(name, value);
    else if (value === true) element.setAttribute(name, '');
    else if (value !== false && value !== undefined && value !== '') element.setAttribute(name, String(value));
  }
  append(element, children);
  return element;
}

/** A string in place of the attributes is the class. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes | string = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return furnish(document.createElement(tag), attributes, children);
}

export function svg(tag: keyof SVGElementTagNameMap, attributes: Attributes, ...children: Child[]): SVGElement {
  return furnish(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren();
  append(parent, children);
}

export function byId(id: string): HTMLElement {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no element #${id}.`);
  return element;
}

/** The Content-Security-Policy refuses a `style` attribute, but not this. */
export function styled(element: HTMLElement, property: string, value: string | number): HTMLElement {
  element.style.setProperty(property, String(value));
  return element;
}

/** For the API's own descriptions, in which backticks mark code. */
export function prose(text: string): Child {
  return text.split('`').map((part, index) => (index % 2 === 1 ? h('code', '', part) : part));
}

/** Draws anew, and gives the focus back to the control with the same id. Tells whether the focus was lost. */
export function refill(parent: Element, ...children: Child[]): boolean {
  const focused = parent.contains(document.activeElement) ? document.activeElement : undefined;
  fill(parent, children);
  const successor = focused?.id ? document.getElementById(focused.id) : undefined;
  successor?.focus({ preventScroll: true });
  return !!focused && !successor;
}

export function setBusy(isBusy: boolean, ...elements: Element[]): void {
  for (const element of elements) element.setAttribute('aria-busy', String(isBusy));
}
