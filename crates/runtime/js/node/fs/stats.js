// `fs.Stats` and `fs.Dirent`: what a program learns about a node of the disk.
'use strict';

const TYPE_BITS = { file: 0o100000, directory: 0o040000, link: 0o120000, device: 0o020000 };
/** @type {Record<string, number>} */
const ENTRY_TYPES = { file: 1, directory: 2, link: 3, device: 6 };
const TIMES = /** @type {const} */ (['atime', 'mtime', 'ctime', 'birthtime']);
const BLOCK = 4096;
const USER = 1000;
/** The age of the mounted files when the run begins. */
const MOUNTED_AGE_MS = 60_000;

const entryType = Symbol('type');

class Stats {
  /** @param {InstanceType<typeof import('../disk.js').DiskNode>} node */
  constructor(node) {
    const isDirectory = node.kind === 'directory';
    const size = isDirectory ? BLOCK : node.target.length || node.content().length;
    const subdirectories = [...node.entries.values()].filter(({ kind }) => kind === 'directory');
    this.dev = 2049;
    this.mode = TYPE_BITS[node.kind] | node.mode;
    this.nlink = isDirectory ? 2 + subdirectories.length : node.links;
    Object.assign(this, { uid: USER, gid: USER, rdev: 0, blksize: BLOCK, ino: node.number, size });
    this.blocks = node.kind === 'link' ? 0 : Math.ceil(size / BLOCK) * 8;
    // Times from this run are clock readings, which the explorer must know of.
    if (node.times.ctime !== undefined) require('../loop.js').now();
    const self = /** @type {any} */ (this);
    for (const time of TIMES)
      self[`${time}Ms`] = node.times[time] ?? require('../../language/date.js').EPOCH - MOUNTED_AGE_MS;
    if (!rules.statsDatesAreLazy) for (const time of TIMES) self[time] = dateOf(self, time);
  }
}

/** @type {(stats: any, time: string) => Date} */
const dateOf = (stats, time) => new Date(Math.round(stats[`${time}Ms`]));

for (const time of rules.statsDatesAreLazy ? TIMES : []) {
  const open = { enumerable: true, configurable: true };
  Object.defineProperty(Stats.prototype, time, {
    ...open,
    get() {
      return (this[time] = dateOf(this, time));
    },
    set(value) {
      Object.defineProperty(this, time, { ...open, value, writable: true });
    },
  });
}

class Dirent {
  /**
   * @param {unknown} name
   * @param {string} kind
   * @param {string} parentPath
   */
  constructor(name, kind, parentPath) {
    this.name = name;
    for (const key of rules.direntParentKeys) Object.assign(this, { [key]: parentPath });
    Object.assign(this, { [entryType]: ENTRY_TYPES[kind] });
  }
}

const QUESTIONS = {
  isFile: 'file',
  isDirectory: 'directory',
  isSymbolicLink: 'link',
  isCharacterDevice: 'device',
  isBlockDevice: '',
  isFIFO: '',
  isSocket: '',
};
for (const [question, kind] of Object.entries(QUESTIONS)) {
  const method = { writable: true, configurable: true };
  Object.defineProperty(Stats.prototype, question, {
    ...method,
    value() {
      return (this.mode & 0o170000) === Reflect.get(TYPE_BITS, kind);
    },
  });
  Object.defineProperty(Dirent.prototype, question, {
    ...method,
    value() {
      return this[entryType] === ENTRY_TYPES[kind];
    },
  });
}

module.exports = { Dirent, Stats };
