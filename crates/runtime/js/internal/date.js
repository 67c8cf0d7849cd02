// `Date` on the virtual clock.
'use strict';

const loop = require('./loop.js');

/** When every run's process begins. */
const TIME_ORIGIN = 1767268800000;

const now = () => TIME_ORIGIN + loop.nowMillis();

/** @param {DateConstructor} EngineDate */
function onVirtualClock(EngineDate) {
  const VirtualDate = new Proxy(EngineDate, {
    apply: () => new EngineDate(now()).toString(),
    construct: (target, args, newTarget) => Reflect.construct(target, args.length > 0 ? args : [now()], newTarget),
  });
  EngineDate.now = now;
  EngineDate.prototype.constructor = VirtualDate;
  return VirtualDate;
}

module.exports = { TIME_ORIGIN, onVirtualClock };
