// The operations that read and change what is known about a file: its kind, size, permissions and times.
'use strict';

const { checkInteger, invalidArgType } = require('../../web/errors.js');
const { refuse } = require('../../language/unmodelled.js');
const { throwIfAborted, toDescriptor, toMode, toPath } = require('./arguments.js');
const { job } = require('./call.js');
const kernel = require('./kernel.js');

/** @typedef {import('./call.js').Operation} Operation */
/** @typedef {InstanceType<typeof import('../disk.js').DiskNode>} DiskNode */

/**
 * A job on the node that a call names. A call that begins with `f` takes a descriptor, and one that begins with `l`
 * does not follow a link.
 * @type {(syscall: string, file: unknown, use: (node: DiskNode) => unknown) => import('./call.js').Job}
 */
function onNode(syscall, file, use) {
  if (syscall[0] === 'f') {
    const fd = toDescriptor(file);
    return job(syscall, () => use(kernel.opened(fd, syscall).node));
  }
  const path = toPath(file);
  return job(syscall, () => use(kernel.input(path, kernel.blame(syscall, path), syscall[0] !== 'l')), { input: path });
}

/** @type {(syscall: string) => Operation} */
const describing = (syscall) =>
  function* (file, options = undefined) {
    if (options?.bigint) refuse(`the bigint option of fs.${syscall}`);
    const step = onNode(syscall, file, (node) => new (require('./stats.js').Stats)(node));
    if (this.form === 'callback') throwIfAborted(options?.signal);
    const mayBeMissing = this.form === 'sync' || (syscall === 'stat' && rules.asyncStatMayBeMissing);
    if (rules.promisedStatTakesExtraHop) this.extraHops++;
    try {
      return yield step;
    } catch (error) {
      const isMissing = ['ENOENT', 'ENOTDIR'].includes(Object(error).code);
      if (isMissing && mayBeMissing && options?.throwIfNoEntry === false) return undefined;
      throw error;
    }
  };

/** @type {(syscall: string) => Operation} */
const changingMode = (syscall) =>
  function* (file, rawMode) {
    const mode = toMode(rawMode);
    yield onNode(syscall, file, (node) => {
      node.mode = mode & 0o7777;
      kernel.touch(node, 'ctime');
    });
  };

/** @param {any} time A Date, or seconds. */
function toMillis(time) {
  if (time instanceof Date) return time.getTime();
  if ((typeof time === 'string' || typeof time === 'number') && Number.isFinite(Number(time)))
    return Number(time) * 1000;
  throw invalidArgType('time', 'an instance of Date or an Time in seconds', time);
}

/** @type {(syscall: string) => Operation} */
const changingTimes = (syscall) =>
  function* (file, accessed, modified) {
    const times = { atime: toMillis(accessed), mtime: toMillis(modified) };
    yield onNode(syscall, file, (node) => {
      Object.assign(node.times, times);
      kernel.touch(node, 'ctime');
    });
  };

/** @type {Record<string, Operation>} */
module.exports = {
  *access(file, mode = 0) {
    checkInteger(mode ?? 0, 'mode', 0, 7);
    yield onNode('access', file, (node) => kernel.permit(node, mode << 6, kernel.blame('access', toPath(file))));
  },
  stat: describing('stat'),
  lstat: describing('lstat'),
  fstat: describing('fstat'),
  chmod: changingMode('chmod'),
  fchmod: changingMode('fchmod'),
  utimes: changingTimes('utime'),
  lutimes: changingTimes('lutime'),
  futimes: changingTimes('futime'),
};
