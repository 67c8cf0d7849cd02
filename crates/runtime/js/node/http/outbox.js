// The wire side of an outgoing message: how it is framed, and what waits for a socket.
'use strict';

const { Buffer } = require('../builtins/buffer.js');
const { getDefaultHighWaterMark } = require('../builtins/stream.js');
const { codedError } = require('../../web/errors.js');
const loop = require('../loop.js');
const { fieldValue, lists, writeFields } = require('./fields.js');

/** @typedef {import('./fields.js').Field} Field */
/** @typedef {(error?: Error | null) => void} Done */

const writeAfterDestroy = () =>
  codedError(Error, 'ERR_STREAM_DESTROYED', 'Cannot call write after a stream was destroyed');

class Outbox {
  /** The socket, once it is this message's turn to write. @type {any} */
  socket = null;
  /** The text of the head, from the moment that it is fixed. @type {string | null} */
  head = null;
  headSent = false;
  hasBody = true;
  chunked = false;
  /** Whether a body of unknown length may be chunked. */
  mayChunk = true;
  /** Whether the connection closes after this message. */
  last = false;
  /** The length of the body, if it is known before the head is fixed. @type {number | undefined} */
  length;
  /** The value of the `Keep-Alive` header that a server adds. */
  keepAliveTerms = '';
  /** Lower-case names of headers that the user removed, which are not added again. @type {Set<string>} */
  removed = new Set();
  trailers = '';
  needsDrain = false;
  closed = false;
  /** Whether the connection's failure has been reported. */
  failed = false;
  waitingBytes = 0;
  /** How often the message is corked. */
  corks = 0;
  /** Writes that will go out as one chunk. @type {{ bytes: Uint8Array, done?: Done }[]} */
  #gathered = [];
  /** @type {[any, string | undefined, Done | undefined][]} */
  #waiting = [];

  /**
   * Fixes the head, adding the headers that frame the message. Returns whether the connection is to be kept.
   * @param {string} firstLine
   * @param {Field[]} fields
   * @param {{ keepAlive: boolean, isClient: boolean }} connection
   */
  fixHead(firstLine, fields, { keepAlive, isClient }) {
    const said = fieldValue(fields, 'connection');
    const hasLength = fieldValue(fields, 'content-length') !== undefined;
    const coding = fieldValue(fields, 'transfer-encoding');
    const hasTrailer = fieldValue(fields, 'trailer') !== undefined;
    if ((hasLength || this.length) && /[\x80-\xff]/.test(fieldValue(fields, 'content-disposition') ?? '')) {
      binding('host').refuse('a Content-Disposition beyond ASCII on a message of known length');
    }
    const added = [];
    if (said !== undefined) this.last ||= lists(said, 'close');
    else added.push(...this.#connectionFields(fields, keepAlive && (hasLength || this.mayChunk || isClient)));
    this.chunked = this.hasBody && lists(coding, 'chunked');
    if (!hasLength && coding === undefined && this.hasBody) added.push(...this.#lengthFields(hasTrailer));
    if (hasTrailer && !this.chunked) {
      throw codedError(Error, 'ERR_HTTP_TRAILER_INVALID', 'Trailers are invalid with this transfer encoding');
    }
    this.head = `${firstLine}\r\n${writeFields([...fields, ...added])}\r\n`;
    return keepAlive || (said !== undefined && !lists(said, 'close'));
  }

  /** @type {(fields: Field[], keepAlive: boolean) => Field[]} */
  #connectionFields(fields, keepAlive) {
    this.last ||= !keepAlive;
    if (this.removed.has('connection')) return [];
    if (!keepAlive) return [['Connection', 'close']];
    /** @type {Field[]} */
    const added = [['Connection', 'keep-alive']];
    if (this.keepAliveTerms && fieldValue(fields, 'keep-alive') === undefined)
      added.push(['Keep-Alive', this.keepAliveTerms]);
    return added;
  }

  /** @type {(hasTrailer: boolean) => Field[]} */
  #lengthFields(hasTrailer) {
    if (this.mayChunk && this.length !== undefined && !hasTrailer && !this.removed.has('content-length')) {
      return [['Content-Length', this.length]];
    }
    this.chunked = this.mayChunk && !this.removed.has('transfer-encoding');
    this.last ||= !this.chunked;
    return this.chunked ? [['Transfer-Encoding', 'chunked']] : [];
  }

  /**
   * Sends part of the body in its framing. Returns whether there is room for more.
   * @type {(chunk: any, encoding?: string, done?: Done) => boolean}
   */
  sendBody(chunk, encoding, done) {
    if (!this.chunked || chunk.length === 0) return this.send(chunk, encoding, done);
    if (this.corks > 0 && (rules.callbackMergesChunks || (rules.corkMergesChunks && this.headSent))) {
      const bytes = Buffer.from(chunk, encoding);
      this.#gathered.push({ bytes, done });
      this.waitingBytes += bytes.length;
      return this.#hasRoom();
    }
    this.send(Buffer.byteLength(chunk, encoding).toString(16), 'latin1');
    this.send('\r\n', 'latin1');
    this.send(chunk, encoding);
    return this.send('\r\n', 'latin1', done);
  }

  cork() {
    this.corks++;
    this.socket?.cork();
  }

  uncork() {
    this.corks = Math.max(this.corks - 1, 0);
    if (this.corks === 0) this.sendGathered();
    this.socket?.uncork();
  }

  /** Ends the corking of the message, though not of its socket. */
  sendGathered() {
    this.corks = 0;
    const writes = this.#gathered.splice(0);
    if (writes.length === 0) return;
    const chunk = Buffer.concat(writes.map(({ bytes }) => bytes));
    this.waitingBytes -= chunk.length;
    /** @type {Done} */
    const report = (error) => writes.forEach(({ done }) => done?.(error));
    if (this.socket?.destroyed && rules.callbackMergesChunks) loop.tick('http', () => report(writeAfterDestroy()));
    else this.sendBody(chunk, undefined, report);
  }

  #hasRoom() {
    return this.waitingBytes < (this.socket?.writableHighWaterMark ?? getDefaultHighWaterMark(false));
  }

  /**
   * Sends bytes of this message, after the head if that has not gone yet.
   * @type {(data: any, encoding?: string, done?: Done) => boolean}
   */
  send(data, encoding, done) {
    if (this.headSent) return this.sendRaw(data, encoding, done);
    this.headSent = true;
    // A head that joins a string takes on its encoding.
    const joins = typeof data === 'string' && (!encoding || encoding === 'utf8' || encoding === 'latin1');
    if (joins) return this.sendRaw(this.head + data, encoding, done);
    if (data.length === 0) return this.sendRaw(this.head, 'latin1', done);
    this.sendRaw(this.head, 'latin1');
    return this.sendRaw(data, encoding, done);
  }

  /** @type {(data: any, encoding?: string, done?: Done) => boolean} */
  sendRaw(data, encoding, done) {
    if (this.socket?.destroyed) return false;
    if (this.socket?.writable) {
      this.flush();
      return this.socket.write(data, encoding, done);
    }
    this.#waiting.push([data, encoding, done]);
    this.waitingBytes += data.length;
    return this.#hasRoom();
  }

  /** Hands the socket what has waited for it. */
  flush() {
    if (this.#waiting.length === 0) return;
    this.socket.cork();
    for (const write of this.#waiting.splice(0)) {
      this.waitingBytes -= write[0].length;
      this.socket.write(...write);
    }
    this.socket.uncork();
  }
}

module.exports = { Outbox, writeAfterDestroy };
