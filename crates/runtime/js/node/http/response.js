// `http.ServerResponse`.
'use strict';

const { EPOCH } = require('../../language/date.js');
const { codedError } = require('../../web/errors.js');
const loop = require('../loop.js');
const { callable } = require('../net/shared.js');
const { refuseCalls } = require('../../language/unmodelled.js');
const { checkCharacters, fieldValue, lists, readFields, writeFields } = require('./fields.js');
const {
  fieldsOf,
  FIX_HEAD,
  outboxOf,
  OutgoingMessage,
  assignSocket,
  checkHeadOpen,
  emitClose,
} = require('./outgoing.js');
const { STATUS_CODES } = require('./vocabulary.js');

/** @param {number} time */
const utcText = (time) => new Date(time).toUTCString();

class ServerResponse extends OutgoingMessage {
  sendDate = true;
  statusCode = 200;
  /** @type {string | undefined} */
  statusMessage;
  #owesContinue = false;
  #close = () => emitClose(this);

  /** @param {any} request */
  constructor(request) {
    super();
    this.req = request;
    outboxOf(this).hasBody = request.method !== 'HEAD';
    this.#owesContinue = lists(request.headers?.expect, '100-continue');
    if (request.httpVersionMinor === 0) {
      outboxOf(this).mayChunk = lists(request.headers.te, 'chunked');
      this.shouldKeepAlive = false;
    }
  }

  /** @type {(status: any, reason?: any, headers?: any) => this} */
  writeHead(status, reason, headers) {
    checkHeadOpen(this, rules.writeHeadVerb);
    loop.firstUse('response.writeHead', 700);
    const code = status | 0;
    if (code < 100 || code > 999) {
      const message = require('../../web/inspect.js').format('Invalid status code: %s', status);
      throw codedError(RangeError, 'ERR_HTTP_INVALID_STATUS_CODE', message);
    }
    if (typeof reason === 'string') this.statusMessage = reason;
    else {
      this.statusMessage ||= STATUS_CODES[code] ?? 'unknown';
      headers ??= reason;
    }
    this.statusCode = code;
    checkCharacters(this.statusMessage, 'statusMessage');
    const fields = this.#mergeFields(readFields(headers));
    const outbox = outboxOf(this);
    if (this.sendDate && !outbox.removed.has('date') && fieldValue(fields, 'date') === undefined) {
      fields.push(['Date', utcText(EPOCH + binding('network').wholeSeconds() * 1000)]);
    }
    if (code < 200 || code === 204 || code === 304) outbox.hasBody = false;
    // A client might wait for the last chunk of a body that these cannot have.
    const misleads = (code === 204 || code === 304) && lists(fieldValue(fields, 'transfer-encoding'), 'chunked');
    const connection = { keepAlive: this.shouldKeepAlive && !this.#owesContinue && !misleads, isClient: false };
    this.shouldKeepAlive = outbox.fixHead(`HTTP/1.1 ${code} ${this.statusMessage}`, fields, connection);
    return this;
  }

  /**
   * Headers given to `writeHead` can be read back only if some were set before.
   * @param {import('./fields.js').Field[]} given
   */
  #mergeFields(given) {
    if (fieldsOf(this).size === 0) return [...given];
    const seen = new Set();
    for (const [name, value] of given) {
      if (seen.has(name)) this.appendHeader(name, value);
      else this.setHeader(name, value);
      seen.add(name);
    }
    return [...fieldsOf(this).values()];
  }

  [FIX_HEAD]() {
    this.writeHead(this.statusCode);
  }

  /** @param {any} socket */
  assignSocket(socket) {
    if (this.socket === socket) {
      throw codedError(Error, 'ERR_HTTP_SOCKET_ASSIGNED', 'ServerResponse has an already assigned socket');
    }
    assignSocket(this, socket.on('close', this.#close));
  }

  detachSocket() {
    this.socket?.removeListener('close', this.#close);
    this.socket = outboxOf(this).socket = null;
  }

  /** @param {() => void} [callback] */
  writeContinue(callback) {
    this.#owesContinue = false;
    this.#inform(100, [], callback);
  }

  /** @param {() => void} [callback] */
  writeProcessing(callback) {
    this.#inform(102, [], callback);
  }

  /** @type {(hints: Record<string, any>, callback?: () => void) => void} */
  writeEarlyHints({ link, ...others }, callback) {
    if (link?.length > 0) this.#inform(103, readFields({ Link: [link].flat().join(', '), ...others }), callback);
  }

  /** @type {(status: number, fields: import('./fields.js').Field[], callback?: () => void) => void} */
  #inform(status, fields, callback) {
    outboxOf(this).sendRaw(
      `HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\n${writeFields(fields)}\r\n`,
      'latin1',
      callback,
    );
  }
}

refuseCalls(ServerResponse.prototype, 'response', ['writeHeader', 'writeInformation']);

module.exports = { ServerResponse: callable(ServerResponse, OutgoingMessage) };
