// The operations on a whole file: `readFile`, `writeFile`, `appendFile` and `truncate`.
'use strict';

const { nodeAt } = require('../disk.js');
const { checkInteger, checkType } = require('../../web/errors.js');
const { refuse } = require('../../language/unmodelled.js');
const {
  fromBytes,
  isDescriptor,
  throwIfAborted,
  toBytes,
  toFlags,
  toMode,
  toOptions,
  toPath,
} = require('./arguments.js');
const { job } = require('./call.js');
const kernel = require('./kernel.js');

/** @typedef {InstanceType<typeof import('./call.js').Call>} Call */
/** @typedef {import('./call.js').Plan} Plan */

/** The most that one trip reads, or that one trip of a promise call writes. */
const PIECE = 512 * 1024;

/**
 * The descriptor that the user has supplied, if it is not a path.
 * @type {(call: Call, file: any) => number | undefined}
 */
function ownDescriptor(call, file) {
  if (call.handle || (call.form !== 'promise' && isDescriptor(file))) return file;
  return call.form === 'promise' && typeof file?.readLines === 'function' ? file.fd : undefined;
}

/**
 * Uses a descriptor and then closes it.
 * @type {(call: Call, fd: number, use: Plan) => Plan}
 */
function* closing(call, fd, use) {
  try {
    call.hops = 12;
    const result = yield* use;
    call.hops = 10;
    return result;
  } finally {
    call.extraHops--;
    yield job('close', () => kernel.close(fd));
  }
}

/** @type {(call: Call, file: unknown, flags: number, mode: number, use: (fd: number) => Plan) => Plan} */
function* withFile(call, file, flags, mode, use) {
  call.extraHops++;
  const path = toPath(file);
  const input = flags & kernel.OPEN.create ? undefined : path;
  const fd = yield job('open', () => kernel.open(path, flags, mode), { input });
  return yield* closing(call, fd, use(fd));
}

/**
 * Opens a file, uses it and closes it, all inside one job.
 * @type {<T>(path: string, flags: number, mode: number, use: (fd: number) => T) => T}
 */
function inOneGo(path, flags, mode, use) {
  const fd = kernel.open(path, flags, mode);
  try {
    return use(fd);
  } finally {
    kernel.close(fd);
  }
}

/** @type {(fd: number) => number} */
const sizeOf = (fd) => kernel.opened(fd, 'fstat').node.content().length;

/** @type {(call: Call, fd: number, signal: unknown, knownSize?: number) => Plan} */
function* readToEnd(call, fd, signal, knownSize) {
  const size = knownSize ?? (yield job('fstat', () => sizeOf(fd)));
  call.trips += Math.max(Math.ceil(size / PIECE) - 1, 0);
  const stopsShort = call.form === 'promise' && size <= PIECE && rules.shortReadEndsFile[size === 0 ? 0 : 1];
  /** @type {Uint8Array[]} */
  const pieces = [];
  for (let total = 0; total !== size || pieces.length === 0; total += pieces[pieces.length - 1].length) {
    throwIfAborted(signal);
    const bytes = size === 0 ? PIECE : Math.min(size - total, PIECE);
    const piece = yield job('read', () => kernel.read(fd, bytes), { bytes: Math.min(bytes, size) });
    pieces.push(piece);
    if (piece.length === 0 || (piece.length < bytes && stopsShort)) break;
  }
  return pieces.length === 1 ? pieces[0] : require('../builtins/buffer.js').Buffer.concat(pieces);
}

/**
 * A small file takes one trip. A large one is left open after it, and read piece by piece.
 * @type {(call: Call, path: string, flags: number, signal: unknown) => Plan}
 */
function* readInOneTrip(call, path, flags, signal) {
  const read = () =>
    (nodeAt(path)?.content().length ?? 0) > PIECE
      ? kernel.open(path, flags, 0o666)
      : inOneGo(path, flags, 0o666, (fd) => kernel.read(fd, PIECE, -1, call.form === 'sync' ? undefined : path));
  call.hops = 2;
  const result = yield job('readFile', read, { input: path, bytes: Math.min(nodeAt(path)?.size ?? 0, PIECE) });
  if (typeof result !== 'number') {
    throwIfAborted(signal);
    return result;
  }
  Object.assign(call, { trips: 3, extraHops: 1 });
  return yield* closing(call, result, readToEnd(call, result, signal, sizeOf(result)));
}

/**
 * Whether a callback has no way to see its second argument. Most examples read a file only to reach the poll phase,
 * and then need not load Buffer.
 * @param {unknown} callback
 */
function ignoresData(callback) {
  if (typeof callback !== 'function' || callback.length > 1) return false;
  const source = Function.prototype.toString.call(callback);
  return /^(function[\s\w]*)?\(\w*\)|^\w+ *=>/.test(source) && !/arguments|eval|native code|\\u/.test(source);
}

/** @type {import('./call.js').Operation} */
function* readFile(file, rawOptions = undefined) {
  const options = toOptions(rawOptions);
  if (options.buffer !== undefined) refuse('the buffer option of fs.readFile');
  const signal = this.form === 'sync' ? undefined : options.signal;
  const fd = ownDescriptor(this, file);
  this.isPrivate = fd === undefined && !signal;
  let bytes;
  if (fd !== undefined) {
    Object.assign(this, { trips: 2, extraHops: this.extraHops + 1 });
    if (this.form === 'callback') yield 'tick';
    bytes = yield* readToEnd(this, fd, signal);
    if (this.form === 'callback') yield 'tick';
  } else if (rules.wholeFileInOneTrip) {
    throwIfAborted(signal);
    bytes = yield* readInOneTrip(this, toPath(file), toFlags(options.flag), signal);
  } else {
    throwIfAborted(signal);
    this.trips = 4;
    bytes = yield* withFile(this, file, toFlags(options.flag), 0o666, (opened) => readToEnd(this, opened, signal));
  }
  return ignoresData(this.callback) ? undefined : fromBytes(bytes, options.encoding);
}

/** @type {(call: Call, fd: number, bytes: Uint8Array, signal: unknown) => Plan} */
function* writeBytes(call, fd, bytes, signal) {
  const pieces = call.form === 'promise' ? Math.ceil(bytes.length / PIECE) : 1;
  for (let index = 0; index < pieces; index++) {
    throwIfAborted(signal);
    const piece = pieces === 1 ? bytes : bytes.subarray(index * PIECE, (index + 1) * PIECE);
    yield job('write', () => kernel.write(fd, piece), { bytes: piece.length });
  }
}

/** @type {(call: Call, fd: number, source: any, options: Record<string, any>) => Plan} */
function* writeIterable(call, fd, source, { encoding, signal }) {
  const chunks = (async function* () {
    yield* source;
  })();
  try {
    throwIfAborted(signal);
    for (let next = yield { awaits: chunks.next() }; !next.done; next = yield { awaits: chunks.next() }) {
      const { value } = next;
      throwIfAborted(signal);
      const chunk = ArrayBuffer.isView(value) ? value : require('../builtins/buffer.js').Buffer.from(value, encoding);
      yield* writeBytes(call, fd, toBytes(chunk), signal);
    }
  } catch (error) {
    yield { awaits: chunks.return(undefined) };
    throw error;
  }
}

/** @type {(call: Call, file: unknown, data: any, options: Record<string, any>, flag: string) => Plan} */
function* store(call, file, data, options, flag) {
  checkType(options.flush ?? false, 'boolean', 'options.flush');
  const flush = options.flush && rules.fsCanFlush;
  const isPlain = typeof data === 'string' || ArrayBuffer.isView(data);
  const isIterable = call.form === 'promise' && !isPlain && (data?.[Symbol.asyncIterator] ?? data?.[Symbol.iterator]);
  const bytes = isIterable ? undefined : toBytes(data, options.encoding);
  const signal = call.form === 'sync' ? undefined : options.signal;
  throwIfAborted(signal);
  /** @type {(fd: number) => Plan} */
  function* write(fd) {
    yield* bytes ? writeBytes(call, fd, bytes, signal) : writeIterable(call, fd, data, options);
    if (flush) yield job('fsync', () => kernel.opened(fd, 'fsync'));
  }

  const own = ownDescriptor(call, file);
  if (own !== undefined) {
    call.extraHops += 2;
    return yield* write(own);
  }
  call.isPrivate = typeof data === 'string' && !signal;
  const [flags, mode] = [toFlags(options.flag || flag), toMode(options.mode, 0o666)];
  if (!rules.wholeFileInOneTrip || !bytes || flush || (call.form === 'promise' && bytes.length > PIECE)) {
    call.trips = 3;
    return yield* withFile(call, file, flags, mode, write);
  }
  const path = toPath(file);
  call.hops = 2;
  yield job('writeFile', () => inOneGo(path, flags, mode, (fd) => kernel.write(fd, bytes)), { bytes: bytes.length });
  return throwIfAborted(signal);
}

/** @type {Record<string, import('./call.js').Operation>} */
module.exports = {
  readFile,

  *writeFile(file, data, options = undefined) {
    yield* store(this, file, data, toOptions(options), 'w');
  },

  *appendFile(file, data, options = undefined) {
    // Node returns the promise of `writeFile`, which takes a hop longer to adopt if it has settled already.
    this.extraHops += 2;
    yield* store(this, file, data, toOptions(options), 'a');
    this.extraHops--;
  },

  *truncate(file, size = 0) {
    if (typeof file === 'number' && this.form !== 'promise' && rules.truncateTakesDescriptor) {
      refuse('fs.truncate with a descriptor');
    }
    checkInteger(size, 'len');
    this.trips = 3;
    yield* withFile(this, file, kernel.OPEN.both, 0, function* (fd) {
      yield job('ftruncate', () => kernel.truncate(fd, Math.max(size, 0)));
    });
  },
};
