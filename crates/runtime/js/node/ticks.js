// `process.nextTick` and `queueMicrotask`.
'use strict';

const context = require('./context.js');
const lifecycle = require('./lifecycle.js');
const loop = require('./loop.js');
const { current } = require('./process/current.js');

const core = binding('loop');

/** @param {unknown} callback */
function checkCallback(callback) {
  if (typeof callback !== 'function') require('../web/errors.js').checkType(callback, 'function', 'callback');
}

/** @type {(callback: (...args: any[]) => void, ...args: unknown[]) => void} */
function nextTick(callback, ...args) {
  checkCallback(callback);
  if (lifecycle.isExiting()) return;
  const run = args.length > 0 ? () => Reflect.apply(callback, undefined, args) : callback;
  loop.keep(core.tick('callback', 'process.nextTick', callback), run);
}

/** @param {() => void} callback */
function queueMicrotask(callback) {
  checkCallback(callback);
  const scope = context.capture();
  core.microtask(() => {
    core.nameMicrotask();
    context.enter(scope);
    try {
      callback();
    } catch (error) {
      if (rules.storesLiveOnResources) context.tracking.tracker?.enterTopLevel();
      else context.enter(scope);
      // Unlike a throw from a tick, this does not abandon the drain.
      require('./crash.js').noteCaughtByNode(error);
      lifecycle.uncaught(error, false);
    }
  });
}

current.nextTick = nextTick;

module.exports = { checkCallback, nextTick, queueMicrotask };
