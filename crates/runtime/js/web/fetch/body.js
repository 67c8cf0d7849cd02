// The body of a `Request` or a `Response`.
'use strict';

const { refuse, refuseCalls } = require('../../language/unmodelled.js');
const { BodyStream, Content, Cursor, cursorOf } = require('./content.js');
const { afterHops } = require('./shared.js');

const { decodeUtf8, encodeUtf8 } = binding('values');

/** The responses whose request has been aborted. @type {WeakSet<object>} */
const aborted = new WeakSet();
/** The reading of each message that has a body. @type {WeakMap<object, InstanceType<typeof Cursor>>} */
const cursors = new WeakMap();

/**
 * The bytes of a body as the user gave it, and the content type that goes with them.
 * @type {(given: any) => [Uint8Array, string | undefined]}
 */
function encode(given) {
  if (ArrayBuffer.isView(given)) return [new Uint8Array(given.buffer, given.byteOffset, given.byteLength), undefined];
  if (given instanceof ArrayBuffer) return [new Uint8Array(given), undefined];
  if (typeof given.arrayBuffer === 'function') refuse('a Blob as the body of a Request or a Response');
  const isForm = given[Symbol.toStringTag] === 'URLSearchParams';
  return [encodeUtf8(String(given)), `${isForm ? 'application/x-www-form-urlencoded' : 'text/plain'};charset=UTF-8`];
}

/** @param {any} body */
const isStreamed = (body) => typeof body?.[Symbol.asyncIterator] === 'function';

/** @type {(message: { headers: import('./headers.js').HeaderList }, given: unknown) => void} */
function setBody(message, given) {
  if (given === null || given === undefined) return;
  if (given instanceof BodyStream) return void cursors.set(message, cursorOf(given));
  if (isStreamed(given))
    return void cursors.set(message, /** @type {any} */ (new (require('./streamed.js').StreamCursor)(given)));
  const [bytes, type] = given instanceof Content ? [] : encode(given);
  cursors.set(message, new Cursor(given instanceof Content ? given : new Content(bytes)));
  if (type && !message.headers.has('content-type')) message.headers.set('content-type', type);
}

/** @param {object} message */
function isUnusable(message) {
  const cursor = cursors.get(message);
  return Boolean(cursor?.disturbed || cursor?.locked);
}

const plainAbortError = () =>
  new (require('../dom-exception.js').DOMException)('The operation was aborted.', 'AbortError');

/** @type {(response: object, reason: unknown) => void} */
function noteAbort(response, reason) {
  aborted.add(response);
  const cursor = cursors.get(response);
  if (!cursor) return;
  if (rules.abortCancelsUnlockedBody && !cursor.locked && !cursor.shared) cursor.abandon();
  else cursor.content.fail(rules.abortedBodyHasReason ? reason : plainAbortError());
}

/** @type {(response: object, clone: object) => void} */
function copyAbort(response, clone) {
  if (aborted.has(response)) aborted.add(clone);
}

/**
 * The content for a clone of `message` to read.
 * @type {(message: object, complaint: string) => InstanceType<typeof Content> | undefined}
 */
function shareBody(message, complaint) {
  if (isUnusable(message)) throw new TypeError(complaint);
  const cursor = cursors.get(message);
  if (cursor && !cursor.content) return /** @type {any} */ (cursor).share();
  if (cursor) cursor.shared = true;
  return cursor?.content;
}

/**
 * @template T
 * @param {object} message
 * @param {(chunks: Uint8Array[]) => T} convert
 * @returns {Promise<T>}
 */
function consume(message, convert) {
  const reason = rules.explainsUnusableBody ? ': Body has already been read' : '';
  const failsAsAborted = rules.lateBodyReadIsPlainAbort && aborted.has(message);
  // A body that the abort itself cancelled is unusable too, but the abort is what Node reports.
  if (failsAsAborted && (rules.abortCancelsUnlockedBody || !isUnusable(message)))
    return Promise.reject(plainAbortError());
  if (isUnusable(message)) return Promise.reject(new TypeError(`Body is unusable${reason}`));
  const cursor = cursors.get(message);
  if (cursor) return cursor.readAll(convert);
  return new Promise((resolve, reject) => {
    afterHops(rules.emptyBodyReadHops, () => {
      try {
        resolve(convert([]));
      } catch (error) {
        reject(error);
      }
    });
  });
}

/** @param {Uint8Array[]} chunks */
function toBytes(chunks) {
  const bytes = new Uint8Array(chunks.reduce((length, chunk) => length + chunk.length, 0));
  let filled = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, filled);
    filled += chunk.length;
  }
  return bytes;
}

/** @param {Uint8Array[]} chunks */
const toText = (chunks) => decodeUtf8(toBytes(chunks)).replace(/^\ufeff/, '');

/** Gives a class of messages the members that read a body. @param {{ prototype: object, name: string }} Class */
function addBodyMembers(Class) {
  const members = {
    get body() {
      return cursors.get(this)?.stream ?? null;
    },
    get bodyUsed() {
      return cursors.get(this)?.disturbed ?? false;
    },
    arrayBuffer() {
      return consume(this, (chunks) => toBytes(chunks).buffer);
    },
    blob() {
      const type = /** @type {any} */ (this).headers.get('content-type')?.replace(/; /g, ';');
      return consume(this, (chunks) => new (require('../blob.js').Blob)(chunks, { type }));
    },
    bytes() {
      return consume(this, toBytes);
    },
    text() {
      return consume(this, toText);
    },
    json() {
      return consume(this, (chunks) => JSON.parse(toText(chunks)));
    },
  };
  Object.defineProperties(Class.prototype, Object.getOwnPropertyDescriptors(members));
  refuseCalls(Class.prototype, `${Class.name}.prototype`, ['formData']);
}

module.exports = { addBodyMembers, copyAbort, cursors, isStreamed, isUnusable, noteAbort, setBody, shareBody };
