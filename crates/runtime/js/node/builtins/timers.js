// The `timers` module: the global timer functions, and the door to their promise forms.
'use strict';

const timers = require('../timer-functions.js');
const { refuseCalls } = require('../../language/unmodelled.js');

module.exports = {
  ...timers,
  get promises() {
    return require('./timers/promises.js');
  },
};

if (rules.timersHaveEnroll) refuseCalls(module.exports, 'timers', ['_unrefActive', 'active', 'enroll', 'unenroll']);
