// System calls on the virtual disk that find, open, read and write files. They fail as Linux does.
'use strict';

const { DiskNode, checkIsMissing, locate, mount } = require('../disk.js');
const loop = require('../loop.js');

const host = binding('host');

/** @typedef {InstanceType<typeof DiskNode>} Node */
/** @typedef {import('../disk.js').Place} Place */
/** @typedef {(code: string) => Error} Blame Makes the error of one call. */

const OPEN = { write: 1, both: 2, create: 64, exclusive: 128, truncate: 512, append: 1024, directory: 65536 };
const [MAY_READ, MAY_WRITE] = [0o400, 0o200];
const UMASK = 0o022;
/** Node itself holds the descriptors below this one. */
const FIRST_DESCRIPTOR = 18;
/** The explorer's name for which descriptors are free. */
const DESCRIPTOR_TABLE = 'descriptors';

/** @type {Record<string, [errno: number, text: string]>} */
const FAILURES = {
  EPERM: [1, 'operation not permitted'],
  ENOENT: [2, 'no such file or directory'],
  EIO: [5, 'i/o error'],
  EBADF: [9, 'bad file descriptor'],
  EACCES: [13, 'permission denied'],
  EEXIST: [17, 'file already exists'],
  ENOTDIR: [20, 'not a directory'],
  EISDIR: [21, 'illegal operation on a directory'],
  EINVAL: [22, 'invalid argument'],
  ENAMETOOLONG: [36, 'name too long'],
  ENOTEMPTY: [39, 'directory not empty'],
  ELOOP: [40, 'too many symbolic links encountered'],
};

/** @type {(syscall: string, path?: string, dest?: string) => Blame} */
const blame = (syscall, path, dest) => (code) => {
  const [errno, text] = FAILURES[code];
  const where = (path === undefined ? '' : ` '${path}'`) + (dest === undefined ? '' : ` -> '${dest}'`);
  const paths = { ...(path !== undefined && { path }), ...(dest !== undefined && { dest }) };
  return Object.assign(new Error(`${code}: ${text}, ${syscall}${where}`), { errno: -errno, code, syscall }, paths);
};

/** The system files that examples read because every Unix has them. */
const SYSTEM_FILES = {
  '/etc/hosts': '127.0.0.1\tlocalhost\n::1\tlocalhost\n',
  '/etc/passwd': 'root:x:0:0:root:/root:/bin/bash\nnode:x:1000:1000::/home/node:/bin/bash\n',
};
for (const [path, text] of Object.entries(SYSTEM_FILES)) mount(path, new DiskNode('file', 0o444)).mounted = () => text;
mount('/dev/null', new DiskNode('device', 0o666));

/** @type {Map<number, { node: Node, flags: number, position: number }>} */
const descriptors = new Map();
/** @type {number[]} Ascending, since `open` takes the lowest. */
const closedDescriptors = [];
let unusedDescriptor = FIRST_DESCRIPTOR;
['stdin', 'stdout', 'stderr'].forEach((name, fd) => {
  const node = mount(`/dev/${name}`, new DiskNode('device', 0o666));
  if (fd === 1 || fd === 2) node.output = fd;
  else if (host.hasProject) node.load = () => binding('project').input() ?? host.refuse('reading standard input');
  else node.load = () => require('../streams/typed-input.js').readWhole();
  descriptors.set(fd, { node, flags: fd === 0 ? 0 : OPEN.write, position: 0 });
});

/** @typedef {'made' | 'removed' | 'replaced' | 'left' | 'arrived'} NameChange */
/**
 * `fs.watch` fills these in.
 * @type {{ changed?(node: Node, cause: string): void, renamed?(at: Place, node: Node, cause: NameChange): void }}
 */
const observers = {};
loop.shared.isWatchingDisk = () => observers.changed !== undefined;
/** The explorer's name for whether they are filled in. */
const OBSERVERS = 'observers';

/** Says that the running trip has changed nothing but the disk. That is not private once the disk can be watched. */
function keepPrivate() {
  loop.noteRead(OBSERVERS);
  if (!observers.changed) loop.keepPrivate();
}

/** The paths that the program has itself removed, which nobody should be asked to supply. */
const removed = new Set();

/** @type {(node: Node, ...names: (keyof Node['times'])[]) => void} */
function touch(node, ...names) {
  const now = require('../../language/date.js').EPOCH + loop.peek();
  for (const name of names) node.times[name] = now;
  loop.shared.disk?.changed(node);
  if (node.kind === 'file' && names.includes('ctime'))
    observers.changed?.(node, names.includes('mtime') ? 'content' : 'attributes');
  // A node that has no name yet is nobody else's concern.
  if (node.key === '') return;
  if (node.kind === 'directory' && names.includes('mtime')) loop.noteAdded(`${node.key}/`);
  else loop.noteWritten(node.key);
}

/**
 * The name of a path inside the program's folder, or undefined for one outside it.
 * @param {string} path
 */
function relativeName(path) {
  /** @type {string[]} */
  const names = [];
  for (const name of (path[0] === '/' ? path : `${host.cwd}/${path}`).split('/')) {
    if (name === '..') names.pop();
    else if (name !== '' && name !== '.') names.push(name);
  }
  const absolute = `/${names.join('/')}`;
  return absolute.startsWith(`${host.root}/`) ? absolute.slice(host.root.length + 1) : undefined;
}

/** @type {(path: string, fail: Blame, follow?: boolean) => Place} */
function place(path, fail, follow = true) {
  loop.shared.disk?.catchUp();
  const found = locate(path, follow);
  const isThere = typeof found !== 'string' && found.node !== undefined;
  if (!isThere && /^\/(bin|dev|etc|lib|proc|sys|usr|var)(\/|$)/.test(path)) host.refuse(`the system path ${path}`);
  if (typeof found === 'string') throw fail(found);
  return found;
}

/** @type {(path: string, fail: Blame, follow?: boolean) => Place & { node: Node }} */
function existing(path, fail, follow) {
  const found = place(path, fail, follow);
  if (!found.node) throw fail('ENOENT');
  return { ...found, node: found.node };
}

/**
 * Finds a file that the program expects to be given. If it is missing, the host may offer to supply it.
 * @type {(path: string, fail: Blame, follow?: boolean) => Node}
 */
function input(path, fail, follow) {
  /** @type {Blame} */
  const noting = (code) => {
    const name = code === 'ENOENT' && relativeName(path);
    const wasRemoved = name && removed.has(`${host.root}/${name}`);
    if (code === 'ENOENT' && !wasRemoved) checkIsMissing(path);
    if (name && !wasRemoved) host.noteMissingFile(name);
    return fail(code);
  };
  return existing(path, noting, follow).node;
}

/** @type {(node: Node, bits: number, fail: Blame) => void} */
function permit(node, bits, fail) {
  if ((node.mode & bits) !== bits) throw fail('EACCES');
}

/** @type {(at: Place, node: Node, fail: Blame, cause?: NameChange) => Node} */
function attach(at, node, fail, cause = 'made') {
  const { parent, name } = at;
  permit(parent, MAY_WRITE, fail);
  touch(parent, 'mtime', 'ctime');
  observers.renamed?.(at, node, cause);
  loop.shared.disk?.linked(parent, name, node);
  return parent.add(name, node);
}

/** @type {(at: Place & { node: Node }, fail: Blame, cause?: NameChange) => void} */
function detach(at, fail, cause = 'removed') {
  const { parent, name, node, path } = at;
  permit(parent, MAY_WRITE, fail);
  touch(parent, 'mtime', 'ctime');
  observers.renamed?.(at, node, cause);
  parent.remove(name);
  if (node.times.birthtime === undefined) (parent.vacated ??= new Set()).add(name);
  loop.shared.disk?.unlinked(parent, name);
  removed.add(path);
}

/** @type {(at: Place, kind: Node['kind'], mode: number, fail: Blame) => Node} */
function create(at, kind, mode, fail) {
  if (at.node) throw fail('EEXIST');
  const node = new DiskNode(kind, kind === 'link' ? mode : mode & 0o7777 & ~UMASK);
  touch(node, 'atime', 'mtime', 'ctime', 'birthtime');
  return attach(at, node, fail);
}

/** @type {(node: Node, size: number) => void} */
function resize(node, size) {
  const old = node.content();
  if (size > node.bytes.length) {
    node.bytes = new Uint8Array(Math.max(size, old.length * 2));
    node.bytes.set(old);
  }
  node.bytes.fill(0, size, old.length);
  node.size = size;
  touch(node, 'mtime', 'ctime');
}

/** @param {number} flags */
const accessOf = (flags) => [MAY_READ, MAY_WRITE, MAY_READ | MAY_WRITE, 0][flags & 3];

/** @type {(path: string, flags: number, mode: number, fail?: Blame) => number} */
function open(path, flags, mode, fail = blame('open', path)) {
  const exclusive = Boolean(flags & OPEN.exclusive);
  const at = flags & OPEN.create ? place(path, fail, !exclusive) : undefined;
  let node;
  if (at && (!at.node || exclusive)) {
    if (path.endsWith('/')) throw fail('EISDIR');
    node = create(at, 'file', mode, fail);
  } else {
    node = at?.node ?? input(path, fail);
    if (node.kind === 'directory' && flags & (OPEN.write | OPEN.both | OPEN.create)) throw fail('EISDIR');
    if (node.kind !== 'directory' && flags & OPEN.directory) throw fail('ENOTDIR');
    permit(node, accessOf(flags), fail);
    if (node.kind === 'file' && flags & OPEN.truncate) resize(node, 0);
  }
  const fd = closedDescriptors.shift() ?? unusedDescriptor++;
  descriptors.set(fd, { node, flags, position: 0 });
  loop.noteAdded(DESCRIPTOR_TABLE);
  return fd;
}

/** @type {(fd: number, syscall: string, access?: number) => { node: Node, flags: number, position: number }} */
function opened(fd, syscall, access = 0) {
  loop.shared.disk?.catchUp();
  const file = descriptors.get(fd);
  if (!file || (accessOf(file.flags) & access) !== access) throw blame(syscall)('EBADF');
  file.node.noteRead();
  return file;
}

/** @param {number} fd */
function close(fd) {
  opened(fd, 'close');
  descriptors.delete(fd);
  loop.noteAdded(DESCRIPTOR_TABLE);
  if (fd >= FIRST_DESCRIPTOR) closedDescriptors.splice(closedDescriptors.findLastIndex((it) => it < fd) + 1, 0, fd);
}

/**
 * @param {number} fd
 * @param {number} length
 * @param {number} [position] Negative for the descriptor's own, which then advances.
 * @param {string} [path] For an error to name.
 * @returns {Uint8Array} A copy.
 */
function read(fd, length, position = -1, path = undefined) {
  const file = opened(fd, 'read', MAY_READ);
  if (file.node.kind === 'directory') throw blame('read', path)('EISDIR');
  const start = position < 0 ? file.position : position;
  const bytes = file.node.content().slice(start, start + length);
  if (position < 0) file.position += bytes.length;
  return bytes;
}

/** @type {(fd: number, bytes: Uint8Array, position?: number) => number} */
function write(fd, bytes, position = -1) {
  const file = opened(fd, 'write', MAY_WRITE);
  const { node } = file;
  if (node.output) require('../stdio.js').descriptors.write(node.output, binding('values').decodeUtf8(bytes));
  if (node.kind !== 'file' || bytes.length === 0) return bytes.length;
  const size = node.content().length;
  const start = file.flags & OPEN.append ? size : position < 0 ? file.position : position;
  resize(node, Math.max(size, start + bytes.length));
  node.bytes.set(bytes, start);
  if (position < 0) file.position = start + bytes.length;
  return bytes.length;
}

/** @type {(fd: number, size: number) => void} */
function truncate(fd, size) {
  const { node, flags } = opened(fd, 'ftruncate');
  if (node.kind !== 'file' || !(accessOf(flags) & MAY_WRITE)) throw blame('ftruncate')('EINVAL');
  resize(node, size);
}

/**
 * Like `open`, for a descriptor whose number the program gets to see.
 * @type {(path: string, flags: number, mode: number) => number}
 */
function openForProgram(path, flags, mode) {
  loop.noteRead(DESCRIPTOR_TABLE);
  return open(path, flags, mode);
}

module.exports = {
  MAY_READ,
  MAY_WRITE,
  OBSERVERS,
  OPEN,
  attach,
  blame,
  close,
  create,
  detach,
  existing,
  input,
  keepPrivate,
  observers,
  open,
  opened,
  openForProgram,
  permit,
  place,
  read,
  relativeName,
  touch,
  truncate,
  write,
};
