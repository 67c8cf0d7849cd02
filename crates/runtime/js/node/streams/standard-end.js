// Ending `process.stdout` or `process.stderr`, as `pipeline` does. Node shuts the pipe, so each later write fails.
'use strict';

const { tick } = require('./common.js');

/** @type {(stream: any, prototype: any, args: unknown[]) => unknown} */
function endOutput(stream, prototype, args) {
  /** @param {unknown[]} writeArgs */
  function failToWrite(...writeArgs) {
    const error = Object.assign(new Error('write EPIPE'), { errno: -32, code: 'EPIPE', syscall: 'write' });
    const callback = writeArgs.findLast((it) => typeof it === 'function');
    tick(() => {
      callback?.(error);
      stream.emit('error', error);
    });
    return false;
  }
  /** @type {(error: unknown, done: (error: unknown) => void) => void} */
  function shut(error, done) {
    stream.write = failToWrite;
    done(error);
  }
  Object.assign(stream, { destroy: prototype.destroy, _destroy: shut });
  return Reflect.apply(prototype.end, stream, args);
}

module.exports = { endOutput };
