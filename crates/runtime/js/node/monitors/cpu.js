// `process.cpuUsage`: all the time in which the loop has not slept.
'use strict';

const { checkObject, checkType } = require('../../web/errors.js');

const loop = binding('loop');

/** What starting Node has typically taken. */
const AT_START = { user: 25_000, system: 8000 };
const CALL_MICROS = 2;

/** @param {any} [since] */
function cpuUsage(since) {
  if (since) {
    checkObject(since, 'prevValue');
    for (const key of ['user', 'system']) checkType(since[key], 'number', `prevValue.${key}`);
  }
  loop.spend(CALL_MICROS);
  const busy = Math.round((loop.now() - (loop.loopTimes()?.[1] ?? 0)) * 1000);
  return { user: AT_START.user + busy - (since?.user ?? 0), system: AT_START.system - (since?.system ?? 0) };
}

module.exports = { cpuUsage };
