// `performance.eventLoopUtilization`: the share of the time since the loop began in which it has not slept.
'use strict';

const loop = binding('loop');

/** @typedef {{ idle: number, active: number }} Reading In milliseconds. */

/** @type {(first?: Reading, second?: Reading) => Reading & { utilization: number }} */
function eventLoopUtilization(first, second) {
  const times = loop.loopTimes();
  if (!times) return { idle: 0, active: 0, utilization: 0 };
  const [began, slept] = times;
  const [later, earlier] =
    first && second ? [first, second] : [{ idle: slept, active: loop.now() - began - slept }, first];
  const idle = later.idle - (earlier?.idle ?? 0);
  const active = later.active - (earlier?.active ?? 0);
  return { idle, active, utilization: active / (idle + active) };
}

module.exports = { eventLoopUtilization };
