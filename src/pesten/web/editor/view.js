/**
 * Describes elements, and changes the page only where it differs. The server's answer to an edit arrives
 * while the next is being made, and must not close an open list, move a caret or interrupt a screen reader.
 */

/**
 * `make` is for a picture, which is built once for each key.
 * @typedef {{ tag: string, props: Record<string, any>, children: View[], make?: () => Element }} Described
 * @typedef {Described | string} View
 * @typedef {View | number | null | undefined | false} Leaf
 * @typedef {Leaf | (Leaf | (Leaf | Leaf[])[])[]} Child
 */

const PROPERTIES = new Set(["value", "checked", "sheet"]);
/** @type {WeakMap<Node, Described>} */
const shown = new WeakMap();
/** @type {WeakMap<object, number>} */
const keys = new WeakMap();
let lastKey = 0;

/**
 * A prop is `key`, a listener (`onclick`), one of the properties above, or else an attribute.
 * @param {string} tag
 * @param {Record<string, any>} props
 * @param {Child[]} children
 * @returns {Described}
 */
export function v(tag, props, ...children) {
  return { tag, props, children: flattened(children) };
}

/**
 * @param {string} key
 * @param {() => Element} make
 * @returns {Described}
 */
export function picture(key, make) {
  return { tag: "picture", props: { key }, children: [], make };
}

/**
 * A key that stays with an object when it moves in its list.
 * @param {object} thing
 */
export function keyOf(thing) {
  if (!keys.has(thing)) keys.set(thing, ++lastKey);
  return keys.get(thing);
}

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
export function show(parent, ...children) {
  const views = flattened(children);
  const unused = [...parent.childNodes];
  const nodes = views.map((view) => {
    const at = unused.findIndex((node) => isFor(node, view));
    return updated(at < 0 ? created(view) : unused.splice(at, 1)[0], view);
  });
  for (const node of unused) node.remove();
  const focused = document.activeElement;
  nodes.forEach((node, at) => {
    if (parent.childNodes[at] !== node) parent.insertBefore(node, parent.childNodes[at] ?? null);
  });
  if (focused instanceof HTMLElement && focused !== document.activeElement) focused.focus(); // it was moved
}

/**
 * @param {Child[]} children
 * @returns {View[]}
 */
function flattened(children) {
  return children.flat(3).flatMap((child) => {
    if (typeof child === "number") return String(child);
    return child || [];
  });
}

/**
 * @param {Node} node
 * @param {View} view
 */
function isFor(node, view) {
  if (typeof view === "string") return node instanceof Text;
  const before = shown.get(node);
  return before?.tag === view.tag && identity(before) === identity(view);
}

/** @param {Described} view */
function identity({ props }) {
  return props.key ?? props.class?.split(" ")[0];
}

/** @param {View} view */
function created(view) {
  if (typeof view === "string") return new Text();
  return view.make?.() ?? document.createElement(view.tag);
}

/**
 * @param {Node} node
 * @param {View} view
 */
function updated(node, view) {
  if (typeof view === "string") {
    if (node.nodeValue !== view) node.nodeValue = view;
    return node;
  }
  const before = shown.get(node)?.props ?? {};
  shown.set(node, view);
  if (view.make || !(node instanceof Element)) return node;
  if (!view.tag.includes("-")) show(node, view.children); // custom elements fill themselves
  for (const name of Object.keys({ ...before, ...view.props })) {
    if (name !== "key") setProp(node, name, view.props[name], before[name]);
  }
  return node;
}

/**
 * @param {Element} element
 * @param {string} name
 * @param {any} value
 * @param {any} before
 */
function setProp(element, name, value, before) {
  if (name.startsWith("on")) {
    Reflect.set(element, name, value ?? null);
  } else if (PROPERTIES.has(name)) {
    // A number that is being typed may be empty or out of range for a moment.
    const typing = name === "value" && value === before && element.matches("input:focus");
    if (!typing && Reflect.get(element, name) !== value) Reflect.set(element, name, value);
  } else if (value !== before) {
    const flag = typeof value === "boolean" && !name.startsWith("aria-");
    if (flag) element.toggleAttribute(name, value);
    else if (value === undefined || value === null) element.removeAttribute(name);
    else element.setAttribute(name, String(value));
  }
}
