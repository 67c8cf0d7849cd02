// The `dns` module: `lookup`, which uses the thread pool. Queries to a name server are refused.
'use strict';

const { checkType } = require('../../web/errors.js');
const { addSharedExports, readLookup } = require('../net/dns.js');
const { lookUp } = require('../net/lookup.js');
const { ignoresArguments } = require('../../language/unread.js');

/** @type {(hostname: string, options: any, callback?: any) => object} */
function lookup(hostname, options, callback) {
  if (typeof options === 'function') [options, callback] = [undefined, options];
  const { family, all } = readLookup(hostname, options);
  checkType(callback, 'function', 'callback');
  const info = { api: 'dns.lookup', callback, family, ignoresAddress: ignoresArguments(callback, 1) };
  lookUp(info, hostname, (error, found) => {
    if (error) callback(error);
    else if (all) callback(null, [found]);
    else callback(null, found.address, found.family);
  });
  return {};
}

Object.defineProperty(lookup, Symbol.for('nodejs.util.promisify.custom'), {
  /** @type {(hostname: string, options: unknown) => Promise<unknown>} */
  value: (hostname, options) =>
    new Promise((resolve, reject) => {
      /** @type {(error: Error | null, address: unknown, family?: number) => void} */
      const settle = (error, address, family) =>
        error ? reject(error) : resolve(family ? { address, family } : address);
      lookup(hostname, options, settle);
    }),
});

module.exports = {
  lookup,
  ADDRCONFIG: 32,
  ALL: 16,
  V4MAPPED: 8,
  get promises() {
    return require('./dns/promises.js');
  },
};

addSharedExports(module.exports, 'dns');
