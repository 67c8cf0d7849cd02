// `finished`: tells once that a stream has ended, failed or closed early. Abort signals and disposal build on it.
'use strict';

const { AbortError, checkObject, checkSignal, checkType, invalidArgType } = require('../../web/errors.js');
const { errors, tick } = require('./common.js');
const status = require('./status.js');
const { Watch } = require('./watch.js');

/** @typedef {import('./common.js').Callback} Callback */
/** @typedef {import('./watch.js').Options & { signal?: any, cleanup?: boolean }} Options */

/**
 * @param {any} signal
 * @param {() => void} listener
 * @returns {() => void} Removes the listener.
 */
function onAbort(signal, listener) {
  signal.addEventListener('abort', listener, { once: true });
  return () => signal.removeEventListener('abort', listener);
}

/**
 * Calls back once, with the first of the watch's verdict and an abort. An ending that was missed is told from a tick.
 * @type {(stream: object, options: Options, callback: Callback) => () => void}
 */
function watchOnce(stream, options, callback) {
  const { signal } = options;
  const watch = new Watch(stream, options);
  let isWanted = true;
  let forgetSignal = () => {};
  const settle = (/** @type {unknown} */ error) => {
    forgetSignal();
    if (!isWanted) return;
    isWanted = false;
    callback.apply(stream, error ? [error] : []);
  };
  const abort = () => {
    watch.subscriptions.clear();
    settle(errors.aborted(signal));
  };

  const missed = watch.missedEnding();
  if (rules.finishedDecidesAtOnce && (missed || signal?.aborted)) {
    if (missed && watch.hearsErrors) watch.subscriptions.add(stream, 'error', () => {});
    const error = missed ? watch.errorAfter(missed) : errors.aborted(signal);
    tick(() => settle(error), callback);
  } else {
    watch.listen(settle);
    if (missed) tick(() => settle(watch.errorAfter(missed)), callback);
    if (signal && missed !== 'closed') {
      if (signal.aborted) tick(abort, callback);
      else forgetSignal = onAbort(signal, abort);
    }
  }
  return () => {
    isWanted = false;
    watch.subscriptions.clear();
  };
}

/** @type {(stream: object, options: Options, callback: Callback) => () => void} */
function watchWeb(stream, { signal }, callback) {
  const side = /** @type {any} */ (status.webSideOf(stream));
  let isWanted = true;
  const settle = (/** @type {{ reason: unknown } | undefined} */ failure) => {
    if (!isWanted) return;
    isWanted = false;
    Promise.resolve().then(() => tick(() => callback.call(stream, failure?.reason), callback));
  };
  const abort = () => settle({ reason: errors.aborted(signal) });
  if (signal?.aborted) abort();
  else if (signal) onAbort(signal, abort);
  if (side.state === 'errored') settle({ reason: side.error });
  else if (side.state === 'closed') settle(undefined);
  else side.watchers.push(settle);
  return () => {};
}

/**
 * @param {any} stream
 * @param {any[]} rest Options, if there are any, and the callback.
 * @returns {() => void} Stops watching.
 */
function finished(stream, ...rest) {
  const options = (rest.length > 1 ? rest.shift() : undefined) ?? {};
  checkObject(options, 'options');
  checkType(rest[0], 'function', 'callback');
  checkSignal(options.signal, 'options.signal');
  if (status.isWebStream(stream)) return watchWeb(stream, options, rest[0]);
  if (!status.isStream(stream)) throw errors.notStream(stream);
  return watchOnce(stream, options, rest[0]);
}

/** @type {(stream: any, options?: Options) => Promise<void>} */
function whenFinished(stream, options) {
  if (options?.cleanup) checkType(options.cleanup, 'boolean', 'cleanup');
  return new Promise((resolve, reject) => {
    const stop = finished(stream, options, (/** @type {unknown} */ error) => {
      if (options?.cleanup) stop();
      if (error) reject(error);
      else resolve();
    });
  });
}

/** @type {(signal: any, stream: any) => any} */
function addAbortSignal(signal, stream) {
  if (typeof signal !== 'object' || !('aborted' in signal)) {
    throw invalidArgType('signal', 'an instance of AbortSignal', signal);
  }
  const webSide = /** @type {any} */ (status.webSideOf(stream));
  if (!webSide && !status.isStream(stream)) throw errors.notStream(stream);
  const abort = () => (webSide ? webSide.fail(errors.aborted(signal)) : stream.destroy(errors.aborted(signal)));
  if (signal.aborted) abort();
  else finished(stream, onAbort(signal, abort));
  return stream;
}

/**
 * What `await using` does to a stream.
 * @param {any} stream
 */
async function dispose(stream) {
  const complete = stream._readableState ? stream.readableEnded : stream.writableFinished;
  const cause = stream.destroyed || complete ? null : new AbortError();
  if (!stream.destroyed) stream.destroy(cause);
  await new Promise((resolve, reject) => {
    finished(stream, (/** @type {unknown} */ error) => (error && error !== cause ? reject(error) : resolve(null)));
  });
}

module.exports = { addAbortSignal, dispose, finished, onAbort, whenFinished };
