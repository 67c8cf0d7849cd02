// Readable streams made from something else: an iterable, or an emitter of `data`.
'use strict';

const { invalidArgType } = require('../../web/errors.js');
const { combineErrors, errors, tick } = require('./common.js');
const { lifeOf } = require('./life.js');
const { Readable } = require('./readable.js');

/** @typedef {import('./common.js').Callback} Callback */

/**
 * Lets an iterator clean up: by throwing the stream's error into it, or else by returning from it.
 * @type {(iterator: any, error: unknown) => Promise<void>}
 */
async function closeIterator(iterator, error) {
  if (error !== null && error !== undefined && typeof iterator.throw === 'function') {
    const step = await iterator.throw(error);
    await step.value;
    if (step.done) return;
  }
  if (typeof iterator.return === 'function') await (await iterator.return()).value;
}

/** @type {(iterable: any, options?: object) => any} */
function fromIterable(iterable, options) {
  if (typeof iterable === 'string' || iterable?.constructor?.isBuffer?.(iterable)) {
    const whole = new Readable({ objectMode: true, ...options });
    whole._read = () => [iterable, null].forEach((chunk) => whole.push(chunk));
    return whole;
  }
  const isAsync = Boolean(iterable?.[Symbol.asyncIterator]);
  if (!isAsync && !iterable?.[Symbol.iterator]) throw invalidArgType('iterable', 'an instance of Iterable', iterable);
  const iterator = iterable[isAsync ? Symbol.asyncIterator : Symbol.iterator]();
  const stream = new Readable({ objectMode: true, highWaterMark: 1, ...options });

  let pulling = false;
  const pull = async () => {
    pulling = true;
    try {
      while (pulling) {
        const { done, value } = isAsync ? await iterator.next() : iterator.next();
        if (done) return void stream.push(null);
        const chunk = !isAsync && typeof value?.then === 'function' ? await value : value;
        if (chunk === null) throw errors.nullChunk();
        pulling = stream.push(chunk);
      }
    } catch (error) {
      stream.destroy(error);
    }
  };
  stream._read = () => void (pulling || pull());

  const ownDestroy = rules.fromKeepsDestroyOption ? stream._destroy : Readable.prototype._destroy;
  /** @type {(cause: unknown, done: Callback) => void} */
  stream._destroy = (cause, done) =>
    ownDestroy.call(stream, cause, (/** @type {unknown} */ replacement) => {
      const error = replacement || cause;
      closeIterator(iterator, error).then(
        () => tick(() => done(error)),
        (thrown) => tick(() => done(rules.fromKeepsDestroyOption ? combineErrors(error, thrown) : thrown || error)),
      );
    });
  return stream;
}

/** @type {(stream: any, source: any) => any} */
function wrap(stream, source) {
  let paused = false;
  source.on('data', (/** @type {unknown} */ chunk) => {
    if (stream.push(chunk) || !source.pause) return;
    paused = true;
    source.pause();
  });
  source.on('end', () => stream.push(null));
  source.on('error', (/** @type {unknown} */ error) => lifeOf(stream).fail(error));
  for (const event of ['close', 'destroy']) source.on(event, () => stream.destroy());
  stream._read = () => {
    if (!paused || !source.resume) return;
    paused = false;
    source.resume();
  };
  for (const [key, value] of Object.entries(source)) {
    if (typeof value === 'function' && stream[key] === undefined) stream[key] = value.bind(source);
  }
  return stream;
}

/** @type {(source: any, options?: object) => any} */
function fromEmitter(source, options) {
  /** @type {(error: unknown, done: Callback) => void} */
  const destroy = (error, done) => {
    require('./status.js').destroy(source, error);
    done(error);
  };
  const objectMode = source.readableObjectMode ?? source.objectMode ?? true;
  return wrap(new Readable({ objectMode, ...options, destroy }), source);
}

module.exports = { fromEmitter, fromIterable, wrap };
