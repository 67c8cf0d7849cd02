// Tells the trace what a frame draws: the body's elements and text, as plain strings.
'use strict';

const { classesOf } = require('./selectors.js');
const tree = require('./tree.js');

const page = binding('page');

/** @typedef {import('./tree.js').TreeNode} TreeNode */

const MOST_NODES = 60;
const MOST_CHARACTERS = 120;
const DEEPEST = 12;
const NEVER_DRAWN = ['link', 'meta', 'noscript', 'script', 'style', 'title'];

/** @param {string} text */
function shortened(text) {
  const line = text.replace(/\s+/g, ' ').trim();
  return (line.length > MOST_CHARACTERS ? `${line.slice(0, MOST_CHARACTERS)}…` : line).toWellFormed();
}

/** @param {TreeNode} node */
function isHidden({ tag, attributes }) {
  return (
    NEVER_DRAWN.includes(tag) || attributes.has('hidden') || /display\s*:\s*none/.test(attributes.get('style') ?? '')
  );
}

/** @param {TreeNode} node */
function looksOf(node) {
  const { attributes } = node;
  const box = tree.isChecked(node) ? '☑' : '☐';
  const content = tree.isCheckable(node) ? box : (node.value ?? attributes.get('value') ?? attributes.get('alt'));
  return [content, attributes.has('disabled') && 'disabled', attributes.get('style')].filter(Boolean).join(' ');
}

function paint() {
  const body = tree.section('body');
  if (!body || !page.isRecording()) return;
  /** @type {[number, string, string, string][]} */
  const drawn = [];
  let isTruncated = false;
  /** @type {(node: TreeNode, depth: number, path: string) => void} */
  function draw(node, depth, path) {
    if (node.type === tree.COMMENT || isHidden(node) || (node.type === tree.TEXT && !node.data.trim())) return;
    isTruncated ||= drawn.length === MOST_NODES || depth > DEEPEST;
    if (isTruncated) return;
    if (node.type === tree.TEXT) return void drawn.push([depth, '', shortened(node.data), '']);
    const id = node.attributes.get('id') ?? '';
    const selector = /^[A-Za-z_][\w-]*$/.test(id) && tree.byId.get(id)?.size === 1 ? `#${id}` : path;
    const label = [node.tag + (id && `#${id}`), ...classesOf(node)].join('.');
    drawn.push([depth, shortened(label), shortened(looksOf(node)), selector]);
    let place = 0;
    for (const child of node.children) {
      if (isTruncated) return;
      if (tree.isElement(child)) place++;
      draw(child, depth + 1, `${selector} > ${/^[a-z][\w-]*$/.test(child.tag) ? child.tag : ''}:nth-child(${place})`);
    }
  }
  draw(body, 0, 'body');
  page.paint(drawn, isTruncated);
}

module.exports = { paint };
