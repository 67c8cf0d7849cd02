// The `perf_hooks` module.
'use strict';

const { Performance, performance } = require('../../web/performance/performance.js');
const { refuseCalls, refuseReads } = require('../../language/unmodelled.js');

module.exports = { Performance, performance, ...require('../../web/performance/timeline.js').classes };

refuseCalls(module.exports, 'perf_hooks', [
  'PerformanceResourceTiming',
  'createHistogram',
  'createSlidingWindowHistogram',
  'eventLoopUtilization',
  'importHistogram',
  'monitorEventLoopDelay',
  'timerify',
]);
refuseReads(module.exports, 'perf_hooks', ['constants']);
