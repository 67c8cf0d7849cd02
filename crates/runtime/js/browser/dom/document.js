// The `document`, and what ties the tree to the objects, handlers and globals that stand for its nodes.
'use strict';

const { Uncompiled, defineHandler, setHandler } = require('../event-target.js');
const { members } = require('../names.js');
const { progress } = require('../progress.js');
const scripts = require('../scripts.js');
const { complete } = require('../surface.js');
const { hasUndeliveredChanges } = require('./changes.js');
const { classOfTag, elementClass, ownerOfHandler } = require('./elements.js');
const lists = require('./lists.js');
const { Node, Parent, classes, making, mixInto, setText } = require('./nodes.js');
const tree = require('./tree.js');

const { refuse } = binding('host');
const { objectOf } = tree;

/** @typedef {import('./tree.js').TreeNode} TreeNode */

/** In the window's chain of prototypes. It has a property for each id. */
const namedElements = Object.getPrototypeOf(Object.getPrototypeOf(globalThis));
const HANDLERS = ` ${members.HTMLElement} ${members.HTMLBodyElement} `;

const titleElement = () => tree.descendants(tree.root).find(({ tag }) => tag === 'title');

class Document extends Node {
  get documentElement() {
    return objectOf(tree.root.children.find(tree.isElement));
  }
  get head() {
    return objectOf(tree.section('head'));
  }
  get body() {
    return objectOf(tree.section('body'));
  }
  get defaultView() {
    return globalThis;
  }
  get readyState() {
    return progress.isWatched ? progress.readyState : refuse('readyState under a computed name');
  }
  get hidden() {
    return false;
  }
  get visibilityState() {
    return 'visible';
  }
  get title() {
    return tree.textOf(titleElement() ?? tree.create(tree.TEXT)).trim();
  }

  set title(text) {
    const title = titleElement() ?? tree.create(tree.ELEMENT, 'title');
    if (!title.parent) tree.insert(tree.section('head') ?? tree.root, title);
    setText(title, `${text}`);
  }

  /** @param {unknown} id */
  getElementById(id) {
    return objectOf(tree.elementWithId(`${id}`));
  }

  /** @param {unknown} name */
  createElement(name) {
    const tag = `${name}`.toLowerCase();
    if (!/^[a-z][^\s/>]*$/.test(tag) || require('./markup.js').REFUSED.has(tag)) refuse(`<${tag}>`);
    return objectOf(tree.create(tree.ELEMENT, tag));
  }

  /** @param {any} data */
  createTextNode(data) {
    return new classes.Text(`${data}`);
  }

  /** @param {any} data */
  createComment(data) {
    return new classes.Comment(`${data}`);
  }

  createDocumentFragment() {
    return new classes.DocumentFragment();
  }
}
mixInto(Document, Parent);
complete(Document, defineHandler);

class HTMLDocument extends Document {}
complete(HTMLDocument);

/** @type {Record<number, new () => object>} */
const CLASS_OF_TYPE = {
  [tree.TEXT]: classes.Text,
  [tree.COMMENT]: classes.Comment,
  [tree.DOCUMENT]: HTMLDocument,
  [tree.FRAGMENT]: classes.DocumentFragment,
};

/** @param {TreeNode} node */
function objectFor(node) {
  const Class = CLASS_OF_TYPE[node.type] ?? classOfTag(node.tag);
  making.node = node;
  return new Class();
}

/** @type {(node: TreeNode, name: string) => void} */
function attributeChanged(node, name) {
  if (!name.startsWith('on') || !HANDLERS.includes(` ${name} `)) return;
  const text = node.attributes.get(name);
  const compile = () =>
    scripts.compileHandler(name, scripts.locate(text ?? '', node.offset ?? 0), document, objectOf(node));
  setHandler(ownerOfHandler(node, name.slice(2)), name.slice(2), text === undefined ? null : new Uncompiled(compile));
}

/** @param {string} id */
function idChanged(id) {
  if (!tree.byId.has(id)) {
    delete namedElements[id];
    return;
  }
  Object.defineProperty(namedElements, id, {
    get: () => objectOf(tree.elementWithId(id)),
    set(value) {
      Object.defineProperty(globalThis, id, { value, writable: true, enumerable: true, configurable: true });
    },
    configurable: true,
  });
}

/** @param {TreeNode} node */
function connected(node) {
  if (node.tag === 'script' && !node.isInert) refuse('a script that a script adds');
}

Object.assign(tree.hooks, {
  objectFor,
  attributeChanged,
  idChanged,
  connected,
  paint: () => require('./paint.js').paint(),
});

/** A script that is not markup stands at the end of an empty body. There is nothing to draw yet. */
function buildAroundScript() {
  const [page, head, body, script] = ['html', 'head', 'body', 'script'].map((tag) => tree.create(tree.ELEMENT, tag));
  script.isInert = true;
  tree.insert(script, tree.create(tree.TEXT, '', scripts.fileText));
  tree.insert(body, script);
  tree.replaceAll(page, [head, body]);
  tree.state.isRenderQueued = true;
  tree.insert(tree.root, page);
  tree.state.isRenderQueued = false;
}

const document = objectOf(tree.root);
if (!binding('page').isMarkup) buildAroundScript();

module.exports = {
  document,
  hasUndeliveredChanges,
  classNamed: (/** @type {string} */ name) =>
    Reflect.get({ ...classes, ...lists, Document }, name) ?? elementClass(name),
  parsePage: (/** @type {string} */ html) => require('./markup.js').parsePage(html),
  realClick: (/** @type {string} */ selector) => require('./clicks.js').realClick(selector),
};
