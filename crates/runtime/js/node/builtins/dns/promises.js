// The `dns/promises` module.
'use strict';

const { isIP } = require('../../net/address.js');
const { addSharedExports, readLookup } = require('../../net/dns.js');
const { lookUp } = require('../../net/lookup.js');

/** @type {(hostname: string, options?: unknown) => Promise<unknown>} */
function lookup(hostname, options) {
  const { family, all } = readLookup(hostname, options);
  return new Promise((resolve, reject) => {
    /** @type {(error: Error | null, found: object) => void} */
    const settle = (error, found) => (error ? reject(error) : resolve(all ? [found] : found));
    if (isIP(hostname)) settle(null, { address: hostname, family: isIP(hostname) });
    else lookUp({ api: 'dns.promises.lookup', family }, hostname, settle);
  });
}

module.exports = { lookup };

addSharedExports(module.exports, 'dns.promises');
