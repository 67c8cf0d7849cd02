// The far end of an HTTP client's socket to an outside host: it turns each request into a real one.
'use strict';

const { Buffer } = require('../builtins/buffer.js');
const remote = require('../remote.js');
const { URL } = require('../../web/url/url.js');
const { refuse } = require('../../language/unmodelled.js');
const { fieldValue, pairUp, writeFields } = require('./fields.js');
const { MessageParser } = require('./parser.js');
const { STATUS_CODES } = require('./vocabulary.js');

/**
 * The recorded headers, less any that no longer describe the body, which the host may have decoded.
 * @type {(response: RealResponse, chunked: boolean) => [string, string][]}
 */
function fieldsForBody({ headers, body, encoded }, chunked) {
  const [framingName, framingValue] = chunked ? ['transfer-encoding', 'chunked'] : ['content-length', `${body.length}`];
  const fields = headers.filter(([name, value]) => {
    const key = name.toLowerCase();
    if (key === 'content-encoding') return encoded;
    if (key === 'content-length' || key === 'transfer-encoding') return key === framingName && value === framingValue;
    return true;
  });
  if (fieldValue(fields, framingName) === undefined) fields.push([framingName, framingValue]);
  return fields;
}

/**
 * A recorded response as bytes on the wire.
 * @type {(response: RealResponse, method: string) => Uint8Array}
 */
function toWire(response, method) {
  const { status, statusText, headers, body } = response;
  const hasBody = method !== 'HEAD' && status !== 204 && status !== 304;
  const chunked = hasBody && fieldValue(headers, 'transfer-encoding') !== undefined;
  const fields = hasBody ? fieldsForBody(response, chunked) : headers;
  const head = `HTTP/1.1 ${status} ${statusText || (STATUS_CODES[status] ?? '')}\r\n${writeFields(fields)}\r\n`;
  const [before, after] = body.length > 0 ? [`${body.length.toString(16)}\r\n`, '\r\n0\r\n\r\n'] : ['', '0\r\n\r\n'];
  return Buffer.concat([
    Buffer.from(chunked ? head + before : head, 'latin1'),
    body,
    Buffer.from(chunked ? after : ''),
  ]);
}

class Gateway {
  unread = 0;
  #parser = new MessageParser(true);
  /** @type {import('./parser.js').Head | undefined} */
  #head;
  /** @type {Uint8Array[]} */
  #body = [];
  /** @type {(() => void) | undefined} */
  #withdraw;

  /**
   * @param {import('../net/endpoint.js').End} client
   * @param {string} origin
   */
  constructor(client, origin) {
    this.client = client;
    this.origin = origin;
  }

  /** @param {Uint8Array} bytes */
  receive(bytes) {
    this.#parser.feed(bytes);
    for (let part = this.#parser.next(); part; part = this.#parser.next()) {
      if (part.kind === 'error') refuse(`a malformed request to ${this.origin}`);
      else if (part.kind === 'head') this.#begin(part.head);
      else if (part.kind === 'body') this.#body.push(part.bytes);
      else if (this.#head) this.#send(this.#head);
    }
  }

  /** @param {import('./parser.js').Head} head */
  #begin(head) {
    if (head.upgrade || !head.url.startsWith('/')) refuse(`an upgrade, tunnel or proxy request to ${this.origin}`);
    if (fieldValue(pairUp(head.fields), 'expect')) this.client.receive(Buffer.from('HTTP/1.1 100 Continue\r\n\r\n'));
    this.#head = head;
  }

  /** @param {import('./parser.js').Head} head */
  #send({ method, url: path, fields }) {
    const { client } = this;
    const url = String(new URL(this.origin + path));
    const body = Buffer.concat(this.#body.splice(0));
    const request = { method, url, headers: pairUp(fields), body, followsRedirects: false };
    this.#withdraw = remote.send({ api: client.api }, request, (failure, response) => {
      if (failure) client.reader?.error(remote.socketError(failure, url));
      else client.receiveNow(toWire(response, method));
    });
  }

  receiveEnd() {
    this.#withdraw?.();
    this.client.receiveEnd();
  }

  receiveReset() {
    this.#withdraw?.();
  }
}

/** @type {(client: import('../net/endpoint.js').End, origin: string) => void} */
function attach(client, origin) {
  try {
    new URL(origin);
  } catch {
    refuse(`a request to ${origin}, which is not a valid address`);
  }
  client.peer = new Gateway(client, origin);
}

module.exports = { attach };
