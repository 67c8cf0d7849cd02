// Splits a connection's bytes into the heads, body parts and ends of HTTP/1 messages.
'use strict';

const { Buffer } = require('../builtins/buffer.js');
const { fieldValue, lists, pairUp } = require('./fields.js');
const { CHUNK_LINES, faultInHead, faultInLine, refuseLine } = require('./syntax.js');

const MAX_HEADER_BYTES = 16384;

/** @typedef {MessageHead & { keepAlive: boolean, upgrade: boolean }} Head */
/**
 * @typedef {{ kind: 'head', head: Head } | { kind: 'body', bytes: any } | { kind: 'end', trailers: string[] }
 *   | { kind: 'error', error: Error & { code: string } }} Part
 */

/** @typedef {import('./syntax.js').Fault} Fault */
/**
 * @typedef {'head' | 'counted' | 'untilClose' | 'chunkSize' | 'chunk' | 'chunkEnd' | 'trailers' | 'closed'
 *   | 'failed'} State
 */

class MessageParser {
  /** @type {State} */
  #state = 'head';
  #unparsed = Buffer.alloc(0);
  /** The bytes that came last. */
  #packet = this.#unparsed;
  /** @type {Fault | undefined} */
  #fault;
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
    this.#packet = Buffer.from(bytes);
    this.#unparsed = this.hasInput ? Buffer.concat([this.#unparsed, bytes]) : this.#packet;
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
    if (!this.midMessage) return undefined;
    this.#state = 'failed';
    const details = { bytesParsed: 0, code: 'HPE_INVALID_EOF_STATE', reason: 'Invalid EOF state' };
    return { kind: 'error', error: Object.assign(new Error('Parse Error'), details) };
  }

  /**
   * The next part, or undefined if it needs more bytes.
   * @returns {Part | undefined}
   */
  next() {
    const state = this.#state;
    if (state === 'counted' && this.#remaining === 0) return this.#end();
    if (!this.hasInput) return undefined;
    if (state === 'failed') return this.#fault && this.#fail({ ...this.#fault, at: 0 });
    if (state === 'head') return this.#head();
    if (state === 'closed') return this.#afterClose();
    if (state in CHUNK_LINES) return this.#chunkLine();
    const bytes = this.#take(Math.min(this.#unparsed.length, this.#remaining));
    this.#remaining -= bytes.length;
    if (state === 'chunk' && this.#remaining === 0) this.#state = 'chunkEnd';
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
    const headEnd = this.#unparsed.indexOf('\r\n\r\n', 4);
    const text = this.#unparsed.toString('latin1', 0, headEnd < 0 ? undefined : headEnd + 4);
    const fault = faultInHead(text, this.isRequest, this.maxHeaderBytes);
    if (fault) return this.#fail(fault);
    if (/^[\r\n]*$/.test(text)) return void this.#take(text.length);
    const head = binding('network').parseHead(this.#unparsed, this.isRequest);
    if (typeof head === 'string') return refuseLine(text);
    if (!head) return undefined;
    this.#take(head.length);
    const fields = pairUp(head.fields);
    const coding = fieldValue(fields, 'transfer-encoding');
    const chunked = /(^|,)\s*chunked$/i.test(coding ?? '');
    if (this.isRequest && coding && (!chunked || /chunked\s*,/i.test(coding)))
      refuseLine(`Transfer-Encoding: ${coding}`);
    this.#expectBody(head.status, chunked, fieldValue(fields, 'content-length'));
    const connection = fieldValue(fields, 'connection');
    const persists = head.minor > 0 ? !lists(connection, 'close') : lists(connection, 'keep-alive');
    this.#keepAlive = persists && this.#state !== 'untilClose';
    const asksUpgrade = lists(connection, 'upgrade') && fieldValue(fields, 'upgrade') !== undefined;
    const upgrade = head.method === 'CONNECT' || (asksUpgrade && (this.isRequest || head.status === 101));
    return { kind: 'head', head: { ...head, keepAlive: this.#keepAlive, upgrade } };
  }

  /** @returns {Part | undefined} */
  #afterClose() {
    const at = this.#unparsed.toString('latin1').search(/[^\r\n]/) + 1;
    if (at === 0 || !rules.httpParserIsStrict) return void this.takeRest();
    return this.#fail({ code: 'CLOSED_CONNECTION', reason: 'Data after `Connection: close`', at });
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
    const line = this.#unparsed.toString('latin1', 0, this.#unparsed.indexOf(10) + 1 || undefined);
    const fault = faultInLine(line, CHUNK_LINES[this.#state]);
    if (fault) return this.#fail(fault);
    if (!line.endsWith('\n')) return undefined;
    this.#take(line.length);
    if (this.#state === 'trailers') {
      const colon = line.indexOf(':');
      if (colon < 0) return this.#end();
      this.#trailers.push(line.slice(0, colon), line.slice(colon + 1).trim());
    } else if (this.#state === 'chunkEnd') this.#state = 'chunkSize';
    else {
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

  /**
   * Every later packet gets the same error.
   * @type {(fault: Fault) => Part}
   */
  #fail(fault) {
    const { code, reason, at } = (this.#fault = fault);
    this.#state = 'failed';
    const rawPacket = this.#packet;
    const bytesParsed = Math.min(Math.max(at + rawPacket.length - this.takeRest().length, 0), rawPacket.length);
    const details = { bytesParsed, code: `HPE_${code}`, reason, rawPacket };
    return { kind: 'error', error: Object.assign(new Error(`Parse Error: ${reason}`), details) };
  }
}

module.exports = { MAX_HEADER_BYTES, MessageParser };
