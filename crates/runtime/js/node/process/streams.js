// `process.stdout` and `process.stderr`, which behave as when they go to files, and `process.stdin`, as from a file.
'use strict';

const { submit, tick } = require('../loop.js');

const host = binding('host');

const INPUT_CHUNK = 65536;

/**
 * Most programs only write strings, so the stream library loads when anything else is asked of the object: a proxy
 * at the end of its prototype chain then turns it into a real Writable.
 * @param {1 | 2} fd
 */
function createOutput(fd) {
  /** @type {any} */
  let writable;
  /** @type {any} */
  let decoder;
  /**
   * Writes in a row with the same callback share a tick.
   * @type {{ callback: Function, count: number } | undefined}
   */
  let batch;

  function becomeWritable() {
    if (writable) return writable;
    const { Writable } = require('../builtins/stream.js');
    writable = Writable.prototype;
    Object.setPrototypeOf(shortcuts, writable);
    Writable.call(stream, { decodeStrings: false });
    return writable;
  }

  /** @param {Function} callback */
  function callBackSoon(callback) {
    if (batch?.callback === callback) {
      batch.count++;
      return;
    }
    const mine = (batch = { callback, count: 1 });
    const run = () => {
      batch = undefined;
      while (mine.count-- > 0) callback(...(rules.writeCallbacksGetNull ? [null] : []));
    };
    tick(`process.${fd === 1 ? 'stdout' : 'stderr'}.write`, run, callback);
  }

  const shortcuts = {
    __proto__: new Proxy(
      {},
      {
        get: (_, key, receiver) => Reflect.get(becomeWritable(), key, receiver),
        has: (_, key) => key in becomeWritable(),
        getPrototypeOf: becomeWritable,
      },
    ),
    isTTY: undefined,
    columns: undefined,
    rows: undefined,
    then: undefined,

    /** @type {(chunk: unknown, encoding?: unknown, callback?: unknown) => boolean} */
    write(chunk, encoding, callback) {
      const plain = typeof chunk === 'string' && (!encoding || encoding === 'utf8' || typeof encoding === 'function');
      const asksForDrain = plain && !rules.writesSettleAtOnce && chunk.length >= rules.defaultHighWaterMark;
      if (writable || !plain || asksForDrain) return becomeWritable().write.call(stream, chunk, encoding, callback);
      host.write(fd, chunk);
      const done = typeof encoding === 'function' ? encoding : callback;
      if (typeof done === 'function') callBackSoon(done);
      return true;
    },

    /** @type {(chunk: any, encoding: string, done: () => void) => void} */
    _write(chunk, encoding, done) {
      if (typeof chunk === 'string' && encoding === 'utf8') {
        host.write(fd, chunk);
      } else {
        decoder ??= Reflect.construct(require('../builtins/string_decoder.js').StringDecoder, []);
        host.write(fd, decoder.write(require('../builtins/buffer.js').Buffer.from(chunk, encoding)));
      }
      done();
    },

    /** @param {unknown[]} args */
    end(...args) {
      return require('../streams/standard-end.js').endOutput(stream, becomeWritable(), args);
    },
    destroy: () => host.refuse(`process.${fd === 1 ? 'stdout' : 'stderr'}.destroy`),
  };
  const stream = { __proto__: shortcuts, fd, _isStdio: true };
  return stream;
}

/** Like `node main.js < FILE`: each read goes through the pool, and an empty one is the end. */
function createInput() {
  if (binding('input').isTyped()) return require('../streams/typed-input.js').createTerminal();
  const { Readable } = require('../builtins/stream.js');
  const stream = new Readable({
    autoDestroy: false,
    construct: (/** @type {() => void} */ done) => done(),
    read() {
      submit(
        { api: 'process.stdin', name: 'read', micros: 20 },
        () => (host.hasProject ? require('../fs/kernel.js').read(0, INPUT_CHUNK) : []),
        (_, bytes) => stream.push(bytes.length > 0 ? bytes : null),
      );
    },
  });
  return Object.assign(stream, { fd: 0 });
}

module.exports = { createInput, createOutput };
