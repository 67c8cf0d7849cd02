// Builds a tree from HTML's tokens, and writes one out. Markup that a browser would have to repair is refused.
'use strict';

const tree = require('./tree.js');

const { refuse } = binding('host');

/** @typedef {import('./tree.js').TreeNode} TreeNode */

const tags = (/** @type {string} */ names) => new Set(names.split(/\s+/));
const VOID = tags('area base br col embed hr img input link meta source track wbr');
const RAW_TEXT = tags('script style');
const OF_HEAD = tags('base link meta noscript script style title');
const REFUSED = tags('embed frame frameset iframe math object plaintext svg template');
const FORMATTING = tags('a b big code em font i nobr s small strike strong tt u');
const BLOCKS = `address article aside blockquote center dd details dialog div dl dt fieldset figcaption figure footer form
  h1 h2 h3 h4 h5 h6 header hr li main menu nav ol p pre section summary table ul`;
const ENDS_PARAGRAPH = tags(BLOCKS);
/** The open elements that each start tag ends, and those at which the search for one stops. @type {Record<string, string[]>} */
const IMPLIED_ENDS = {
  li: ['li', 'ul ol menu'],
  dt: ['dt dd', 'dl'],
  dd: ['dt dd', 'dl'],
  option: ['option', 'select datalist'],
  td: ['td th', 'tr table'],
  th: ['td th', 'tr table'],
  tr: ['tr', 'table'],
  tbody: ['tbody thead tfoot', 'table'],
  tfoot: ['tbody thead tfoot', 'table'],
  button: ['button', 'table'],
};
/** What each part of a table may hold. @type {Record<string, Set<string>>} */
const TABLE_PARTS = {
  table: tags('caption colgroup tbody tfoot thead script style'),
  tbody: tags('tr script style'),
  thead: tags('tr script style'),
  tfoot: tags('tr script style'),
  tr: tags('td th script style'),
};

class Builder {
  /** @param {TreeNode[]} open The elements that are open, the outermost first. That one is never closed. */
  constructor(open) {
    this.open = open;
  }

  get current() {
    return this.open[this.open.length - 1];
  }

  /** @param {TreeNode} node */
  add(node) {
    const allowed = TABLE_PARTS[this.current.tag];
    if (allowed && (tree.isElement(node) ? !allowed.has(node.tag) : node.type === tree.TEXT && node.data.trim())) {
      refuse(`markup with misplaced content in <${this.current.tag}>`);
    }
    tree.insert(this.current, node);
  }

  /** @param {TreeNode} node */
  addText(node) {
    const { tag, children } = this.current;
    if (children.length === 0 && (tag === 'pre' || tag === 'textarea')) node.data = node.data.replace(/^\n/, '');
    const last = children.at(-1);
    if (last?.type === tree.TEXT) tree.setData(last, last.data + node.data);
    else if (node.data) this.add(node);
  }

  /** @param {TreeNode} node */
  start(node) {
    const { tag } = node;
    if (ENDS_PARAGRAPH.has(tag)) this.close('p', 'button table');
    if (Object.hasOwn(IMPLIED_ENDS, tag)) this.close(IMPLIED_ENDS[tag][0], IMPLIED_ENDS[tag][1]);
    const isCell = tag === 'td' || tag === 'th';
    if (this.current.tag === 'table' && (tag === 'tr' || isCell)) this.start(tree.create(tree.ELEMENT, 'tbody'));
    if (TABLE_PARTS[this.current.tag]?.has('tr') && isCell) this.start(tree.create(tree.ELEMENT, 'tr'));
    if ((tag === 'tr' || isCell) && !TABLE_PARTS[this.current.tag]) refuse(`markup with <${tag}> outside a table`);
    this.add(node);
    if (!VOID.has(tag)) this.open.push(node);
  }

  /** @param {string} tag */
  end(tag) {
    if (this.close(tag, '')) return;
    if (tag === 'p' || tag === 'br') this.add(tree.create(tree.ELEMENT, tag));
  }

  /**
   * Ends the innermost open element among `names`, unless one of `limits` is nearer. True if there was one.
   * @type {(names: string, limits: string) => boolean}
   */
  close(names, limits) {
    const [ended, stops] = [tags(names), tags(limits)];
    const index = this.open.findLastIndex(({ tag }) => ended.has(tag) || stops.has(tag));
    if (index < 1 || !ended.has(this.open[index].tag)) return false;
    const [{ tag }, ...inner] = this.open.splice(index);
    const isInline = !ENDS_PARAGRAPH.has(tag) && !Object.hasOwn(IMPLIED_ENDS, tag) && tag !== 'thead';
    const tangled = inner.find((it) => FORMATTING.has(it.tag) || (isInline && ENDS_PARAGRAPH.has(it.tag)));
    if (tangled) refuse(`markup in which <${tag}> ends before <${tangled.tag}> does`);
    return true;
  }
}

/**
 * The nodes of some HTML, each with no parent yet, and the names of its end tags.
 * @param {string} html
 * @param {boolean} isPage Only the page's own nodes have a place in the source.
 * @returns {Generator<TreeNode | string>}
 */
function* read(html, isPage) {
  let element = tree.create(tree.ELEMENT);
  /** @type {[string, string][]} */
  let attributes = [];
  for (const [kind, text, at] of binding('markup').tokenize(html)) {
    const offset = isPage ? at : undefined;
    if (kind === 'start') {
      if (REFUSED.has(text)) refuse(`<${text}>`);
      [element, attributes] = [{ ...tree.create(tree.ELEMENT, text), offset }, []];
    } else if (kind === 'attribute') attributes.push([text, '']);
    else if (kind === 'value') attributes[attributes.length - 1][1] = text;
    else if (kind === 'opened') {
      for (const [name, value] of attributes) if (!element.attributes.has(name)) element.attributes.set(name, value);
      yield element;
    } else if (kind === 'end') yield text;
    else yield { ...tree.create(kind === 'text' ? tree.TEXT : tree.COMMENT, '', text), offset };
  }
}

/** @type {(builder: Builder, item: TreeNode | string) => void} */
function take(builder, item) {
  if (typeof item === 'string') builder.end(item);
  else if (item.type === tree.TEXT) builder.addText(item);
  else if (item.type === tree.COMMENT) builder.add(item);
  else {
    for (const name of item.attributes.keys()) tree.hooks.attributeChanged(item, name);
    builder.start(item);
  }
}

/** @param {TreeNode | string} item */
const isSection = (item) => ['html', 'head', 'body'].includes(typeof item === 'string' ? item : item.tag);

/**
 * The nodes that `innerHTML` gives an element with this tag. Their scripts never run.
 * @type {(html: string, tag: string) => TreeNode[]}
 */
function parseFragment(html, tag) {
  if (RAW_TEXT.has(tag) || !/[<&\r]/.test(html)) return html ? [tree.create(tree.TEXT, '', html)] : [];
  const holder = tree.create(tree.ELEMENT, tag);
  const builder = new Builder([holder]);
  for (const item of read(html, false)) {
    if (typeof item !== 'string' && item.tag === 'script') item.isInert = true;
    if (!isSection(item)) take(builder, item);
  }
  return holder.children.splice(0).map((node) => Object.assign(node, { parent: null }));
}

/**
 * Builds the document, and stops after each script's end tag to give that script.
 * @param {string} html
 * @returns {Generator<TreeNode>}
 */
function* parsePage(html) {
  const [page, head, body] = ['html', 'head', 'body'].map((tag) => tree.create(tree.ELEMENT, tag));
  tree.insert(page, head);
  tree.insert(tree.root, page);
  let builder = new Builder([head]);
  const beginBody = () => {
    if (builder.open[0] === body) return;
    tree.insert(page, body);
    builder = new Builder([body]);
  };
  for (const item of read(html.replace(/^\ufeff/, ' '), true)) {
    if (typeof item === 'string') {
      const { current } = builder;
      if (!isSection(item)) take(builder, item);
      if (item === 'script' && current.tag === 'script') yield current;
    } else if (isSection(item)) {
      const section = { html: page, head, body }[item.tag] ?? body;
      if (section === body) beginBody();
      section.offset = item.offset;
      for (const [name, value] of item.attributes) tree.setAttribute(section, name, value);
    } else {
      if (builder.current === head && item.type === tree.TEXT) item.data = item.data.trimStart();
      const fitsHead = tree.isElement(item) ? OF_HEAD.has(item.tag) : item.type === tree.COMMENT || !item.data;
      if (builder.current === head && !fitsHead) beginBody();
      if (item.tag === 'script') item.isInert = true;
      take(builder, item);
    }
  }
  beginBody();
}

/** @type {Record<string, string>} */
const ESCAPES = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', '\u00a0': '&nbsp;' };
/** @type {(text: string, special: RegExp) => string} */
const escape = (text, special) => text.replace(special, (character) => ESCAPES[character]);

/** @param {TreeNode} node */
function startTag({ tag, attributes }) {
  const written = [...attributes].map(([name, value]) => ` ${name}="${escape(value, /[&<>"\u00a0]/g)}"`);
  return `<${tag}${written.join('')}>`;
}

/** @type {(node: TreeNode) => string} */
function outerHtml(node) {
  if (node.type === tree.COMMENT) return `<!--${node.data}-->`;
  if (node.type === tree.TEXT)
    return RAW_TEXT.has(node.parent?.tag ?? '') ? node.data : escape(node.data, /[&<>\u00a0]/g);
  return VOID.has(node.tag) ? startTag(node) : `${startTag(node)}${innerHtml(node)}</${node.tag}>`;
}

/** @param {TreeNode} node */
const innerHtml = (node) => node.children.map(outerHtml).join('');

module.exports = { ENDS_PARAGRAPH, REFUSED, innerHtml, outerHtml, parseFragment, parsePage, startTag };
