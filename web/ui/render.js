// The only code that changes the page. A view is a function that describes elements with `html` and `svg`.
// `redraw` runs the views again and patches the differences in, so an element that stays keeps its focus,
// its selection and its animations.

/**
 * An attribute whose value is a function listens for the event of that name. These are special:
 * `key` identifies an element among its siblings, `mounted` is called once with the new element,
 * `style` is an object, and `value` and `checked` are set as properties.
 * @typedef {Record<string, string | number | boolean | null | undefined | Record<string, string> | ((argument: any) => unknown)>} Attributes
 */

/** @typedef {{tag: string, namespace: string, attributes: Attributes, children: Child[]}} VNode */
/** @typedef {VNode | string | number | null | undefined | false | Children} Child */
/** @typedef {{length: number, [index: number]: Child}} Children an array, which JSDoc cannot nest in itself */
/** @typedef {{vnode: VNode, nodes: Map<string, Element | Text>}} Drawn */

/** @param {string} namespace */
const describer =
  (namespace) =>
  /** @type {(tag: string, attributes?: Attributes, ...children: Child[]) => VNode} */
  (tag, attributes = {}, ...children) => ({ tag, namespace, attributes, children });

/** Strings among the children become text nodes, never markup: that keeps names and chat as text. */
export const html = describer('http://www.w3.org/1999/xhtml');
export const svg = describer('http://www.w3.org/2000/svg');

const PROPERTIES = ['value', 'checked'];

/** @type {WeakMap<EventTarget, Drawn>} */
const drawn = new WeakMap();
/** @type {(() => unknown)[]} */
let afterwards = [];
let drawPage = () => {};
let isQueued = false;

/** Call it after changing state. The listeners of a view need not: it is called for them. */
export function redraw() {
  if (isQueued) return;
  isQueued = true;
  queueMicrotask(() => {
    try {
      drawPage();
    } finally {
      isQueued = false;
    }
    const due = afterwards;
    afterwards = [];
    for (const effect of due) effect();
  });
}

/** @param {() => unknown} effect such as scrolling, focusing or animating, which needs the page up to date */
export function afterRedraw(effect) {
  afterwards.push(effect);
  redraw();
}

/** @param {Event} event */
function listener(event) {
  const handler = event.currentTarget && drawn.get(event.currentTarget)?.vnode.attributes[event.type];
  if (typeof handler !== 'function') return;
  const result = handler(event);
  redraw();
  if (result instanceof Promise) result.finally(redraw);
}

/**
 * @param {any} element
 * @param {string} name
 * @param {Attributes[string]} value
 */
function setAttribute(element, name, value) {
  if (typeof value === 'function') element.addEventListener(name, listener);
  else if (name === 'style') Object.assign(element.style, value);
  else if (value === false || value === null || value === undefined) element.removeAttribute(name);
  else element.setAttribute(name, value === true ? '' : value);
}

/**
 * A child without a key is known by its place in the view. One that is left out keeps its place.
 * @param {Children} children
 * @returns {[key: string, child: VNode | string][]}
 */
const keyed = (children, path = '') =>
  Array.from(children).flatMap((child, index) => {
    if (!child && child !== 0) return [];
    if (typeof child !== 'object') return [[`${path}${index}`, String(child)]];
    if (!('tag' in child)) return keyed(child, `${path}${index}.`);
    const { key } = child.attributes;
    return [[`${path}${key === undefined ? index : `=${key}`} ${child.tag}`, child]];
  });

/**
 * @param {Element} element
 * @param {Children} children
 * @param {Drawn['nodes']} before
 */
function patchChildren(element, children, before) {
  const wanted = new Map(keyed(children));
  for (const [key, node] of before) if (!wanted.has(key)) node.remove();
  /** @type {Drawn['nodes']} */
  const nodes = new Map();
  let next = element.firstChild;
  for (const [key, child] of wanted) {
    const node =
      before.get(key) ??
      (typeof child === 'string' ? new Text() : document.createElementNS(child.namespace, child.tag));
    if (typeof child !== 'string') patch(/** @type {Element} */ (node), child);
    else if (node.nodeValue !== child) node.nodeValue = child;
    if (node === next) next = node.nextSibling;
    else element.insertBefore(node, next);
    nodes.set(key, node);
  }
  return nodes;
}

/**
 * @param {Element & Record<string, any>} element
 * @param {VNode} vnode
 */
function patch(element, vnode) {
  const before = drawn.get(element);
  if (before?.vnode === vnode) return;
  const [old, { attributes }] = [before?.vnode.attributes ?? {}, vnode];
  const changed = Object.keys({ ...old, ...attributes }).filter((name) => old[name] !== attributes[name]);
  for (const name of changed)
    if (!['key', 'mounted', ...PROPERTIES].includes(name)) setAttribute(element, name, attributes[name]);
  drawn.set(element, { vnode, nodes: patchChildren(element, vnode.children, before?.nodes ?? new Map()) });
  // Last, since a select needs its options first. Setting a value that is there would move the caret.
  for (const name of changed)
    if (PROPERTIES.includes(name) && (!before || element[name] !== attributes[name]))
      element[name] = attributes[name] ?? '';
  const { mounted } = attributes;
  if (!before && typeof mounted === 'function') afterwards.push(() => mounted(element));
}

/**
 * Empties an element, and from now on draws a view in it.
 * @param {Element} root
 * @param {() => Children} view
 */
export function mount(root, view) {
  /** @type {Drawn['nodes']} */
  let nodes = new Map();
  root.replaceChildren();
  drawPage = () => (nodes = patchChildren(root, view(), nodes));
  redraw();
}

/** @type {WeakMap<object, {inputs: unknown[], vnode: VNode}>} */
const memos = new WeakMap();

/**
 * Skips a costly view, and its patching, while its inputs are the same.
 * @param {object} owner what the view shows; one view may be kept for each
 * @param {unknown[]} inputs
 * @param {() => VNode} view
 */
export function memo(owner, inputs, view) {
  const last = memos.get(owner);
  if (last?.inputs.every((input, index) => input === inputs[index])) return last.vnode;
  const vnode = view();
  memos.set(owner, { inputs, vnode });
  return vnode;
}
