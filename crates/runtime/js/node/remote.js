// Real requests. The host sends them between runs; a run only finds their recorded answers.
'use strict';

const { refuse } = require('../language/unmodelled.js');
const loop = require('./loop.js');
const { hostNotFound, isLoopback, systemError } = require('./net/address.js');

const network = binding('network');

/** The address of the page's folder. The command line has none. */
const siteUrl = network.siteUrl;

/** A browser sets these by itself, so they are no part of the key under which an answer is recorded. */
const SET_BY_BROWSER = /^(host|connection|keep-alive|content-length|transfer-encoding|accept-encoding|expect)$/i;

/**
 * @typedef {object} RealRequest
 * @property {string} method
 * @property {string} url
 * @property {[string, string][]} headers Those that the program gave.
 * @property {[string, string][]} [wireHeaders] Those that Node would send, if it adds any.
 * @property {Uint8Array} [body]
 * @property {boolean} followsRedirects
 */

/**
 * Sends a request, and calls `done` from poll with a failure or the whole response.
 * @param {TaskInfo} info
 * @param {RealRequest} request
 * @param {(failure: RealFailure | null, response: RealResponse) => void} done
 * @returns {() => void} Withdraws the request.
 */
function send(info, { method, url, headers, wireHeaders = headers, body = new Uint8Array(), followsRedirects }, done) {
  const keyHeaders = headers.filter(([name]) => !SET_BY_BROWSER.test(name));
  const known = network.request({ method, url, keyHeaders, wireHeaders, body, followsRedirects });
  const { latency, response } = known;
  // The record may be from before an edit, when the program still wanted redirects to be followed.
  const overshot = response?.redirectedTo !== undefined && !followsRedirects;
  /** @type {RealFailure | undefined} */
  const failure = overshot ? { cause: 'hiddenRedirect', detail: '' } : known.failure;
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
 * Whether a connection to this host and port leaves the simulation.
 * @type {(host: string, port: number, speaksHttp: boolean) => boolean}
 */
function isOutside(host, port, speaksHttp) {
  if (!isLoopback(host)) return !/\.invalid$/i.test(host);
  const { listenerAt, ownPorts } = require('./net/loopback.js');
  if (listenerAt(port) || ownPorts.has(port)) return false;
  const site = siteUrl === undefined ? undefined : parseTarget(siteUrl);
  if (network.realLoopback || (site?.address === host && site.port === port)) return true;
  return speaksHttp && network.realPorts.includes(port);
}

/**
 * Which of OpenSSL's errors Node would give is not known, so a program that looks into this one is stopped.
 * @param {string} detail
 */
function tlsError(detail) {
  const error = new Error();
  const stop = () => refuse(`Node's error for a failed TLS handshake (${detail})`);
  for (const key of ['code', 'message', 'stack']) Object.defineProperty(error, key, { get: stop });
  return error;
}

/**
 * The error that Node's socket would give. A request that a browser would not send or show looks like a refusal.
 * @type {(failure: RealFailure, url: string) => Error}
 */
function socketError({ cause, detail }, url) {
  const target = parseTarget(url);
  if (cause === 'hiddenRedirect') refuse(`reading the redirect from ${url} in a browser`);
  if (cause === 'tls') return tlsError(detail);
  if (cause === 'hostNotFound') return hostNotFound(target.address);
  if (cause === 'reset') return systemError('ECONNRESET', 'read');
  if (cause === 'stalled') return systemError('ETIMEDOUT', 'read');
  return systemError('ECONNREFUSED', 'connect', target);
}

module.exports = { isOutside, send, siteUrl, socketError, targetOf };
