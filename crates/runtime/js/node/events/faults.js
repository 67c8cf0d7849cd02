// What an emitter does about a leak, an `error` event that nobody hears, and a listener that rejects.
'use strict';

const { codedError } = require('../../web/errors.js');
const { tick } = require('../loop.js');
const { capture } = require('./symbols.js');

/** @type {(value: unknown, options?: object) => string} */
const inspect = (value, options) => require('../../web/inspect.js').inspect(value, options);

/**
 * @param {object} owner
 * @param {string | symbol} type
 * @param {number} count
 * @param {number} limit
 * @param {'EventEmitter' | 'EventTarget'} [kind]
 */
function warnOfLeak(owner, type, count, limit, kind = 'EventEmitter') {
  const [key, setter] = kind === 'EventEmitter' ? ['emitter', 'emitter'] : ['target', 'events'];
  const warning = new Error(
    `Possible ${kind} memory leak detected. ${count} ${String(type)} listeners added to ` +
      `${inspect(owner, { depth: -1 })}. ${rules.leakWarningGivesLimit ? `MaxListeners is ${limit}. ` : ''}` +
      `Use ${setter}.setMaxListeners() to increase limit`,
  );
  Object.assign(warning, { name: 'MaxListenersExceededWarning', [key]: owner, type, count });
  require('../process/warnings.js').warn(warning);
}

/**
 * What `emit('error', value)` throws when it has no listener.
 * @param {unknown} value
 * @param {object} emitter
 */
function unhandledError(value, emitter) {
  if (value instanceof Error) {
    require('./emissions.js').noteEmission(value, emitter);
    return value;
  }
  let shown;
  try {
    shown = inspect(value);
  } catch {
    shown = value;
  }
  return Object.assign(codedError(Error, 'ERR_UNHANDLED_ERROR', `Unhandled error. (${shown})`), { context: value });
}

/** @type {(emitter: any, reason: unknown, name: string | symbol, args: unknown[]) => void} */
function reportRejection(emitter, reason, name, args) {
  const handler = emitter[Symbol.for('nodejs.rejection')];
  if (typeof handler === 'function') {
    handler.call(emitter, reason, name, ...args);
    return;
  }
  // Capturing the rejection of an `error` listener would never end.
  const captured = emitter[capture];
  emitter[capture] = false;
  try {
    emitter.emit('error', reason);
  } finally {
    emitter[capture] = captured;
  }
}

/**
 * `captureRejections`: if a listener's result rejects, the emitter hears of it from a tick.
 * @type {(emitter: any, result: any, name: string | symbol, args: unknown[]) => void}
 */
function watchResult(emitter, result, name, args) {
  /** @param {unknown} reason */
  const rejected = (reason) => void tick('captureRejections', () => reportRejection(emitter, reason, name, args));
  try {
    const { then } = result;
    if (typeof then === 'function') then.call(result, undefined, rejected);
  } catch (error) {
    emitter.emit('error', error);
  }
}

module.exports = { unhandledError, warnOfLeak, watchResult };
