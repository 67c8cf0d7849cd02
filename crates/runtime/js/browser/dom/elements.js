// `Element`, `HTMLElement`, and the class of each tag.
'use strict';

const { targetOf } = require('../dispatch.js');
const { defineHandler, handlerOf, setHandler } = require('../event-target.js');
const { interfaces, members } = require('../names.js');
const { complete } = require('../surface.js');
const { runAtOnce } = require('../tasks.js');
const { Child, Node, Parent, mixInto, setText, siblingAt } = require('./nodes.js');
const { compile } = require('./selectors.js');
const tree = require('./tree.js');

const { refuse } = binding('host');
const { nodeOf, objectOf, setAttribute } = tree;

/** @typedef {import('./tree.js').TreeNode} TreeNode */

const attributes = () => require('./attributes.js');
const clicks = () => require('./clicks.js');
const markup = () => require('./markup.js');

/** Nothing is ever loaded, so their events never come. */
const LOAD_RESOURCES = ['audio', 'img', 'link', 'script', 'source', 'style', 'video'];
/** The handlers of the body that are really the window's. */
const OF_WINDOW = ['error', 'load', 'message', 'pageshow', 'rejectionhandled', 'unhandledrejection'];

/** @type {(node: TreeNode, where: unknown, added: TreeNode) => void} */
function insertAdjacent(node, where, added) {
  const position = `${where}`.toLowerCase();
  if (position === 'afterbegin') tree.insert(node, added, node.children[0]);
  else if (position === 'beforeend') tree.insert(node, added);
  else if (position === 'beforebegin' && node.parent) tree.insert(node.parent, added, node);
  else if (position === 'afterend' && node.parent) tree.insert(node.parent, added, siblingAt(node, 1));
  else refuse(`inserting at '${where}' here`);
}

class Element extends Node {
  /** @type {Record<string, object>} */
  #views = {};

  constructor() {
    super();
    const node = nodeOf(this);
    targetOf(this).activation = (event) => clicks().activationOf(node, event);
    targetOf(this).willListen = (type) => {
      if (LOAD_RESOURCES.includes(node.tag) && /^(load|error)/.test(type)) refuse(`the ${type} event of <${node.tag}>`);
    };
  }

  get tagName() {
    return nodeOf(this).tag.toUpperCase();
  }
  get localName() {
    return nodeOf(this).tag;
  }
  get classList() {
    return (this.#views.classList ??= new (attributes().DOMTokenList)(nodeOf(this)));
  }
  get dataset() {
    return (this.#views.dataset ??= attributes().datasetOf(nodeOf(this)));
  }
  get style() {
    return (this.#views.style ??= attributes().styleOf(nodeOf(this)));
  }
  set style(text) {
    Reflect.set(this.style, 'cssText', text);
  }
  get outerHTML() {
    return markup().outerHtml(nodeOf(this));
  }
  set outerHTML(_) {
    refuse('setting outerHTML');
  }
  get innerHTML() {
    return markup().innerHtml(nodeOf(this));
  }

  set innerHTML(html) {
    tree.replaceAll(nodeOf(this), markup().parseFragment(html === null ? '' : `${html}`, nodeOf(this).tag));
  }

  /** @param {unknown} name */
  getAttribute(name) {
    return nodeOf(this).attributes.get(`${name}`.toLowerCase()) ?? null;
  }

  /** @param {unknown} name */
  hasAttribute(name) {
    return nodeOf(this).attributes.has(`${name}`.toLowerCase());
  }

  /** @type {(name: unknown, value: unknown) => void} */
  setAttribute(name, value) {
    setAttribute(nodeOf(this), `${name}`.toLowerCase(), `${value}`);
  }

  /** @param {unknown} name */
  removeAttribute(name) {
    setAttribute(nodeOf(this), `${name}`.toLowerCase(), undefined);
  }

  /** @type {(name: unknown, force?: unknown) => boolean} */
  toggleAttribute(name, force = !this.hasAttribute(name)) {
    if (!force) this.removeAttribute(name);
    else if (!this.hasAttribute(name)) this.setAttribute(name, '');
    return Boolean(force);
  }

  getAttributeNames() {
    return [...nodeOf(this).attributes.keys()];
  }

  /** @param {unknown} selector */
  matches(selector) {
    return compile(selector)(nodeOf(this));
  }

  /** @param {unknown} selector */
  closest(selector) {
    return objectOf(tree.ancestry(nodeOf(this)).find(compile(selector)));
  }

  /** @type {(where: unknown, html: unknown) => void} */
  insertAdjacentHTML(where, html) {
    const node = nodeOf(this);
    const holder = /^(afterbegin|beforeend)$/i.test(`${where}`) ? node : node.parent;
    const fragment = tree.create(tree.FRAGMENT);
    tree.replaceAll(fragment, markup().parseFragment(`${html}`, holder?.tag ?? 'body'));
    insertAdjacent(node, where, fragment);
  }

  /** @type {(where: unknown, text: unknown) => void} */
  insertAdjacentText(where, text) {
    insertAdjacent(nodeOf(this), where, tree.create(tree.TEXT, '', `${text}`));
  }
}

/**
 * The text as it is laid out. That is known only for a line of text.
 * @type {(node: TreeNode) => string}
 */
function renderedText(node) {
  if (node.tag === 'br') return '\n';
  if (node.type === tree.TEXT) return node.data.replace(/[ \t\n]+/g, ' ');
  const isPlain = (/** @type {TreeNode} */ child) =>
    !markup().ENDS_PARAGRAPH.has(child.tag) && !['hidden', 'style', 'class'].some((name) => child.attributes.has(name));
  const shown = node.children.filter((child) => child.tag !== 'script' && child.tag !== 'style');
  if (node.tag === 'pre' || !shown.every(isPlain)) refuse('innerText of an element whose text depends on layout');
  return shown.map(renderedText).join('');
}

class HTMLElement extends Element {
  get innerText() {
    const node = nodeOf(this);
    if (!node.isConnected) return tree.textOf(node);
    return renderedText(node).replace(/ +/g, ' ').replace(/^ | $/gm, '');
  }

  set innerText(given) {
    const text = given === null ? '' : `${given}`;
    if (!text.includes('\n')) {
      setText(nodeOf(this), text);
      return;
    }
    const parts = text.split(/(\n)/).filter(Boolean);
    const nodeFor = (/** @type {string} */ part) =>
      part === '\n' ? tree.create(tree.ELEMENT, 'br') : tree.create(tree.TEXT, '', part);
    tree.replaceAll(nodeOf(this), parts.map(nodeFor));
  }

  click() {
    runAtOnce(clicks().click(nodeOf(this), false));
  }
}

/** @typedef {{ get(node: TreeNode): unknown, set(node: TreeNode, value: unknown): void }} Property */

/** @type {(name: string) => Property} */
const textAttribute = (name) => ({
  get: (node) => node.attributes.get(name) ?? '',
  set: (node, value) => setAttribute(node, name, `${value}`),
});

/** @type {(name: string) => Property} */
const flagAttribute = (name) => ({
  get: (node) => node.attributes.has(name),
  set: (node, value) => setAttribute(node, name, value ? '' : undefined),
});

/** @type {(name: string) => Property} The page has no address to resolve a relative one against. */
const addressAttribute = (name) => ({ ...textAttribute(name), get: () => refuse(`reading an element's ${name}`) });

/** @type {Property} */
const VALUE = {
  get(node) {
    if (node.tag === 'textarea') return node.value ?? tree.textOf(node);
    if (node.tag !== 'input' && node.tag !== 'button') refuse(`the value of <${node.tag}>`);
    return node.value ?? node.attributes.get('value') ?? (tree.isCheckable(node) ? 'on' : '');
  },
  set(node, value) {
    if (node.tag !== 'input' && node.tag !== 'textarea') return setAttribute(node, 'value', `${value}`);
    node.value = value === null ? '' : `${value}`;
    tree.touch(node);
  },
};

/** Each class gets those of these that Chromium's has. @type {Record<string, Property>} */
const PROPERTIES = {
  ...Object.fromEntries(
    ['alt', 'id', 'lang', 'name', 'placeholder', 'title'].map((name) => [name, textAttribute(name)]),
  ),
  ...Object.fromEntries(['disabled', 'hidden', 'required'].map((name) => [name, flagAttribute(name)])),
  className: textAttribute('class'),
  htmlFor: textAttribute('for'),
  href: addressAttribute('href'),
  src: addressAttribute('src'),
  value: VALUE,
  type: {
    ...textAttribute('type'),
    get: (node) => (/^(input|button)$/.test(node.tag) ? clicks().typeOf(node) : refuse(`the type of <${node.tag}>`)),
  },
  checked: { get: tree.isChecked, set: (node, value) => clicks().setChecked(node, Boolean(value)) },
};

/** @type {(node: TreeNode, type: string) => object} The object whose handler an element's property or attribute sets. */
const ownerOfHandler = (node, type) => (node.tag === 'body' && OF_WINDOW.includes(type) ? globalThis : objectOf(node));

/** @type {(prototype: object, name: string, property: Property) => void} */
function define(prototype, name, { get, set }) {
  Object.defineProperty(prototype, name, {
    get() {
      return get(nodeOf(this));
    },
    set(value) {
      set(nodeOf(this), value);
    },
    configurable: true,
  });
}

/** @param {Function} Class */
function finish(Class) {
  const own = ` ${Reflect.get(members, Class.name) ?? ''} `;
  for (const [name, property] of Object.entries(PROPERTIES))
    if (own.includes(` ${name} `)) define(Class.prototype, name, property);
  for (const type of Class.name === 'HTMLBodyElement' ? OF_WINDOW : []) {
    define(Class.prototype, `on${type}`, {
      get: () => handlerOf(globalThis, type),
      set: (_, value) => setHandler(globalThis, type, value),
    });
  }
  complete(Class, defineHandler);
}

mixInto(Element, Parent, Child);
finish(Element);
finish(HTMLElement);

/** @type {Record<string, typeof Element>} */
const classes = { Element, HTMLElement };

/** @type {(name: string) => typeof Element} */
function elementClass(name) {
  if (!classes[name]) {
    const Base = /^HTML(Audio|Video)Element$/.test(name) ? elementClass('HTMLMediaElement') : HTMLElement;
    classes[name] = Object.defineProperty(class extends Base {}, 'name', { value: name });
    finish(classes[name]);
  }
  return classes[name];
}

/** @param {string} tag */
const classOfTag = (tag) => elementClass(Object.hasOwn(interfaces, tag) ? Reflect.get(interfaces, tag) : 'HTMLElement');

module.exports = { classOfTag, elementClass, ownerOfHandler };
