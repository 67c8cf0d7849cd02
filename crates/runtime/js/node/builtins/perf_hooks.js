// The `perf_hooks` module.
'use strict';

const { Performance, performance } = require('../../web/performance/performance.js');
const { exportLazily } = require('../../language/lazy-exports.js');
const { refuseCalls, refuseReads } = require('../../language/unmodelled.js');

module.exports = { Performance, performance, ...require('../../web/performance/timeline.js').classes };

const histograms = () => require('../monitors/histogram.js');
exportLazily(module.exports, {
  createHistogram: () => histograms().createHistogram,
  monitorEventLoopDelay: () => histograms().monitorEventLoopDelay,
  ...(rules.perfHooksExportsUtilization && { eventLoopUtilization: () => performance.eventLoopUtilization }),
});
refuseCalls(module.exports, 'perf_hooks', [
  'PerformanceResourceTiming',
  'createSlidingWindowHistogram',
  'importHistogram',
  'timerify',
]);
refuseReads(module.exports, 'perf_hooks', ['constants']);
