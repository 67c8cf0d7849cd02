// One disk for all threads. Each has a copy, tells the others what it changes, and catches up before it looks.
'use strict';

const { DiskNode, root } = require('../disk.js');
const { shared } = require('../loop.js');
const mail = require('./mail.js');

const threads = binding('threads');
const { decodeBase64, encodeBase64 } = binding('values');

/**
 * @typedef {InstanceType<typeof DiskNode>} Node
 * @typedef {{ id: string, kind: Node['kind'], mode: number, target: string, times: Node['times'], content?: string }} State
 * @typedef {{ node: State } | { parent: string, name: string, node?: State }} Change A name with no node is removed.
 */

/** @type {InstanceType<typeof mail.Board<[thread: number, changes: Change[]]>>} */
const board = new mail.Board('disk');
/** @type {WeakMap<Node, string>} */
const ids = new WeakMap();
/** @type {Map<string, Node>} */
const nodes = new Map();
/** @type {Set<Node>} */
const changedNodes = new Set();
/** @type {[parent: Node, name: string, node?: Node][]} */
let changedNames = [];

/** @type {(id: string, node: Node) => Node} */
function register(id, node) {
  ids.set(node, id);
  nodes.set(id, node);
  return node;
}

/** What was there before the run goes by its first path. @param {Node} node */
function idOf(node) {
  if (!ids.has(node)) register(node.times.birthtime === undefined ? node.key : `${threads.id}:${node.number}`, node);
  return /** @type {string} */ (ids.get(node));
}

/** @type {(id: string) => Node | undefined} */
function find(id) {
  if (nodes.has(id) || /^\d/.test(id)) return nodes.get(id);
  const cut = id.lastIndexOf('/');
  const node = id === '' ? root : find(id.slice(0, cut))?.child(id.slice(cut + 1));
  return node && register(id, node);
}

/** @type {(node: Node, withContent: boolean) => State} */
function stateOf(node, withContent) {
  const { kind, mode, target, times } = node;
  const hasContent = withContent && kind === 'file' && times.mtime !== undefined;
  return {
    id: idOf(node),
    kind,
    mode,
    target,
    times,
    content: hasContent ? encodeBase64(node.content(), true) : undefined,
  };
}

/** @param {State} state */
function take({ id, kind, content, ...attributes }) {
  const node = Object.assign(find(id) ?? register(id, new DiskNode(kind, attributes.mode)), attributes);
  if (content === undefined) return node;
  const bytes = decodeBase64(content);
  return Object.assign(node, { bytes, size: bytes.length, load: undefined, mounted: undefined });
}

function publish() {
  if (changedNames.length === 0 && changedNodes.size === 0) return;
  const names = changedNames.map(([parent, name, node]) => ({
    parent: idOf(parent),
    name,
    node: node && stateOf(node, false),
  }));
  board.post([threads.id, [...names, ...[...changedNodes].map((node) => ({ node: stateOf(node, true) }))]]);
  changedNames = [];
  changedNodes.clear();
}

/** @param {Change} change */
function apply(change) {
  const node = change.node && take(change.node);
  if (!('parent' in change)) return;
  const parent = find(change.parent);
  const old = parent?.child(change.name);
  if (old) {
    idOf(old);
    parent?.remove(change.name);
  }
  if (node) parent?.add(change.name, node);
}

function refresh() {
  for (const [thread, changes] of board.readNew()) {
    if (thread === threads.id) continue;
    if (shared.isWatchingDisk?.()) binding('host').refuse('fs.watch while another thread or process changes files');
    changes.forEach(apply);
  }
}

/** Notes all that the main thread has done to a directory while it was alone. @param {Node} directory */
function noteHistory(directory) {
  for (const [name, node] of directory.knownEntries) {
    const isNewHere = node.times.birthtime !== undefined || node.key !== `${directory.key}/${name}`;
    if (isNewHere) changedNames.push([directory, name, node]);
    if (Object.keys(node.times).length > 0) changedNodes.add(node);
    if (node.kind === 'directory') noteHistory(node);
  }
}

/** Removals come last, since a file that has moved is found by its first path. @param {Node} directory */
function noteRemovals(directory) {
  for (const name of directory.vacated ?? [])
    if (!directory.knownEntries.has(name)) changedNames.push([directory, name]);
  for (const node of directory.knownEntries.values()) if (node.kind === 'directory') noteRemovals(node);
}

function shareDisk() {
  noteHistory(root);
  noteRemovals(root);
  mail.flushers.push(publish);
  shared.disk = {
    refresh,
    catchUp() {
      mail.catchUp();
      refresh();
    },
    changed: (node) => void changedNodes.add(node),
    linked: (parent, name, node) => void changedNames.push([parent, name, node]),
    unlinked: (parent, name) => void changedNames.push([parent, name]),
  };
}

module.exports = { shareDisk };
