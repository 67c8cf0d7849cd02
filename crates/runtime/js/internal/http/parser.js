// Splits a connection's bytes into the heads, body parts and ends of HTTP/1 messages.
'use strict';

const { Buffer } = require('../../node/buffer.js');
const { fieldValue, lists, pairUp } = require('./fields.js');
const { METHODS } = require('./vocabulary.js');

const MAX_HEADER_BYTES = 16384;

/** @typedef {MessageHead & { keepAlive: boolean, upgrade: boolean }} Head */
/**
 * @typedef {{ kind: 'head', head: Head } | { kind: 'body', bytes: any } | { kind: 'end', trailers: string[] }
 *   | { kind: 'error', error: Error & { code: string } }} Part
 */

/** llhttp's code and reason for each thing that can be wrong. @type {Record<string, [string, string]>} */
const FAULTS = {
  method: ['INVALID_METHOD', 'Invalid method encountered'],
  start: ['INVALID_CONSTANT', rules.httpStartFault],
  version: ['INVALID_VERSION', 'Invalid HTTP version'],
  status: ['INVALID_STATUS', 'Invalid status code'],
  header: ['INVALID_HEADER_TOKEN', 'Invalid header token'],
  overflow: ['HEADER_OVERFLOW', 'Header overflow'],
  length: ['INVALID_CONTENT_LENGTH', 'Invalid character in Content-Length'],
  chunk: ['INVALID_CHUNK_SIZE', 'Invalid character in chunk size'],
  closed: ['CLOSED_CONNECTION', 'Data after `Connection: close`'],
  cut: ['INVALID_EOF_STATE', 'Invalid EOF state'],
};

class MessageParser {
  /** @type {'head' | 'counted' | 'untilClose' | 'chunkSize' | 'chunk' | 'trailers' | 'closed' | 'failed'} */
  #state = 'head';
  #unparsed = Buffer.alloc(0);
  #remaining = 0;
  #keepAlive = true;
  /** @type {string[]} */
  #trailers = [];

  /**
   * @param {boolean} isRequest
   * @param {number} [maxHeaderBytes]
   */
  constructor(isRequest, maxHeaderBytes) {
    this.isRequest = isRequest;
    this.maxHeaderBytes = maxHeaderBytes || MAX_HEADER_BYTES;
  }

  get hasInput() {
    return this.#unparsed.length > 0;
  }

  /** Whether part of a message has come and the rest has not. */
  get midMessage() {
    return this.#state === 'head' ? this.hasInput : this.#state !== 'closed' && this.#state !== 'failed';
  }

  /** @param {Uint8Array} bytes */
  feed(bytes) {
    this.#unparsed = this.hasInput ? Buffer.concat([this.#unparsed, bytes]) : Buffer.from(bytes);
  }

  /** Says that the message whose head was just given has no body, whatever its headers claim. */
  skipBody() {
    this.#state = 'counted';
    this.#remaining = 0;
  }

  /** Gives up what follows a head, for the protocol that the connection is upgraded to. */
  takeRest() {
    return this.#take(this.#unparsed.length);
  }

  /**
   * What the end of the connection means: the end of a message, an error, or nothing.
   * @returns {Part | undefined}
   */
  finish() {
    if (this.#state === 'untilClose') return this.#end();
    return this.midMessage ? this.#fail('cut') : undefined;
  }

  /**
   * The next part, or undefined if it needs more bytes.
   * @returns {Part | undefined}
   */
  next() {
    const state = this.#state;
    if (state === 'counted' && this.#remaining === 0) return this.#end();
    if (!this.hasInput || state === 'failed') return undefined;
    if (state === 'head') return this.#head();
    if (state === 'closed') return this.takeRest().toString('latin1').trim() ? this.#fail('closed') : undefined;
    if (state === 'chunkSize' || state === 'trailers') return this.#chunkLine();
    const bytes = this.#take(Math.min(this.#unparsed.length, this.#remaining));
    this.#remaining -= bytes.length;
    if (state === 'chunk' && this.#remaining === 0) this.#state = 'chunkSize';
    return { kind: 'body', bytes };
  }

  /** @param {number} length */
  #take(length) {
    const taken = this.#unparsed.subarray(0, length);
    this.#unparsed = this.#unparsed.subarray(length);
    return taken;
  }

  /** @returns {Part | undefined} */
  #head() {
    const fault = this.#faultAtStart();
    if (fault) return this.#fail(fault);
    const head = binding('network').parseHead(this.#unparsed, this.isRequest);
    if (typeof head === 'string') return this.#fail(head);
    if ((head?.length ?? this.#unparsed.length) > this.maxHeaderBytes) return this.#fail('overflow');
    if (!head) return undefined;
    this.#take(head.length);
    const fields = pairUp(head.fields);
    const length = fieldValue(fields, 'content-length');
    if (length !== undefined && !/^\d+$/.test(length)) return this.#fail('length');
    this.#expectBody(head.status, lists(fieldValue(fields, 'transfer-encoding'), 'chunked'), length);
    const connection = fieldValue(fields, 'connection');
    const persists = head.minor > 0 ? !lists(connection, 'close') : lists(connection, 'keep-alive');
    this.#keepAlive = persists && this.#state !== 'untilClose';
    const asksUpgrade = lists(connection, 'upgrade') && fieldValue(fields, 'upgrade') !== undefined;
    const upgrade = head.method === 'CONNECT' || (asksUpgrade && (this.isRequest || head.status === 101));
    return { kind: 'head', head: { ...head, keepAlive: this.#keepAlive, upgrade } };
  }

  /** llhttp rejects a message at the first letter that no method, or `HTTP/`, has there. */
  #faultAtStart() {
    const start = this.#unparsed.toString('latin1', 0, 20).replace(/^[\r\n]+/, '');
    const fits = (/** @type {string} */ word) => start.startsWith(word) || word.startsWith(start);
    if (this.isRequest) return METHODS.some((method) => fits(`${method} `)) ? undefined : 'method';
    return fits('HTTP/') ? undefined : 'start';
  }

  /** @type {(status: number, chunked: boolean, length: string | undefined) => void} */
  #expectBody(status, chunked, length) {
    if (!this.isRequest && (status < 200 || status === 204 || status === 304)) return this.skipBody();
    const open = length === undefined && !this.isRequest;
    this.#remaining = open ? Infinity : Number(length ?? 0);
    this.#state = open ? 'untilClose' : 'counted';
    if (chunked) this.#state = 'chunkSize';
  }

  /**
   * A chunk's size, the line break that follows a chunk, or a trailer.
   * @returns {Part | undefined}
   */
  #chunkLine() {
    const lineEnd = this.#unparsed.indexOf(10);
    if (lineEnd < 0) return undefined;
    const line = this.#take(lineEnd + 1)
      .toString('latin1')
      .trim();
    if (this.#state === 'trailers') {
      if (line === '') return this.#end();
      const colon = line.indexOf(':');
      if (colon < 1) return this.#fail('header');
      this.#trailers.push(line.slice(0, colon), line.slice(colon + 1).trim());
    } else if (line !== '') {
      if (!/^[\da-f]+(;|$)/i.test(line)) return this.#fail('chunk');
      this.#remaining = parseInt(line, 16);
      this.#state = this.#remaining === 0 ? 'trailers' : 'chunk';
    }
    return this.next();
  }

  /** @returns {Part} */
  #end() {
    this.#state = this.#keepAlive ? 'head' : 'closed';
    return { kind: 'end', trailers: this.#trailers.splice(0) };
  }

  /** @type {(fault: string) => Part} */
  #fail(fault) {
    const [code, reason] = FAULTS[fault];
    this.#state = 'failed';
    const error = new Error(fault === 'cut' ? 'Parse Error' : `Parse Error: ${reason}`);
    return { kind: 'error', error: Object.assign(error, { code: `HPE_${code}`, reason }) };
  }
}

module.exports = { MAX_HEADER_BYTES, MessageParser };
