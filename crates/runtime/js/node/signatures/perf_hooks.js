// Recorded from Node by tests/record-signatures.js. signatures.js explains the format.
'use strict';

// prettier-ignore
module.exports = {
  '': {"Performance":0,"PerformanceEntry":0,"PerformanceMark":{"18":2,"20":1},"PerformanceMeasure":{"18":4,"20":0},"PerformanceObserver":1,"PerformanceObserverEntryList":{"18":1,"20":0},"PerformanceResourceTiming":0,"monitorEventLoopDelay":0,"createHistogram":0,"eventLoopUtilization":2,"timerify":1,"createSlidingWindowHistogram":1,"importHistogram":1},
  'Performance.prototype': {"clearMarks":{"18":1,"20":0},"clearMeasures":{"18":1,"20":0},"clearResourceTimings":{"18":1,"20":0},"eventLoopUtilization":2,"getEntries":0,"getEntriesByName":1,"getEntriesByType":1,"mark":1,"measure":{"18":3,"20":1},"markResourceTiming":{"18":5,"22":7},"now":0,"setResourceTimingBufferSize":1,"timerify":1,"toJSON":0},
  'PerformanceEntry.prototype': {"toJSON":0},
  'PerformanceObserver.prototype': {"observe":0,"disconnect":0,"takeRecords":0},
  'PerformanceObserverEntryList.prototype': {"getEntries":0,"getEntriesByType":1,"getEntriesByName":{"18":2,"20":1}},
  'PerformanceMark.prototype': {"toJSON":0},
  'PerformanceMeasure.prototype': {"toJSON":0},
  'PerformanceResourceTiming.prototype': {"toJSON":0},
};
