// The `perf_hooks` module.
'use strict';

const { Performance, performance } = require('../internal/performance/performance.js');
const { refuseCalls, refuseReads } = require('../internal/unmodelled.js');

module.exports = { Performance, performance, ...require('../internal/performance/timeline.js').classes };

refuseCalls(module.exports, 'perf_hooks', [
  'PerformanceResourceTiming',
  'createHistogram',
  'eventLoopUtilization',
  'monitorEventLoopDelay',
  'timerify',
]);
refuseReads(module.exports, 'perf_hooks', ['constants']);
