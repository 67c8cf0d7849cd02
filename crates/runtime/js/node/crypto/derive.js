// Key derivation: the slow work that tutorials give the thread pool.
'use strict';

const { checkInteger, checkType } = require('../../web/errors.js');
const loop = require('../loop.js');
const { discardsResult, ignoresArguments } = require('../../language/unread.js');

const native = binding('crypto');
const INT32_MAX = 2 ** 31 - 1;
/** One of the `N * r * p` steps of scrypt. */
const SCRYPT_STEP_MICROS = 0.3;

/** @typedef {{ name: string, micros: number, compute: () => Uint8Array }} Derivation */

/**
 * A copy of a password or a salt. Text stays text, so that a run that never sees a key need not load `Buffer`.
 * @type {(value: unknown, name: string) => () => Uint8Array}
 */
function readSecret(value, name) {
  const read = () => require('./input.js').readBytes(value, name, 'ArrayBuffer, Buffer, TypedArray, or DataView');
  if (typeof value === 'string') return read;
  const copy = new Uint8Array(read());
  return () => copy;
}

/** @type {(password: unknown, salt: unknown, rounds: number, length: number, digest: string) => Derivation} */
function planPbkdf2(password, salt, rounds, length, digest) {
  checkType(digest, 'string', 'digest');
  const secrets = [readSecret(password, 'password'), readSecret(salt, 'salt')];
  checkInteger(rounds, 'iterations', 1, INT32_MAX);
  checkInteger(length, 'keylen', 0, INT32_MAX);
  const { name, bytes, roundMicros } = require('./algorithms.js').requireAlgorithm(digest);
  const micros = 10 + rounds * Math.ceil(length / bytes) * roundMicros;
  return { name: 'pbkdf2', micros, compute: () => native.pbkdf2(name, secrets[0](), secrets[1](), rounds, length) };
}

/** @type {(password: unknown, salt: unknown, length: number, options?: Record<string, any>) => Derivation} */
function planScrypt(password, salt, length, options) {
  const secrets = [readSecret(password, 'password'), readSecret(salt, 'salt')];
  checkInteger(length, 'keylen', 0, INT32_MAX);
  /** @type {(names: string[], fallback: number, max?: number) => number} */
  const read = (names, fallback, max = 2 ** 32 - 1) => {
    const name = names.find((candidate) => options?.[candidate] !== undefined);
    if (name) checkInteger(options?.[name], name, 0, max);
    return (name && options?.[name]) || fallback;
  };
  const [cost, blockSize, lanes] = [
    read(['N', 'cost'], 16384),
    read(['r', 'blockSize'], 8),
    read(['p', 'parallelization'], 1),
  ];
  const fits = 128 * blockSize * (cost + 2 + lanes) <= read(['maxmem'], 32 << 20, Number.MAX_SAFE_INTEGER);
  const costBits = Math.log2(cost);
  const wellFormed = cost > 1 && Number.isInteger(costBits);
  if (!wellFormed || !fits || costBits >= 16 * blockSize) {
    const detail = wellFormed ? ': error:030000AC:digital envelope routines::memory limit exceeded' : '';
    throw Object.assign(new RangeError(`Invalid scrypt params${detail}`), { code: 'ERR_CRYPTO_INVALID_SCRYPT_PARAMS' });
  }
  const compute = () => native.scrypt(secrets[0](), secrets[1](), costBits, blockSize, lanes, length);
  return { name: 'scrypt', micros: 10 + cost * blockSize * lanes * SCRYPT_STEP_MICROS, compute };
}

/** @param {Derivation} derivation */
const keyOf = ({ compute }) => require('../builtins/buffer.js').Buffer.from(compute());

/**
 * The time is always charged. The key is computed only if the callback could look at it.
 * @type {(derivation: Derivation, callback: any) => void}
 */
function deriveInPool(derivation, callback) {
  checkType(callback, 'function', 'callback');
  const { name, micros } = derivation;
  const done = () => callback(null, ignoresArguments(callback, 1) ? undefined : keyOf(derivation));
  loop.submit({ api: `crypto.${name}`, callback, name, micros }, () => {}, done);
}

/** @param {Derivation} derivation */
function deriveNow(derivation) {
  const api = `${derivation.name}Sync`;
  const unseen = discardsResult(api);
  loop.block(`crypto.${api}`, derivation.micros);
  return unseen ? undefined : keyOf(derivation);
}

module.exports = {
  /** @type {(password: unknown, salt: unknown, rounds: number, length: number, digest: any, callback?: any) => void} */
  pbkdf2(password, salt, rounds, length, digest, callback) {
    deriveInPool(
      planPbkdf2(password, salt, rounds, length, typeof digest === 'function' ? undefined : digest),
      callback,
    );
  },
  /** @type {(...args: Parameters<typeof planPbkdf2>) => unknown} */
  pbkdf2Sync: (password, salt, rounds, length, digest) => deriveNow(planPbkdf2(password, salt, rounds, length, digest)),
  /** @type {(password: unknown, salt: unknown, length: number, options: any, callback?: any) => void} */
  scrypt(password, salt, length, options, callback) {
    if (callback === undefined) [options, callback] = [undefined, options];
    deriveInPool(planScrypt(password, salt, length, options), callback);
  },
  /** @type {(...args: Parameters<typeof planScrypt>) => unknown} */
  scryptSync: (password, salt, length, options) => deriveNow(planScrypt(password, salt, length, options)),
};
