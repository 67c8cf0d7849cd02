// Node's answers to what the lower layers ask of a platform. Each loads its file when it is first called.
'use strict';

const loop = require('./loop.js');

/** @type {import('../language/platform.js').Platform} */
module.exports = {
  importModule: (file, specifier, options) => require('./modules/import.js').importFrom(file, specifier, options),
  warn: (warning) => require('./process/warnings.js').warn(warning),
  soon: loop.tick,
  nextIteration: (api, run) => require('./timeouts.js').setOwnImmediate(api, run),
  backgroundTimeout: (run, ms) => require('./timeouts.js').setTimeout(run, ms).unref(),
  offThread: (info, done) => loop.submit(info, () => {}, done),
  listenerLimit: () => require('./builtins/events.js').defaultMaxListeners,
  warnOfListeners: (target, type, count, limit) =>
    require('./events/faults.js').warnOfLeak(target, type, count, limit, 'EventTarget'),
};
