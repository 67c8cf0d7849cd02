// The document as plain records, and every change to them. The objects that a program sees are made from these.
'use strict';

const { keep } = require('../tasks.js');
const { noteChange, noteRemoval } = require('./changes.js');

const core = binding('loop');
const page = binding('page');

const [ELEMENT, TEXT, COMMENT, DOCUMENT, FRAGMENT] = [1, 3, 8, 9, 11];
/** What one change to the tree typically costs, in microseconds. */
const CHANGE_MICROS = 1;

/**
 * @typedef {object} TreeNode
 * @property {number} type
 * @property {string} tag In lower case. Empty unless it is an element.
 * @property {string} data The text of a text node or a comment.
 * @property {Map<string, string>} attributes
 * @property {TreeNode[]} children
 * @property {TreeNode | null} parent
 * @property {boolean} isConnected
 * @property {any} [object] What the program sees, once it has asked.
 * @property {number} [offset] Where the page's markup has it.
 * @property {import('./changes.js').Registration[]} [registrations]
 * @property {boolean} [checked] Set once it no longer follows the attribute, like `value`.
 * @property {string} [value]
 * @property {boolean} [isInert] For a script: putting it into the document does not run it.
 * @property {boolean} [isBeingClicked]
 */

/** What the layers above do about a change. `dom/document.js` fills it in. */
const hooks = /** @type {{
  objectFor(node: TreeNode): any,
  attributeChanged(node: TreeNode, name: string): void,
  idChanged(id: string): void,
  connected(node: TreeNode): void,
  paint(): void,
}} */ ({});

/** `version` grows with each change, so that a live list knows when to look again. */
const state = { version: 0, isRenderQueued: false };
/** The connected elements that have each id. @type {Map<string, Set<TreeNode>>} */
const byId = new Map();
/** @type {WeakMap<object, TreeNode>} */
const nodes = new WeakMap();

/** @type {(type: number, tag?: string, data?: string) => TreeNode} */
const create = (type, tag = '', data = '') => ({
  type,
  tag,
  data,
  attributes: new Map(),
  children: [],
  parent: null,
  isConnected: type === DOCUMENT,
});

const root = create(DOCUMENT);

/** @type {(node: TreeNode | null | undefined) => any} */
const objectOf = (node) => (node ? (node.object ?? hooks.objectFor(node)) : null);

/** @param {any} object */
function nodeOf(object) {
  const node = nodes.get(object);
  if (!node) throw new TypeError('Illegal invocation');
  return node;
}

/**
 * All that is inside a node, in document order.
 * @type {(node: TreeNode, found?: TreeNode[]) => TreeNode[]}
 */
function descendants(node, found = []) {
  for (const child of node.children) {
    found.push(child);
    descendants(child, found);
  }
  return found;
}

/** @type {(node: TreeNode | null) => TreeNode[]} A node and those around it, the nearest first. */
function ancestry(node) {
  const line = [];
  for (let next = node; next; next = next.parent) line.push(next);
  return line;
}

/** @type {(node: TreeNode) => boolean} */
const isElement = (node) => node.type === ELEMENT;
/** @type {(node: TreeNode) => string} */
const textOf = (node) => (node.type === TEXT ? node.data : node.children.map(textOf).join(''));
/** @type {(tag: string) => TreeNode | undefined} The head or the body. */
const section = (tag) => root.children.find(isElement)?.children.find((child) => child.tag === tag);

/** @param {string} id */
function elementWithId(id) {
  const found = byId.get(id);
  return found?.size === 1 ? [...found][0] : found && descendants(root).find((node) => found.has(node));
}

/** @type {(node: TreeNode, isListed: boolean) => void} */
function listId(node, isListed) {
  const id = node.attributes.get('id');
  if (!id) return;
  const namesakes = byId.get(id) ?? new Set();
  if (isListed) namesakes.add(node);
  else namesakes.delete(node);
  if (namesakes.size > 0) byId.set(id, namesakes);
  else byId.delete(id);
  hooks.idChanged(id);
}

/** @type {(top: TreeNode, isConnected: boolean) => void} */
function setConnected(top, isConnected) {
  if (top.isConnected === isConnected) return;
  for (const node of descendants(top, [top])) {
    node.isConnected = isConnected;
    listId(node, isConnected);
    if (isConnected) hooks.connected(node);
  }
}

/**
 * The screen shows a change only once a frame has rendered.
 * @param {TreeNode} node
 */
function touch(node) {
  state.version++;
  core.spend(CHANGE_MICROS);
  if (!node.isConnected || state.isRenderQueued) return;
  state.isRenderQueued = true;
  keep(page.render({ api: 'paint' }), () => {
    state.isRenderQueued = false;
    hooks.paint();
  });
}

/**
 * Replaces `count` children from `index` on, as one change. What is added must have no parent.
 * @type {(parent: TreeNode, index: number, count: number, added: TreeNode[]) => void}
 */
function splice(parent, index, count, added) {
  const { children } = parent;
  const siblings = { previousSibling: children[index - 1], nextSibling: children[index + count] };
  const removed = children.splice(index, count, ...added);
  if (removed.length + added.length === 0) return;
  for (const child of removed) {
    noteRemoval(parent, child);
    child.parent = null;
    setConnected(child, false);
  }
  for (const child of added) {
    child.parent = parent;
    setConnected(child, parent.isConnected);
  }
  noteChange({ type: 'childList', target: parent, added, removed, ...siblings });
  touch(parent);
}

/** @param {TreeNode} node */
function detach(node) {
  if (node.parent) splice(node.parent, node.parent.children.indexOf(node), 1, []);
}

/**
 * Takes a node out of its parent, or a fragment's children out of it.
 * @param {TreeNode} node
 */
function takeOut(node) {
  const taken = node.type === FRAGMENT ? [...node.children] : [node];
  if (node.type === FRAGMENT) splice(node, 0, taken.length, []);
  else detach(node);
  return taken;
}

/** @type {(parent: TreeNode, node: TreeNode, before?: TreeNode | null) => void} */
function insert(parent, node, before) {
  const next = before === node ? parent.children[parent.children.indexOf(node) + 1] : before;
  const added = takeOut(node);
  splice(parent, next ? parent.children.indexOf(next) : parent.children.length, 0, added);
}

/** @type {(parent: TreeNode, added: TreeNode[]) => void} */
const replaceAll = (parent, added) => splice(parent, 0, parent.children.length, added);

/** @type {(node: TreeNode, data: string) => void} */
function setData(node, data) {
  noteChange({ type: 'characterData', target: node, oldValue: node.data });
  node.data = data;
  touch(node);
}

/** @type {(node: TreeNode, name: string, value: string | undefined) => void} Undefined removes it. */
function setAttribute(node, name, value) {
  const oldValue = node.attributes.get(name);
  if (oldValue === undefined && value === undefined) return;
  noteChange({ type: 'attributes', target: node, name, oldValue });
  const isListed = name === 'id' && node.isConnected;
  if (isListed) listId(node, false);
  if (value === undefined) node.attributes.delete(name);
  else node.attributes.set(name, value);
  if (isListed) listId(node, true);
  hooks.attributeChanged(node, name);
  touch(node);
}

/** @param {TreeNode} node */
const isChecked = (node) => node.checked ?? node.attributes.has('checked');
/** @param {TreeNode} node */
const isCheckable = (node) => node.tag === 'input' && /^(checkbox|radio)$/i.test(node.attributes.get('type') ?? '');

module.exports = {
  COMMENT,
  DOCUMENT,
  ELEMENT,
  FRAGMENT,
  TEXT,
  ancestry,
  byId,
  create,
  descendants,
  detach,
  elementWithId,
  hooks,
  insert,
  isCheckable,
  isChecked,
  isElement,
  nodeOf,
  nodes,
  objectOf,
  replaceAll,
  root,
  section,
  setAttribute,
  setData,
  splice,
  state,
  takeOut,
  textOf,
  touch,
};
