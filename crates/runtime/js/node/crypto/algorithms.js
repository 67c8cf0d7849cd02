// The hash functions that are modelled, and how fast they run in Node.
'use strict';

const { refuse } = require('../../language/unmodelled.js');

/**
 * `roundMicros` is one round of PBKDF2 for one block of the key.
 * @typedef {{ name: string, bytes: number, bytesPerMicro: number, roundMicros: number }} Algorithm
 */

/** @type {Algorithm[]} */
const ALGORITHMS = [
  { name: 'md5', bytes: 16, bytesPerMicro: 550, roundMicros: 0.4 },
  { name: 'sha1', bytes: 20, bytesPerMicro: 900, roundMicros: 0.3 },
  { name: 'sha224', bytes: 28, bytesPerMicro: 700, roundMicros: 0.35 },
  { name: 'sha256', bytes: 32, bytesPerMicro: 700, roundMicros: 0.35 },
  { name: 'sha384', bytes: 48, bytesPerMicro: 550, roundMicros: 0.75 },
  { name: 'sha512', bytes: 64, bytesPerMicro: 550, roundMicros: 0.75 },
];

const BY_NAME = new Map(ALGORITHMS.map((algorithm) => [algorithm.name, algorithm]));

/** The families of OpenSSL's other hash functions. */
const OTHERS = /sha3|shake|sha-?512[-/]|blake2|ripemd|rmd160|sm3|md5-sha1|^ssl3-|withrsa|^id-|^rsa-|keccak/i;

/**
 * Undefined if Node has no such algorithm either.
 * @param {string} name
 */
function findAlgorithm(name) {
  if (BY_NAME.has(name)) return BY_NAME.get(name);
  const plain = name
    .toLowerCase()
    .replace(/^rsa-/, '')
    .replace(/^sha2?-/, 'sha');
  const found = BY_NAME.get(plain);
  if (!found && OTHERS.test(name)) refuse(`the hash function ${name}`);
  return found;
}

/** @param {string} name */
function requireAlgorithm(name) {
  const algorithm = findAlgorithm(name);
  if (algorithm) return algorithm;
  throw Object.assign(new TypeError(`Invalid digest: ${name}`), { code: 'ERR_CRYPTO_INVALID_DIGEST' });
}

module.exports = { findAlgorithm, requireAlgorithm };
