// Looking a name up, as `getaddrinfo` would on a machine whose hosts file maps localhost to 127.0.0.1.
'use strict';

const loop = require('../loop.js');
const { refuse } = require('../../language/unmodelled.js');
const { hostNotFound, isIP, isLocalName } = require('./address.js');

const HOSTS_FILE_MICROS = 250;
/** A typical answer from a nearby resolver. */
const RESOLVER_MICROS = 20_000;

/** @typedef {{ address: string, family: number }} Found */

/**
 * Calls `done` from a tick for an IP literal, and otherwise from poll. The address of an outside name is unknown, so
 * such a lookup is refused unless the caller will not look at it.
 * @param {TaskInfo & { family?: number, ignoresAddress?: boolean }} info
 * @param {string} name
 * @param {(error: Error | null, found: Found) => void} done
 */
function lookUp(info, name, done) {
  const literal = isIP(name);
  if (literal) return void loop.tick(info.api, () => done(null, { address: name, family: literal }), info.callback);
  const local = isLocalName(name);
  const reserved = /(^|\.)invalid\.?$/i.test(name);
  if (!local && !reserved && !info.ignoresAddress) refuse(`the address of ${name} (${info.api})`);
  loop.firstUse('dns', 600);
  const micros = local ? HOSTS_FILE_MICROS : RESOLVER_MICROS;
  const found = info.family === 6 ? { address: '::1', family: 6 } : { address: '127.0.0.1', family: 4 };
  loop.submit(
    { api: info.api, callback: info.callback, name: 'getaddrinfo', micros, slow: true },
    () => {},
    () => done(reserved ? hostNotFound(name) : null, found),
  );
}

/**
 * The lookup ahead of a real request. It waits for a thread like any other, but its time is in the request's latency.
 * @type {(api: string, name: string, done: () => void) => void}
 */
function awaitLookup(api, name, done) {
  if (isIP(name)) loop.tick(api, done);
  else loop.submit({ api, name: 'getaddrinfo', micros: HOSTS_FILE_MICROS, slow: true }, () => {}, done);
}

module.exports = { awaitLookup, lookUp };
