// `process.getActiveResourcesInfo`: Node's names for what keeps the loop alive.
'use strict';

const { activeHolds, activeJobs } = require('../loop.js');
const { opened } = require('../stdio.js');
const { activeTimers } = require('../timeouts.js');

/** @type {Record<HoldKind, string>} */
const HANDLES = {
  timer: 'Timeout',
  server: 'TCPServerWrap',
  socket: 'TCPSocketWrap',
  port: 'MessagePort',
  request: 'TCPSocketWrap',
  watcher: 'FSEventWrap',
  worker: 'MessagePort',
  child: 'ProcessWrap',
  input: 'TTYWrap',
};

/**
 * Node does not list the pool jobs of `crypto` and `zlib`.
 * @param {string} api
 */
function requestName(api) {
  if (/promises|filehandle/i.test(api) && !api.startsWith('dns')) return ['FSReqPromise'];
  if (/^(fs\.|process\.stdin)/.test(api)) return ['FSReqCallback'];
  return /^(crypto|zlib)\./.test(api) ? [] : ['GetAddrInfoReqWrap'];
}

/** Requests come first, then handles, then timers. */
const activeResources = () => [
  ...[...activeJobs].flatMap(({ api }) => requestName(api)),
  ...Object.keys(opened).map(() => 'PipeWrap'),
  ...[...activeHolds].map(({ kind, label }) => (kind === 'child' && label ? 'PipeWrap' : HANDLES[kind])),
  ...activeTimers(),
];

module.exports = { activeResources };
