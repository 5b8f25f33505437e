/** Building elements. Text only ever becomes a text node, so what people type is never markup. */

/** @typedef {Node | string | number | null | undefined | false} Leaf */
/** @typedef {Leaf | (Leaf | Leaf[])[]} Child */

/**
 * A prop is a listener (`onclick`), a custom property (`--x`), a property of the element, or else an attribute.
 * @template {string} Tag
 * @param {Tag} tag
 * @param {Record<string, any> | null} [props]
 * @param {Child[]} children
 * @returns {Tag extends keyof HTMLElementTagNameMap ? HTMLElementTagNameMap[Tag] : HTMLElement}
 */
export function h(tag, props, ...children) {
  const element = document.createElement(tag);
  fill(element, ...children); // first, since a select's value needs its options
  for (const [name, value] of Object.entries(props ?? {})) {
    if (value === undefined || value === null) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else if (name !== "role" && name in element && Reflect.set(element, name, value)) continue;
    else if (value !== false || name.startsWith("aria-")) element.setAttribute(name, String(value));
  }
  return /** @type {any} */ (element);
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  fill(element, ...children);
  return element;
}

/**
 * A symbol of cards/pack.svg, by its id.
 * @param {string} id
 */
export function symbol(id, className = "icon") {
  return svg("svg", { class: className, "aria-hidden": "true" }, svg("use", { href: `#${id}` }));
}

/** @param {string} name */
export function icon(name) {
  return symbol(`icon-${name}`);
}

/**
 * Replaces an element's children.
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const shown = children.flat(3).filter((child) => child || child === 0);
  element.replaceChildren(...shown.map((child) => (child instanceof Node ? child : String(child))));
}

/**
 * Replaces an element's children unless they look the same, and keeps the focus on the control with the
 * same `data-key`. An update from the table then never takes a button from under a finger or a keyboard.
 * @param {Element} element
 * @param {Child[]} children
 */
export function refill(element, ...children) {
  const fresh = element.cloneNode(false);
  if (!(fresh instanceof Element)) return;
  fill(fresh, ...children);
  if (fresh.isEqualNode(element)) return;
  const active = document.activeElement;
  const key = element.contains(active) && active?.getAttribute("data-key");
  element.replaceChildren(...fresh.childNodes);
  const again = key && element.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (again instanceof HTMLElement) again.focus({ preventScroll: true });
}

/**
 * Adds a style sheet to the page, once. One that did not arrive is tried again at the next call.
 * @param {string} path  from the client's folder
 */
export function loadStyle(path) {
  const { href } = new URL(path, import.meta.url);
  if (document.querySelector(`link[href="${href}"]`)) return;
  return new Promise((onload, reject) => {
    const link = h("link", { rel: "stylesheet", href, onload });
    link.onerror = (error) => {
      link.remove();
      reject(error);
    };
    document.head.append(link);
  });
}
