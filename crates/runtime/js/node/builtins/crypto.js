// The `crypto` module: key derivation, random values and hashes. The last two load when they are first used.
'use strict';

const derive = require('../crypto/derive.js');
const { invalidArgType } = require('../../web/errors.js');
const loop = require('../loop.js');
const { refuseCalls, refuseReads } = require('../../language/unmodelled.js');

loop.firstUse('crypto', 3000);

const hashes = () => require('../crypto/hash.js');
const random = () => require('../crypto/random.js');

/** @type {(first: unknown, second: unknown) => boolean} */
function timingSafeEqual(first, second) {
  const [a, b] = [first, second].map((value, index) => {
    const bytes = require('../crypto/input.js').viewOf(value);
    if (bytes) return bytes;
    const error = invalidArgType(
      `buf${index + 1}`,
      'an instance of ArrayBuffer, Buffer, TypedArray, or DataView',
      value,
    );
    throw Object.assign(error, { message: error.message.replace(/ Received .*/s, '') });
  });
  if (a.length === b.length) return a.every((byte, index) => byte === b[index]);
  const code = 'ERR_CRYPTO_TIMING_SAFE_EQUAL_LENGTH';
  throw Object.assign(new RangeError('Input buffers must have the same byte length'), { code });
}

/** The global `crypto`. */
class Crypto {
  /** @param {unknown} array */
  getRandomValues(array) {
    return random().getRandomValues(array);
  }

  randomUUID() {
    return random().randomUUID();
  }
}

refuseReads(Crypto.prototype, 'crypto', ['subtle']);

module.exports = {
  ...derive,
  /** @type {(algorithm: string, options?: any) => any} */
  createHash: (algorithm, options) => new (hashes().Hash)(algorithm, options),
  /** @type {(algorithm: string, key: unknown, options?: any) => any} */
  createHmac: (algorithm, key, options) => new (hashes().Hmac)(algorithm, key, options),
  /** @type {(size: number, callback?: unknown) => any} */
  randomBytes: (size, callback) => random().randomBytes(size, callback),
  /** @type {(target: unknown, ...rest: unknown[]) => void} */
  randomFill: (target, ...rest) => random().randomFill(target, ...rest),
  /** @type {(target: unknown, offset?: number, size?: number) => unknown} */
  randomFillSync: (target, offset, size) => random().randomFillSync(target, offset, size),
  /** @type {(min: number, max?: unknown, callback?: unknown) => unknown} */
  randomInt: (min, max, callback) => random().randomInt(min, max, callback),
  randomUUID: Crypto.prototype.randomUUID,
  getRandomValues: Crypto.prototype.getRandomValues,
  timingSafeEqual,
  webcrypto: new Crypto(),
  get Hash() {
    return hashes().Hash;
  },
  get Hmac() {
    return hashes().Hmac;
  },
};

if (rules.hashesInOneCall) {
  /** @type {(algorithm: string, data: unknown, options?: unknown) => unknown} */
  const hash = (algorithm, data, options) => hashes().hash(algorithm, data, options);
  Object.assign(module.exports, { hash });
}

const UNMODELLED = [
  'argon2',
  'argon2Sync',
  'checkPrime',
  'checkPrimeSync',
  'createCipheriv',
  'createDecipheriv',
  'createDiffieHellman',
  'createDiffieHellmanGroup',
  'createECDH',
  'createPrivateKey',
  'createPublicKey',
  'createSecretKey',
  'createSign',
  'createVerify',
  'diffieHellman',
  'generatePrime',
  'generatePrimeSync',
  'getCiphers',
  'getCipherInfo',
  'getCurves',
  'getDiffieHellman',
  'getHashes',
  'hkdf',
  'hkdfSync',
  'generateKeyPair',
  'generateKeyPairSync',
  'generateKey',
  'generateKeySync',
  'privateDecrypt',
  'privateEncrypt',
  'publicDecrypt',
  'publicEncrypt',
  'randomUUIDv7',
  'sign',
  'setEngine',
  'getFips',
  'setFips',
  'verify',
  'encapsulate',
  'decapsulate',
  'Certificate',
  'Cipheriv',
  'Decipheriv',
  'DiffieHellman',
  'DiffieHellmanGroup',
  'ECDH',
  'KeyObject',
  'Sign',
  'Verify',
  'X509Certificate',
  'secureHeapUsed',
  'createCipher',
  'createDecipher',
  'prng',
  'pseudoRandomBytes',
  'rng',
];
refuseCalls(module.exports, 'crypto', UNMODELLED);
refuseCalls(module.exports, 'crypto', ['Cipher', 'Decipher', 'createMac', 'getMacs', 'parsePKCS12']);
refuseReads(module.exports, 'crypto', ['constants', 'fips', 'subtle']);
