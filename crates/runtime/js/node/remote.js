// Real requests. The host sends them between runs; a run only finds their recorded answers.
'use strict';

const loop = require('./loop.js');
const { hostNotFound, isLoopback, systemError } = require('./net/address.js');

const network = binding('network');

/** The address of the page's folder. The command line has none. */
const siteUrl = network.siteUrl;

/** The host frames the message and chooses how it is compressed, so these are not part of a request's identity. */
const FRAMING = /^(host|connection|keep-alive|content-length|transfer-encoding|accept-encoding|expect)$/i;

/**
 * @typedef {object} RealRequest
 * @property {string} method
 * @property {string} url
 * @property {[string, string][]} [headers]
 * @property {Uint8Array} [body]
 */

/**
 * Sends a request, and calls `done` from poll with a failure or the whole, decoded response.
 * @param {TaskInfo} info
 * @param {RealRequest} request
 * @param {(failure: RealFailure | null, response: RealResponse) => void} done
 * @returns {() => void} Withdraws the request.
 */
function send(info, { method, url, headers = [], body = new Uint8Array() }, done) {
  const own = headers.filter(([name]) => !FRAMING.test(name));
  const { latency, response, failure } = network.request(method, url, own, body);
  const hold = new loop.Hold('request', `${method} ${url}`);
  hold.set(true);
  const id = loop.response(info, hold.label, latency, Boolean(response ?? failure), () => {
    hold.set(false);
    if (failure?.cause === 'tooLarge') network.stopAtResponseLimit();
    done(failure ?? null, /** @type {RealResponse} */ (response));
  });
  return () => {
    hold.set(false);
    loop.cancel(id);
  };
}

/**
 * @param {{ protocol: string, hostname: string, port: string }} url
 * @returns {{ address: string, port: number }}
 */
function targetOf({ protocol, hostname, port }) {
  return { address: hostname.replace(/^\[|\]$/g, ''), port: Number(port) || (protocol === 'https:' ? 443 : 80) };
}

/** @param {string} url */
const parseTarget = (url) => targetOf(/** @type {any} */ (new (require('../web/url/url.js').URL)(url)));

/**
 * Whether a request to this host and port leaves the simulation.
 * @type {(host: string, port: number) => boolean}
 */
function isOutside(host, port) {
  if (!isLoopback(host)) return !/\.invalid$/i.test(host);
  if (require('./net/loopback.js').ownPorts.has(port)) return false;
  const site = siteUrl === undefined ? undefined : parseTarget(siteUrl);
  return network.realLoopback || (site?.address === host && site.port === port);
}

/**
 * The error that Node's socket would give. A browser does not say why a request failed, which looks like a refusal.
 * @type {(failure: RealFailure, url: string) => Error}
 */
function socketError({ cause }, url) {
  const target = parseTarget(url);
  if (cause === 'hostNotFound') return hostNotFound(target.address);
  if (cause === 'reset') return systemError('ECONNRESET', 'read');
  if (cause === 'stalled') return systemError('ETIMEDOUT', 'read');
  return systemError('ECONNREFUSED', 'connect', target);
}

module.exports = { isOutside, send, siteUrl, socketError, targetOf };
