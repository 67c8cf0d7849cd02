// The selectors that snippets use: tags, ids, classes, attributes, positions, and the four ways to join them.
'use strict';

const { ancestry, descendants, isCheckable, isChecked, isElement } = require('./tree.js');

/** @typedef {import('./tree.js').TreeNode} TreeNode */
/** @typedef {(node: TreeNode) => boolean} Test */

const NAME = String.raw`-?[A-Za-z_\u0080-\uffff][\w\u0080-\uffff-]*`;

/** @param {TreeNode} node */
const classesOf = (node) => node.attributes.get('class')?.split(/\s+/).filter(Boolean) ?? [];
/** @param {TreeNode} node */
const siblingsOf = (node) => node.parent?.children.filter(isElement) ?? [node];
/** @param {TreeNode} node */
const elderSiblings = (node) => siblingsOf(node).slice(0, siblingsOf(node).indexOf(node));

/** Each part of a compound selector, with the test that its groups make. @type {[string, (...groups: string[]) => Test][]} */
const PARTS = [
  [String.raw`\*`, () => () => true],
  [`(${NAME})`, (tag) => (node) => node.tag === tag.toLowerCase()],
  [`#(${NAME})`, (id) => (node) => node.attributes.get('id') === id],
  [String.raw`\.(${NAME})`, (name) => (node) => classesOf(node).includes(name)],
  [String.raw`\[(${NAME})\]`, (name) => (node) => node.attributes.has(name.toLowerCase())],
  [
    String.raw`\[(${NAME})=(?:"([^"\\]*)"|'([^'\\]*)'|(${NAME}))\]`,
    (name, ...spellings) =>
      (node) =>
        node.attributes.get(name.toLowerCase()) === spellings.join(''),
  ],
  [String.raw`:nth-child\((\d+)\)`, (place) => (node) => siblingsOf(node)[Number(place) - 1] === node],
  [':first-child', () => (node) => siblingsOf(node)[0] === node],
  [':last-child', () => (node) => siblingsOf(node).at(-1) === node],
  [':checked', () => (node) => isCheckable(node) && isChecked(node)],
];
const PATTERNS = PARTS.map(([pattern]) => new RegExp(`^${pattern}`));

/** The elements that the left side of each combinator may be. @type {Record<string, (node: TreeNode) => TreeNode[]>} */
const RELATIVES = {
  '': (node) => ancestry(node.parent).filter(isElement),
  '>': (node) => (node.parent && isElement(node.parent) ? [node.parent] : []),
  '+': (node) => elderSiblings(node).slice(-1),
  '~': elderSiblings,
};

/**
 * Reads the compound selector at the start of `text`, and gives the rest.
 * @type {(text: string) => [Test[], string]}
 */
function readCompound(text) {
  const tests = [];
  for (;;) {
    const index = PATTERNS.findIndex((pattern) => pattern.test(text));
    if (index < 0) return [tests, text];
    const [whole, ...groups] = /** @type {RegExpExecArray} */ (PATTERNS[index].exec(text));
    tests.push(PARTS[index][1](...groups));
    text = text.slice(whole.length);
  }
}

/** @type {(selector: unknown) => Test} */
function compile(selector) {
  /** @type {Test[]} */
  const alternatives = [];
  /** @type {Test} */
  let before = () => true;
  let text = `${selector}`.trim();
  for (;;) {
    const [tests, rest] = readCompound(text);
    const joint = /^\s*([,>+~])\s*|^\s+|^$/.exec(rest);
    if (tests.length === 0 || !joint) return binding('host').refuse(`the selector '${selector}'`);
    const earlier = before;
    /** @type {Test} */
    const soFar = (node) => tests.every((test) => test(node)) && earlier(node);
    const [whole, sign = ''] = joint;
    if (whole === '' || sign === ',') alternatives.push(soFar);
    if (whole === '') return (node) => isElement(node) && alternatives.some((test) => test(node));
    before = sign === ',' ? () => true : (node) => RELATIVES[sign](node).some(soFar);
    text = rest.slice(whole.length);
  }
}

/** @type {(scope: TreeNode, selector: unknown) => TreeNode[]} */
const selectAll = (scope, selector) => descendants(scope).filter(compile(selector));

module.exports = { classesOf, compile, selectAll, siblingsOf };
