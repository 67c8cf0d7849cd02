// Sets up a fresh engine as a page, and gives the driver its way in.
'use strict';

const { platform } = require('../language/platform.js');
const tasks = require('./tasks.js');

const core = binding('loop');
const host = binding('host');

Object.assign(platform, {
  importModule: () => host.refuse('import() in a page'),
  warn: (/** @type {unknown} */ warning) => host.write(2, `${warning}\n`),
  soon: (/** @type {string} */ _api, /** @type {() => void} */ run) => core.microtask(run),
  nextIteration: (/** @type {string} */ api, /** @type {() => void} */ run) => tasks.queueTask({ api }, run),
  backgroundTimeout: () => host.refuse('this use of a timeout in a page'),
  offThread: (/** @type {TaskInfo} */ { api }, /** @type {() => void} */ run) => tasks.queueTask({ api }, run),
  listenerLimit: () => 0,
  warnOfListeners() {},
});
const { observeLate } = require('../language/stack.js');
require('../language/built-ins.js');
require('./window.js');

const nothing = () => {};

module.exports = {
  runMain: () => require('./loading.js').load(),
  hooks: require('../language/hooks.js'),
  inspect: (/** @type {unknown} */ value) => require('../web/inspect.js').inspect(value),
  runCallback: tasks.runCallback,
  wakeIdle: () => false,
  uncaught: (/** @type {unknown} */ error) => require('./dispatch.js').report(observeLate(error)),
  emitBeforeExit: nothing,
  emitExit: nothing,
  finish: () => host.exit(0, 'idle'),
  /** @type {(promise: Promise<unknown>, reason: unknown, handled: boolean) => void} */
  trackRejection: (promise, reason, handled) => require('./rejections.js').track(promise, observeLate(reason), handled),
  reportRejections: () => require('./rejections.js').queueReport(),
};
