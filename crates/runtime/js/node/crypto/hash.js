// Hashes and HMACs.
'use strict';

const { Buffer } = require('../builtins/buffer.js');
const { checkType, codedError, invalidArgType } = require('../../web/errors.js');
const loop = require('../loop.js');
const { refuse } = require('../../language/unmodelled.js');
const { findAlgorithm, requireAlgorithm } = require('./algorithms.js');
const { readBytes } = require('./input.js');

const native = binding('crypto');
const DATA_KINDS = 'Buffer, TypedArray, or DataView';
/** Hashing for longer than this is shown as blocking. */
const BLOCKING_MICROS = 1000;

/** @type {(api: string, algorithm: import('./algorithms.js').Algorithm, bytes: number) => void} */
function charge(api, { bytesPerMicro }, bytes) {
  const micros = 1 + bytes / bytesPerMicro;
  if (micros > BLOCKING_MICROS) loop.block(api, micros);
  else loop.spend(micros);
}

/** @type {(digest: Uint8Array, encoding?: string) => any} */
function present(digest, encoding) {
  const buffer = Buffer.from(digest);
  return encoding && Buffer.isEncoding(encoding) ? buffer.toString(encoding) : buffer;
}

const finalized = () => codedError(Error, 'ERR_CRYPTO_HASH_FINALIZED', 'Digest already called');

/** What `Hash` and `Hmac` share. It becomes a transform stream only when it is first used as one. */
class Digester {
  #algorithm;
  #key;
  /** @type {Uint8Array[]} */
  #parts = [];
  #finished = false;

  /**
   * @param {import('./algorithms.js').Algorithm} algorithm
   * @param {Uint8Array} [key]
   */
  constructor(algorithm, key) {
    this.#algorithm = algorithm;
    this.#key = key;
  }

  /** @type {(data: unknown, encoding?: string) => this} */
  update(data, encoding) {
    if (this.#finished) throw finalized();
    if (data instanceof ArrayBuffer)
      throw invalidArgType('data', `of type string or an instance of ${DATA_KINDS}`, data);
    const bytes = readBytes(data, 'data', DATA_KINDS, Buffer.isEncoding(encoding) ? encoding : 'utf8');
    charge('hash.update', this.#algorithm, bytes.length);
    this.#parts.push(typeof data === 'string' ? bytes : bytes.slice());
    return this;
  }

  /** @param {string} [encoding] */
  digest(encoding) {
    if (this.#finished && !this.#key) throw finalized();
    const digest = this.#finished ? new Uint8Array() : this.#compute();
    this.#finished = true;
    return present(digest, encoding);
  }

  copy() {
    if (this.#finished) throw finalized();
    const copy = new Hash(this.#algorithm.name);
    copy.#parts = [...this.#parts];
    return copy;
  }

  #compute() {
    return native.digest(this.#algorithm.name, this.#key, this.#parts);
  }

  /** @type {(chunk: unknown, encoding: string, done: () => void) => void} */
  _transform(chunk, encoding, done) {
    this.update(chunk, encoding);
    done();
  }

  /** @param {(error: null, digest: Uint8Array) => void} done */
  _flush(done) {
    done(null, present(this.#compute()));
  }
}

/** Stands in for `Transform.prototype`, and loads it for the first member that is not a digester's own. */
const streamMembers = new Proxy(
  {},
  {
    get(plain, name, digester) {
      if (name in plain || name === 'then' || !(digester instanceof Digester))
        return Reflect.get(plain, name, digester);
      const { Transform } = require('../builtins/stream.js');
      if (name in Transform.prototype && !Object.hasOwn(digester, '_readableState') && !starting.has(digester)) {
        starting.add(digester);
        Transform.call(digester);
      }
      return Reflect.get(Transform.prototype, name, digester);
    },
    getPrototypeOf: () => require('../builtins/stream.js').Transform.prototype,
  },
);
const starting = new WeakSet();
Object.setPrototypeOf(Digester.prototype, streamMembers);

class Hash extends Digester {
  /**
   * @param {string} name
   * @param {Record<string, unknown>} [options]
   */
  constructor(name, options) {
    checkType(name, 'string', 'algorithm');
    if (options && Object.keys(options).length > 0) refuse('the options of crypto.createHash');
    const algorithm = findAlgorithm(name);
    if (!algorithm) throw new Error('Digest method not supported');
    super(algorithm);
  }
}

class Hmac extends Digester {
  /**
   * @param {string} name
   * @param {unknown} key
   * @param {{ encoding?: string }} [options]
   */
  constructor(name, key, options) {
    checkType(name, 'string', 'hmac');
    const kinds = 'ArrayBuffer, Buffer, TypedArray, DataView, KeyObject, or CryptoKey';
    super(requireAlgorithm(name), new Uint8Array(readBytes(key, 'key', kinds, options?.encoding)));
  }
}

/** @type {(name: string, data: unknown, options?: any) => any} */
function hash(name, data, options = 'hex') {
  const encoding = typeof options === 'string' ? options : (options.outputEncoding ?? 'hex');
  return new Hash(name).update(data).digest(encoding);
}

module.exports = { Hash, Hmac, hash };
