// The `timers` module: the global timer functions, and the door to their promise forms.
'use strict';

const timers = require('../timeouts.js');
const { refuseCalls } = require('../../language/unmodelled.js');

module.exports = {
  setTimeout: timers.setTimeout,
  clearTimeout: timers.clearTimeout,
  setImmediate: timers.setImmediate,
  clearImmediate: timers.clearImmediate,
  setInterval: timers.setInterval,
  clearInterval: timers.clearInterval,
  get promises() {
    return require('./timers/promises.js');
  },
};

if (rules.timersHaveEnroll) refuseCalls(module.exports, 'timers', ['_unrefActive', 'active', 'enroll', 'unenroll']);
