// The virtual disk: a tree of nodes in memory, with the program's files in one folder.
'use strict';

const { noteRead, noteWritten, shared } = require('./loop.js');

const host = binding('host');

const MAX_LINKS = 40;
let nodeCount = 0;

class DiskNode {
  number = ++nodeCount;
  /** Its first path, by which the explorer knows it. With `/` after it, that names a directory's listing. */
  key = '';
  /** How many names it has. */
  links = 0;
  /** The contents of a directory that are known so far. @type {Map<string, DiskNode>} */
  #entries = new Map();
  /** The names for which the real folder has no more say. @type {Set<string> | undefined} */
  #settled;
  /** The name in the project of a directory that has not been listed yet. @type {string | undefined} */
  realName;
  /** Gives the bytes of a real file, until they have been read. @type {(() => Uint8Array<ArrayBuffer>) | undefined} */
  load;
  /** Whether it stands for something real that may not be used. */
  isWithheld = false;
  /** The names under which it once had something that was there before the run. @type {Set<string> | undefined} */
  vacated;
  /** Where a symbolic link points. */
  target = '';
  /**
   * Gives a mounted file's text. Its bytes are made when a program first needs them.
   * @type {(() => string) | undefined}
   */
  mounted;
  /** A file's content is the first `size` of these. */
  bytes = new Uint8Array();
  size = 0;
  /**
   * The standard stream behind a device.
   * @type {1 | 2 | undefined}
   */
  output;
  /**
   * Milliseconds since 1970. One that is absent is from before the run.
   * @type {{ atime?: number, mtime?: number, ctime?: number, birthtime?: number }}
   */
  times = {};

  /**
   * @param {'file' | 'directory' | 'link' | 'device'} kind
   * @param {number} mode The owner's bits decide what the program may do.
   */
  constructor(kind, mode) {
    this.kind = kind;
    this.mode = mode;
  }

  /** All that a directory holds. */
  get entries() {
    if (this.realName !== undefined) {
      const listing = binding('project').list(this.realName) ?? host.refuse(`listing ${this.realName}`);
      for (const [name, entry] of listing) if (!this.#settled?.has(name)) this.#adopt(name, entry);
      this.realName = undefined;
    }
    return this.#entries;
  }

  /** What a directory is known to hold, without a look at the real folder. */
  get knownEntries() {
    return this.#entries;
  }

  /** @param {string} name */
  child(name) {
    if (this.realName !== undefined && !this.#settled?.has(name)) {
      this.#adopt(name, binding('project').entry(this.#realNameOf(name)));
    }
    return this.#entries.get(name);
  }

  /** @param {string} name */
  #realNameOf(name) {
    return this.realName ? `${this.realName}/${name}` : name;
  }

  /** @type {(name: string, entry: ProjectEntry) => void} */
  #adopt(name, entry) {
    if (entry.kind === 'missing') (this.#settled ??= new Set()).add(name);
    else this.#hold(name, require('./project/nodes.js').nodeFor(DiskNode, this.#realNameOf(name), entry));
  }

  /** @type {(name: string, child: DiskNode) => void} */
  #hold(name, child) {
    if (this.realName !== undefined) (this.#settled ??= new Set()).add(name);
    this.#entries.set(name, child);
    child.links++;
    child.key ||= `${this.key}/${name}`;
  }

  /** @type {(name: string, child: DiskNode) => DiskNode} */
  add(name, child) {
    this.#hold(name, child);
    this.#noteRelinked(name, child);
    return child;
  }

  /** @param {string} name */
  remove(name) {
    const child = /** @type {DiskNode} */ (this.#entries.get(name));
    child.links--;
    this.#noteRelinked(name, child);
    this.#entries.delete(name);
  }

  /** @param {DiskNode} child */
  namesOf(child) {
    return [...this.#entries].filter(([, node]) => node === child).map(([name]) => name);
  }

  /** @type {(name: string, child: DiskNode) => void} */
  #noteRelinked(name, child) {
    noteWritten(`${this.key}/${name}`);
    noteWritten(child.key);
  }

  noteRead() {
    noteRead(this.key);
    if (this.kind === 'directory') noteRead(`${this.key}/`);
  }

  content() {
    if (this.load || this.mounted) {
      this.bytes = this.load?.() ?? binding('values').encodeUtf8(this.mounted?.() ?? '');
      this.size = this.bytes.length;
      this.load = this.mounted = undefined;
    }
    return this.bytes.subarray(0, this.size);
  }
}

const root = new DiskNode('directory', 0o555);

/**
 * Puts a node on the disk, with the directories that lead to it.
 * @type {(path: string, node: DiskNode) => DiskNode}
 */
function mount(path, node) {
  const names = path.split('/').filter((name) => name !== '' && name !== '.');
  let parent = root;
  for (const name of names.slice(0, -1)) {
    parent = parent.child(name) ?? parent.add(name, new DiskNode('directory', 0o755));
  }
  return parent.add(names[names.length - 1], node);
}

mount('/tmp', new DiskNode('directory', 0o1777));
if (host.hasProject) mount(host.root, new DiskNode('directory', 0o755)).realName = '';
for (const name of host.fileNames()) {
  mount(`${host.root}/${name}`, new DiskNode('file', 0o644)).mounted = () => host.fileText(name) ?? '';
}

/**
 * @typedef {object} Place
 * @property {DiskNode} parent
 * @property {string} name
 * @property {DiskNode | undefined} node Absent if only the last name is missing.
 * @property {string} path Absolute, and free of links and dots.
 */

/**
 * Walks a path as the kernel does.
 * @param {string} path Absolute, or relative to the working directory.
 * @param {boolean} follow Whether a link at the very end is followed.
 * @returns {Place | string} The place, or an error code.
 */
function locate(path, follow) {
  if (path === '') return 'ENOENT';
  shared.disk?.refresh();
  const ahead = (path[0] === '/' ? path : `${host.cwd}/${path}`).split('/').reverse();
  /** @type {Place[]} */
  const trail = [{ parent: root, name: '', node: root, path: '/' }];
  let linksFollowed = 0;
  for (let name = ahead.pop(); name !== undefined; name = ahead.pop()) {
    const { node: parent, path: base } = trail[trail.length - 1];
    if (!parent && name === '') continue;
    if (parent?.kind !== 'directory') return parent ? 'ENOTDIR' : 'ENOENT';
    if (name === '..' && trail.length > 1) trail.pop();
    if (name === '' || name === '.' || name === '..') continue;
    if (!(parent.mode & 0o100)) return 'EACCES';
    if (name.length > 255) return 'ENAMETOOLONG';
    const node = parent.child(name);
    if (node?.isWithheld && (follow || ahead.length > 0)) refuseWithheld(`${base}/${name}`);
    const key = `${parent.key}/${name}`;
    noteRead(key);
    if (node && node.key !== key) noteRead(node.key);
    if (node?.kind !== 'link' || (!follow && ahead.length === 0)) {
      trail.push({ parent, name, node, path: `${base === '/' ? '' : base}/${name}` });
      continue;
    }
    if (++linksFollowed > MAX_LINKS) return 'ELOOP';
    if (node.target[0] === '/') trail.length = 1;
    ahead.push(...node.target.split('/').reverse());
  }
  const place = trail[trail.length - 1];
  place.node?.noteRead();
  return place;
}

/** @type {(path: string) => never} */
function refuseWithheld(path) {
  binding('project').withholds(path);
  return host.refuse(`reading ${path}`);
}

/** Refuses a path that is not on the virtual disk, if real Node would find it. @param {string} path As it was written. */
function checkIsMissing(path) {
  if (host.hasProject && binding('project').withholds(path)) host.refuse(`reading ${path}`);
}

/** The path of a file without its links, by which modules are told apart. @param {string} path */
function realPathOfFile(path) {
  const place = locate(path, true);
  return typeof place !== 'string' && place.node?.kind === 'file' ? place.path : undefined;
}

/** @param {string} path */
function nodeAt(path) {
  const place = locate(path, true);
  return typeof place === 'string' ? undefined : place.node;
}

/**
 * @param {string} path
 * @returns {string | undefined} Nothing unless it is a file.
 */
function readText(path) {
  const node = nodeAt(path);
  if (node?.kind !== 'file') return undefined;
  return node.mounted?.() ?? binding('values').decodeUtf8(node.content());
}

/** @param {string} path */
const isDirectory = (path) => nodeAt(path)?.kind === 'directory';

module.exports = { DiskNode, checkIsMissing, isDirectory, locate, mount, nodeAt, readText, realPathOfFile, root };
