// IP addresses, ports, and the errors that the system gives about them.
'use strict';

const { codedError } = require('../../web/errors.js');

const OCTET = '(?:25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)';
const DOTTED = new RegExp(`^${OCTET}(?:\\.${OCTET}){3}$`);

/** Linux's numbers, and libuv's descriptions. */
const SYSTEM_ERRORS = /** @type {const} */ ({
  EPIPE: [-32, 'broken pipe'],
  EADDRINUSE: [-98, 'address already in use'],
  ECONNRESET: [-104, 'connection reset by peer'],
  ETIMEDOUT: [-110, 'connection timed out'],
  ECONNREFUSED: [-111, 'connection refused'],
  ECANCELED: [-125, 'operation canceled'],
});

/** @typedef {keyof typeof SYSTEM_ERRORS} SystemCode */
/** @typedef {{ address: string, family: string, port: number }} Place */

/** @param {unknown} text */
const isIPv4 = (text) => DOTTED.test(String(text));

/** @param {unknown} text */
const isIPv6 = (text) =>
  String(text).includes(':') && binding('network').isIpv6(String(text).replace(/%[\w.:-]+$/, ''));

/** @param {unknown} text */
function isIP(text) {
  if (isIPv4(text)) return 4;
  return isIPv6(text) ? 6 : 0;
}

/** @param {string} address */
const unmapped = (address) => address.replace(/^::ffff:(?=\d+\.)/i, '');

/** @param {string} name */
const isLocalName = (name) => /^localhost\.?$/i.test(name);

/**
 * Whether a name or an address means this machine.
 * @param {string} host
 */
const isLoopback = (host) => isLocalName(host) || /^(127(\.\d+){3}|0\.0\.0\.0|::1?)$/.test(unmapped(host));

/** @type {(address: string, port: number) => Place} */
const placeOf = (address, port) => ({ address, family: address.includes(':') ? 'IPv6' : 'IPv4', port });

/** @type {(port: unknown, name: string) => number} */
function checkPort(port, name) {
  const typed = typeof port === 'number' || (typeof port === 'string' && port.trim() !== '');
  const value = typed ? Number(port) : NaN;
  if (Number.isInteger(value) && value >= 0 && value < 65536) return value;
  const received = require('../../web/errors.js').invalidArgType(name, '', port).message.split('Received ')[1];
  throw codedError(RangeError, 'ERR_SOCKET_BAD_PORT', `${name} should be >= 0 and < 65536. Received ${received}.`);
}

/** Where Node makes the error of each system call. @type {Record<string, string>} */
const MADE_IN = {
  connect: 'TCPConnectWrap.afterConnect [as oncomplete] (node:net)',
  getaddrinfo: 'GetAddrInfoReqWrap.onlookup [as oncomplete] (node:dns)',
  listen: 'Server.setupListenHandle [as _listen2] (node:net)',
  read: 'TCP.onStreamRead (node:internal/stream_base_commons)',
  write: 'afterWriteDispatched (node:internal/stream_base_commons)',
};

/** @type {(message: string, syscall: string) => Error} */
function errorFrom(message, syscall) {
  const error = new Error(message);
  const heading = String(error);
  error.stack = `${heading}\n    at ${MADE_IN[syscall]}${String(error.stack).slice(heading.length)}`;
  return error;
}

/**
 * @param {SystemCode} code
 * @param {string} syscall
 * @param {{ address: string, port: number }} [place]
 */
function systemError(code, syscall, place) {
  const [errno, description] = SYSTEM_ERRORS[code];
  if (!place) return Object.assign(errorFrom(`${syscall} ${code}`, syscall), { errno, code, syscall });
  const { address, port } = place;
  const where = { address, ...(port > 0 && { port }) };
  const shown = port > 0 ? `${address}:${port}` : address;
  return syscall === 'listen'
    ? Object.assign(errorFrom(`listen ${code}: ${description} ${shown}`, syscall), { code, errno, syscall }, where)
    : Object.assign(errorFrom(`${syscall} ${code} ${shown}`, syscall), { errno, code, syscall }, where);
}

/** @param {string} hostname */
function hostNotFound(hostname) {
  const details = { errno: -3008, code: 'ENOTFOUND', syscall: 'getaddrinfo', hostname };
  return Object.assign(errorFrom(`getaddrinfo ENOTFOUND ${hostname}`, details.syscall), details);
}

/** @param {string} message */
const connectionReset = (message) => Object.assign(new Error(message), { code: 'ECONNRESET' });

module.exports = {
  checkPort,
  connectionReset,
  hostNotFound,
  isIP,
  isIPv4,
  isIPv6,
  isLocalName,
  isLoopback,
  placeOf,
  systemError,
  unmapped,
};
