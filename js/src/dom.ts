// Helpers for building and updating the page.
// Text only ever reaches the page through text nodes, so a name cannot become markup.

export type Pair = [number, number];
export type Option = [value: string, label: string];
type Attributes = Record<string, string | number>;

export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = withAttributes(document.createElement(tag), attributes);
  element.append(...children);
  return element;
}

export function svg(tag: string, attributes: Attributes, ...children: Node[]): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  element.append(...children);
  return withAttributes(element, attributes);
}

/** Makes an icon: a line drawing on a grid of 24, in the colour of the text. */
export function icon(path: string): SVGElement {
  const attributes = { viewBox: "0 0 24 24", class: "dw-icon", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: path }));
}

function withAttributes<E extends Element>(element: E, attributes: Attributes): E {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  return element;
}

export function button(
  label: string,
  onPress: (event: MouseEvent) => void,
  key?: string,
): HTMLButtonElement {
  const element = el("button", { type: "button", class: "dw-button" }, label);
  if (key) element.setAttribute("aria-keyshortcuts", key);
  element.addEventListener("click", (event) => isEnabled(element) && onPress(event));
  return element;
}

export function select(options: Option[], chosen: string): HTMLSelectElement {
  const element = el("select");
  element.append(...options.map(([value, label]) => el("option", { value }, label)));
  element.value = chosen;
  return element;
}

/** Makes a box that scrolls, and that takes the focus so that keys can scroll it. */
export function scroller(name: string, ...children: (Node | string)[]): HTMLElement {
  const attributes = { class: "dw-scroller", role: "group", "aria-label": name, tabindex: 0 };
  return el("div", attributes, ...children);
}

/** Enables a button or not, by ARIA. A truly disabled one would drop the focus, and the keys. */
export function enable(element: Element, enabled: boolean): void {
  setAttribute(element, "aria-disabled", `${!enabled}`);
}

export function isEnabled(element: Element): boolean {
  return element.getAttribute("aria-disabled") !== "true";
}

// These leave the page alone when nothing has changed, which spares it a layout.

export function show(element: HTMLElement, isShown: unknown): void {
  if (element.hidden === Boolean(isShown)) element.hidden = !isShown;
}

export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

export function setAttribute(element: Element, name: string, value: string): void {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

const drawnFrom = new WeakMap<Element, string>();

/** Replaces an element's children, unless they were last made from equal `data`. */
export function redraw(element: Element, data: unknown, children: () => (Node | string)[]): void {
  const key = JSON.stringify(data);
  if (drawnFrom.get(element) === key) return;
  drawnFrom.set(element, key);
  element.replaceChildren(...children());
}

/** Returns what has the focus inside an element, which under marimo is in a shadow root. */
export function focusedIn(element: Element): Element | null {
  const active = (element.getRootNode() as Document | ShadowRoot).activeElement;
  return active && element.contains(active) ? active : null;
}

export function focus(element: HTMLElement | null | undefined): void {
  element?.focus({ preventScroll: true });
}

/** Returns how much the page round the table has scaled it, as a slide show does. */
export function scaleOf(element: HTMLElement): number {
  return element.getBoundingClientRect().width / element.offsetWidth || 1;
}

/** Returns where an element is laid out, whatever its transform. */
export function slotOf({ offsetLeft, offsetTop }: HTMLElement): Pair {
  return [offsetLeft, offsetTop];
}

/** Returns the size of the element's text, which grows in full screen. */
export function emOf(element: Element): number {
  return Number.parseFloat(getComputedStyle(element).fontSize);
}

export function watchSize(
  element: Element,
  onSize: (width: number, height: number) => void,
  signal: AbortSignal,
): void {
  const observer = new ResizeObserver(([entry]) => {
    if (entry?.contentRect.width) onSize(entry.contentRect.width, entry.contentRect.height);
  });
  observer.observe(element);
  signal.addEventListener("abort", () => observer.disconnect());
}
