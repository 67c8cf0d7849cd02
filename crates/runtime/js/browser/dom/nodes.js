// `Node`, text, comments and fragments, and the members that elements share with them.
'use strict';

const { targetOf } = require('../dispatch.js');
const { EventTarget } = require('../event-target.js');
const { complete, domException, failedTo } = require('../surface.js');
const { HTMLCollection, NodeList, liveList, staticList } = require('./lists.js');
const { classesOf, compile, selectAll, siblingsOf } = require('./selectors.js');
const tree = require('./tree.js');

const { nodeOf, objectOf } = tree;

/** @typedef {import('./tree.js').TreeNode} TreeNode */

/** The node whose object is being made. A program cannot construct most kinds. */
const making = { node: /** @type {TreeNode | undefined} */ (undefined) };
/** @type {Record<number, string>} */
const NAMES = {
  [tree.TEXT]: '#text',
  [tree.COMMENT]: '#comment',
  [tree.DOCUMENT]: '#document',
  [tree.FRAGMENT]: '#document-fragment',
};

/** @type {(method: string, object: any, position?: number) => TreeNode} */
function needNode(method, object, position = 1) {
  const node = tree.nodes.get(object);
  if (!node) throw new TypeError(failedTo('Node', method, `parameter ${position} is not of type 'Node'.`));
  return node;
}

/** @type {(method: string, parent: TreeNode, node: TreeNode) => TreeNode} */
function checkInsertion(method, parent, node) {
  if (parent.type === tree.DOCUMENT || node.type === tree.DOCUMENT)
    binding('host').refuse("moving the document's root");
  const fail = (/** @type {string} */ problem) =>
    domException(failedTo('Node', method, problem), 'HierarchyRequestError');
  if (isCharacterData(parent)) throw fail('This node type does not support this method.');
  if (tree.ancestry(parent).includes(node)) throw fail('The new child element contains the parent.');
  return node;
}

/** @type {(method: string, parent: TreeNode, child: TreeNode, role: string) => void} */
function checkChild(method, parent, child, role) {
  if (child.parent === parent) return;
  throw domException(failedTo('Node', method, `The node ${role} is not a child of this node.`), 'NotFoundError');
}

/** @param {TreeNode} node */
const isCharacterData = (node) => node.type === tree.TEXT || node.type === tree.COMMENT;
/** @type {(node: TreeNode, step: number) => TreeNode | undefined} */
const siblingAt = (node, step) => node.parent?.children[node.parent.children.indexOf(node) + step];

/** @type {(parent: TreeNode, old: TreeNode, node: TreeNode) => void} */
function replace(parent, old, node) {
  if (node === old) return tree.insert(parent, node, old);
  const added = tree.takeOut(node);
  tree.splice(parent, parent.children.indexOf(old), 1, added);
}

/** @type {(node: TreeNode, isDeep: boolean) => TreeNode} */
function copyOf(node, isDeep) {
  const { checked, value, isInert } = node;
  const copy = { ...tree.create(node.type, node.tag, node.data), checked, value, isInert };
  for (const [name, text] of node.attributes) tree.setAttribute(copy, name, text);
  if (isDeep)
    tree.replaceAll(
      copy,
      node.children.map((child) => copyOf(child, true)),
    );
  return copy;
}

/**
 * Chromium leaves an element alone whose only child is the same text already.
 * @type {(node: TreeNode, text: string) => void}
 */
function setText(node, text) {
  const [first, second] = node.children;
  if (text && first?.type === tree.TEXT && !second && first.data === text && !isObserved(node)) return;
  tree.replaceAll(node, text ? [tree.create(tree.TEXT, '', text)] : []);
}

/** @param {TreeNode} node */
const isObserved = (node) => tree.ancestry(node).some((each) => each.registrations?.length);

class Node extends EventTarget {
  /** @param {TreeNode} [own] For the kinds that a program can construct. */
  constructor(own = undefined) {
    super();
    const node = making.node ?? own;
    making.node = undefined;
    if (!node) throw new TypeError(`Failed to construct '${new.target.name}': Illegal constructor`);
    node.object = this;
    tree.nodes.set(this, node);
    targetOf(this).parent = (type) => (node === tree.root && type !== 'load' ? globalThis : objectOf(node.parent));
  }

  get nodeType() {
    return nodeOf(this).type;
  }
  get nodeName() {
    return NAMES[nodeOf(this).type] ?? nodeOf(this).tag.toUpperCase();
  }
  get isConnected() {
    return nodeOf(this).isConnected;
  }
  get ownerDocument() {
    return nodeOf(this) === tree.root ? null : objectOf(tree.root);
  }
  get parentNode() {
    return objectOf(nodeOf(this).parent);
  }
  get parentElement() {
    return nodeOf(this).parent?.type === tree.ELEMENT ? this.parentNode : null;
  }
  get childNodes() {
    return liveList(NodeList, () => nodeOf(this).children);
  }
  get firstChild() {
    return objectOf(nodeOf(this).children[0]);
  }
  get lastChild() {
    return objectOf(nodeOf(this).children.at(-1));
  }
  get previousSibling() {
    return objectOf(siblingAt(nodeOf(this), -1));
  }
  get nextSibling() {
    return objectOf(siblingAt(nodeOf(this), 1));
  }
  get nodeValue() {
    return isCharacterData(nodeOf(this)) ? nodeOf(this).data : null;
  }

  set nodeValue(text) {
    if (isCharacterData(nodeOf(this))) tree.setData(nodeOf(this), `${text ?? ''}`);
  }

  get textContent() {
    const node = nodeOf(this);
    if (node === tree.root) return null;
    return isCharacterData(node) ? node.data : tree.textOf(node);
  }

  set textContent(text) {
    const node = nodeOf(this);
    if (isCharacterData(node)) tree.setData(node, `${text ?? ''}`);
    else if (node !== tree.root) setText(node, `${text ?? ''}`);
  }

  hasChildNodes() {
    return nodeOf(this).children.length > 0;
  }

  /** @param {object} other */
  contains(other) {
    return tree.ancestry(tree.nodes.get(other) ?? null).includes(nodeOf(this));
  }

  cloneNode(deep = false) {
    if (nodeOf(this) === tree.root) binding('host').refuse('cloning the document');
    return objectOf(copyOf(nodeOf(this), deep));
  }

  /** @param {object} child */
  appendChild(child) {
    tree.insert(nodeOf(this), checkInsertion('appendChild', nodeOf(this), needNode('appendChild', child)));
    return child;
  }

  /** @type {(child: object, before: object | null) => object} */
  insertBefore(child, before) {
    const parent = nodeOf(this);
    const node = checkInsertion('insertBefore', parent, needNode('insertBefore', child));
    const next = before ? needNode('insertBefore', before, 2) : null;
    if (next) checkChild('insertBefore', parent, next, 'before which the new node is to be inserted');
    tree.insert(parent, node, next);
    return child;
  }

  /** @param {object} child */
  removeChild(child) {
    checkChild('removeChild', nodeOf(this), needNode('removeChild', child), 'to be removed');
    tree.detach(nodeOf(child));
    return child;
  }

  /** @type {(child: object, old: object) => object} */
  replaceChild(child, old) {
    const parent = nodeOf(this);
    const node = checkInsertion('replaceChild', parent, needNode('replaceChild', child));
    checkChild('replaceChild', parent, needNode('replaceChild', old, 2), 'to be replaced');
    replace(parent, nodeOf(old), node);
    return old;
  }

  /** A console shows a node as its markup, with what is inside folded. */
  [Symbol.for('nodejs.util.inspect.custom')]() {
    const node = nodeOf(this);
    if (!tree.isElement(node))
      return isCharacterData(node) ? `${NAMES[node.type]} ${JSON.stringify(node.data)}` : NAMES[node.type];
    const { outerHtml, startTag } = require('./markup.js');
    return node.children.some(tree.isElement) ? `${startTag(node)}…</${node.tag}>` : outerHtml(node);
  }
}

const TYPES = { ELEMENT_NODE: 1, TEXT_NODE: 3, COMMENT_NODE: 8, DOCUMENT_NODE: 9, DOCUMENT_FRAGMENT_NODE: 11 };
Object.assign(Node, TYPES);
Object.assign(Node.prototype, TYPES);

class CharacterData extends Node {
  get data() {
    return nodeOf(this).data;
  }
  set data(text) {
    tree.setData(nodeOf(this), text === null ? '' : `${text}`);
  }
  get length() {
    return nodeOf(this).data.length;
  }

  /** @param {unknown} text */
  appendData(text) {
    tree.setData(nodeOf(this), nodeOf(this).data + text);
  }
}

class Text extends CharacterData {
  constructor(data = '') {
    super(tree.create(tree.TEXT, '', `${data}`));
  }
}

class Comment extends CharacterData {
  constructor(data = '') {
    super(tree.create(tree.COMMENT, '', `${data}`));
  }
}

class DocumentFragment extends Node {
  constructor() {
    super(tree.create(tree.FRAGMENT));
  }
}

/**
 * The arguments of `append` and its kin as one node. Text stands for a text node.
 * @type {(method: string, parent: TreeNode, items: any[]) => TreeNode}
 */
function gather(method, parent, items) {
  const all = items.map((item) => tree.nodes.get(item) ?? tree.create(tree.TEXT, '', `${item}`));
  for (const node of all) checkInsertion(method, parent, node);
  if (all.length === 1) return all[0];
  const fragment = tree.create(tree.FRAGMENT);
  for (const node of all) tree.insert(fragment, node);
  return fragment;
}

/** @param {object} object */
const elementsIn = (object) => nodeOf(object).children.filter(tree.isElement);

/** The members of whatever can hold elements. */
class Parent {
  get children() {
    return liveList(HTMLCollection, () => elementsIn(this));
  }
  get childElementCount() {
    return elementsIn(this).length;
  }
  get firstElementChild() {
    return objectOf(elementsIn(this)[0]);
  }
  get lastElementChild() {
    return objectOf(elementsIn(this).at(-1));
  }

  /** @param {unknown[]} items */
  append(...items) {
    tree.insert(nodeOf(this), gather('append', nodeOf(this), items));
  }

  /** @param {unknown[]} items */
  prepend(...items) {
    const node = gather('prepend', nodeOf(this), items);
    tree.insert(nodeOf(this), node, nodeOf(this).children[0]);
  }

  /** @param {unknown[]} items */
  replaceChildren(...items) {
    tree.replaceAll(nodeOf(this), tree.takeOut(gather('replaceChildren', nodeOf(this), items)));
  }

  /** @param {unknown} selector */
  querySelector(selector) {
    return objectOf(tree.descendants(nodeOf(this)).find(compile(selector)));
  }

  /** @param {unknown} selector */
  querySelectorAll(selector) {
    return staticList(selectAll(nodeOf(this), selector));
  }

  /** @param {unknown} tag */
  getElementsByTagName(tag) {
    return liveList(HTMLCollection, () => selectAll(nodeOf(this), tag));
  }

  /** @param {unknown} names */
  getElementsByClassName(names) {
    const wanted = `${names}`.trim().split(/\s+/);
    const hasAll = (/** @type {TreeNode} */ node) => wanted.every((name) => classesOf(node).includes(name));
    return liveList(HTMLCollection, () => tree.descendants(nodeOf(this)).filter(hasAll));
  }
}

/** @type {(node: TreeNode, step: number) => TreeNode | undefined} */
function elementBeside(node, step) {
  if (tree.isElement(node)) return siblingsOf(node)[siblingsOf(node).indexOf(node) + step];
  const next = siblingAt(node, step);
  return next && !tree.isElement(next) ? elementBeside(next, step) : next;
}

/** The members of whatever can have siblings. */
class Child {
  get previousElementSibling() {
    return objectOf(elementBeside(nodeOf(this), -1));
  }
  get nextElementSibling() {
    return objectOf(elementBeside(nodeOf(this), 1));
  }

  remove() {
    tree.detach(nodeOf(this));
  }

  /** @param {unknown[]} items */
  before(...items) {
    const { parent } = nodeOf(this);
    if (parent) tree.insert(parent, gather('before', parent, items), nodeOf(this));
  }

  /** @param {unknown[]} items */
  after(...items) {
    const { parent } = nodeOf(this);
    if (parent) tree.insert(parent, gather('after', parent, items), siblingAt(nodeOf(this), 1));
  }

  /** @param {unknown[]} items */
  replaceWith(...items) {
    const { parent } = nodeOf(this);
    if (parent) replace(parent, nodeOf(this), gather('replaceWith', parent, items));
  }
}

/** @type {(Class: Function, ...mixins: Function[]) => void} */
function mixInto(Class, ...mixins) {
  for (const { prototype } of mixins) {
    const { constructor, ...members } = Object.getOwnPropertyDescriptors(prototype);
    Object.defineProperties(Class.prototype, members);
  }
}

mixInto(CharacterData, Child);
mixInto(DocumentFragment, Parent);
const classes = { Node, CharacterData, Text, Comment, DocumentFragment };
for (const Class of Object.values(classes)) complete(Class);

module.exports = { Child, Node, Parent, classes, making, mixInto, setText, siblingAt };
