// The global `performance`. Most programs only read the clock, so marks and measures load on first use.
'use strict';

const loop = binding('loop');
const { refuseReads } = require('../../language/unmodelled.js');

loop.firstUse('performance', 1000);

const timeline = () => require('./timeline.js');
const web = () => require('../interface.js');

class Performance {
  constructor() {
    web().needPermit(undefined);
  }

  now() {
    return loop.now();
  }

  get timeOrigin() {
    return require('../../language/date.js').EPOCH;
  }

  /** @param {[name: string, options?: object]} args */
  mark(...args) {
    return timeline().publish(new (timeline().PerformanceMark)(...args));
  }

  /** @type {(name: string, start?: unknown, end?: unknown) => object} */
  measure(name, start, end) {
    return timeline().publish(timeline().measure(name, start, end));
  }

  /** @param {string} [name] */
  clearMarks(name) {
    timeline().clear('mark', name);
  }

  /** @param {string} [name] */
  clearMeasures(name) {
    timeline().clear('measure', name);
  }

  /** @param {any[]} readings */
  eventLoopUtilization(...readings) {
    return require('../monitors/utilization.js').eventLoopUtilization(readings[0], readings[1]);
  }

  getEntries() {
    return timeline().everything().getEntries();
  }

  /** @param {[type: string]} args */
  getEntriesByType(...args) {
    return timeline()
      .everything()
      .getEntriesByType(...args);
  }

  /** @param {[name: string, type?: string]} args */
  getEntriesByName(...args) {
    return timeline()
      .everything()
      .getEntriesByName(...args);
  }
}

Object.defineProperty(Performance.prototype, Symbol.toStringTag, { value: 'Performance', configurable: true });
refuseReads(
  Performance.prototype,
  'performance',
  `addEventListener clearResourceTimings dispatchEvent markResourceTiming nodeTiming
  onresourcetimingbufferfull removeEventListener setResourceTimingBufferSize timerify toJSON`.split(/\s+/),
);

module.exports = { Performance, performance: Object.create(Performance.prototype) };
