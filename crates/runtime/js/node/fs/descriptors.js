// The operations that open a descriptor, move bytes through it and close it.
'use strict';

const { checkInteger, checkObject, invalidArgType, invalidArgValue, outOfRange } = require('../../web/errors.js');
const { bufferClass, checkView, toBytes, toDescriptor, toFlags, toMode, toPath } = require('./arguments.js');
const { job } = require('./call.js');
const kernel = require('./kernel.js');

/** @typedef {InstanceType<typeof import('./call.js').Call>} Call */
/** @typedef {import('./call.js').Job} Job */
/** @typedef {import('./call.js').Plan} Plan */

const DEFAULT_READ = 16384;

/** @param {unknown} position */
const toPosition = (position) => (typeof position === 'number' || typeof position === 'bigint' ? Number(position) : -1);

/**
 * Reads the offset, length and position, which come one by one or in an object.
 * @type {(view: ArrayBufferView, rest: any[]) => { offset: number, length: any, position: unknown }}
 */
function toRange(view, rest) {
  const [first, length, position] = rest;
  const range = typeof first === 'object' && first !== null ? first : { offset: first, length, position };
  const offset = range.offset ?? 0;
  checkInteger(offset, 'offset', 0);
  return { offset, length: range.length ?? view.byteLength - offset, position: range.position };
}

/** @type {(view: ArrayBufferView, offset: number, length: number) => Uint8Array} */
function part(view, offset, length) {
  if (length < 0) throw outOfRange('length', '>= 0', length);
  if (offset + length > view.byteLength) throw outOfRange('length', `<= ${view.byteLength - offset}`, length);
  return toBytes(view).subarray(offset, offset + length);
}

/** @type {(views: any) => Uint8Array[]} */
function toParts(views) {
  if (Array.isArray(views) && views.every(ArrayBuffer.isView)) return views.map((view) => toBytes(view));
  throw invalidArgType('buffers', 'an ArrayBufferView[]', views);
}

/**
 * One job that moves the parts in turn, and counts the bytes.
 * @type {(name: 'read' | 'write', fd: number, parts: Uint8Array[], position: unknown) => Job}
 */
function transfer(name, fd, parts, position) {
  const start = toPosition(position);
  const work = () => {
    let moved = 0;
    for (const bytes of parts) {
      const at = start < 0 ? -1 : start + moved;
      const read = name === 'read' ? kernel.read(fd, bytes.length, at) : undefined;
      if (read) bytes.set(read);
      moved += read ? read.length : kernel.write(fd, bytes, at);
    }
    return moved;
  };
  return job(name, work, { bytes: parts.reduce((sum, bytes) => sum + bytes.length, 0) });
}

/**
 * Does the job, if there is one, and gives its count as the call's form does.
 * @type {(call: Call, step: Job | undefined, countKey: string, dataKey: string, data: unknown) => Plan}
 */
function* report(call, step, countKey, dataKey, data) {
  call.moreResults = [data];
  if (!step && call.form === 'callback') yield 'tick';
  const count = step ? yield step : 0;
  if (call.form !== 'promise') return count;
  return Object.assign(rules.handleResultsAreBare ? Object.create(null) : {}, { [countKey]: count, [dataKey]: data });
}

/** @type {(name: string) => import('./call.js').Operation} */
const flushing = (name) =>
  function* (fd) {
    toDescriptor(fd);
    yield job(name, () => kernel.opened(fd, name));
  };

/** @type {Record<string, import('./call.js').Operation>} */
module.exports = {
  *open(file, rawFlags = undefined, rawMode = undefined) {
    const [path, flags, mode] = [toPath(file), toFlags(rawFlags), toMode(rawMode, 0o666)];
    const input = flags & kernel.OPEN.create ? undefined : path;
    const fd = yield job('open', () => kernel.openForProgram(path, flags, mode), { input });
    return this.form === 'promise' ? new (require('./handle.js').FileHandle)(fd) : fd;
  },

  *close(fd) {
    toDescriptor(fd);
    yield job('close', () => kernel.close(fd));
  },

  *read(fd, view = undefined, ...rest) {
    toDescriptor(fd);
    if (!ArrayBuffer.isView(view) && this.form !== 'sync' && rest[0] === undefined) {
      if (view !== undefined && view !== null) checkObject(view, 'options');
      rest = [view];
      view = view?.buffer ?? bufferClass().alloc(DEFAULT_READ);
    }
    checkView(view);
    const { offset, length, position } = toRange(view, rest);
    if (typeof position !== 'bigint') checkInteger(position ?? -1, 'position', -1);
    const size = length | 0;
    if (size > 0 && view.byteLength === 0) throw invalidArgValue('buffer', view, 'is empty and cannot be written');
    const step = size === 0 ? undefined : transfer('read', fd, [part(view, offset, size)], position);
    return yield* report(this, step, 'bytesRead', 'buffer', view);
  },

  *write(fd, data, ...rest) {
    toDescriptor(fd);
    let step;
    if (!ArrayBuffer.isView(data)) {
      step = transfer('write', fd, [toBytes(data, rest[1], 'buffer')], rest[0]);
    } else if (data.byteLength > 0 || this.form !== 'promise') {
      const { offset, length, position } = toRange(data, rest);
      if (offset > data.byteLength) throw outOfRange('offset', `<= ${data.byteLength}`, offset);
      step = transfer('write', fd, [part(data, offset, length)], position);
    }
    return yield* report(this, step, 'bytesWritten', 'buffer', data);
  },

  *readv(fd, views, position = undefined) {
    const step = transfer('read', toDescriptor(fd), toParts(views), position);
    return yield* report(this, step, 'bytesRead', 'buffers', views);
  },

  *writev(fd, views, position = undefined) {
    const step = transfer('write', toDescriptor(fd), toParts(views), position);
    return yield* report(this, views.length > 0 ? step : undefined, 'bytesWritten', 'buffers', views);
  },

  *ftruncate(fd, size = 0) {
    toDescriptor(fd);
    checkInteger(size, 'len');
    yield job('ftruncate', () => kernel.truncate(fd, Math.max(size, 0)));
  },

  fsync: flushing('fsync'),
  fdatasync: flushing('fdatasync'),
};
