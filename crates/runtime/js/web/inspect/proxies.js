// Looks through proxies without springing their traps.
'use strict';

const { classOf, proxyParts } = binding('values');

/**
 * The object behind any number of proxies, or null if one of them is revoked.
 * @param {any} value
 * @returns {any}
 */
const behindProxies = (value) => (classOf(value) === 'Proxy' ? behindProxies(proxyParts(value)[0] ?? null) : value);

module.exports = { behindProxies };
