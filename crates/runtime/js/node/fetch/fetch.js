// `fetch`: one request, its redirects and its abort signal.
'use strict';

const { Buffer } = require('../builtins/buffer.js');
const { fieldValue } = require('../http/fields.js');
const loop = require('../loop.js');
const remote = require('../remote.js');
const { refuse } = require('../../language/unmodelled.js');
const { cursors, noteAbort } = require('../../web/fetch/body.js');
const { Content } = require('../../web/fetch/content.js');
const { Headers, fieldsOf, receivedHeaders } = require('../../web/fetch/headers.js');
const { BODILESS_STATUSES, REDIRECT_STATUSES, Request, Response, stateOf } = require('../../web/fetch/messages.js');
const { INTERNAL, afterHops, parseUrl } = require('../../web/fetch/shared.js');

/**
 * @typedef {object} Outgoing
 * @property {string} method
 * @property {any} url
 * @property {[string, string][]} headers
 * @property {Uint8Array} [body]
 * @property {{ forEach(take: (chunk: any) => unknown): Promise<void> }} [upload] A body that is sent as it comes.
 * @property {'follow' | 'manual' | 'error'} redirect
 */
/** @typedef {Omit<RealResponse, 'body'>} Incoming */
/** @typedef {{ write(bytes: Uint8Array): boolean, end(): unknown }} Sink `write` gives false when it is full. */
/**
 * @typedef {object} Receiver
 * @property {(head: Incoming) => void} head
 * @property {(bytes: Uint8Array) => boolean} data False asks for no more until the transfer is resumed.
 * @property {() => void} end
 * @property {(error: Error) => void} fail
 */
/**
 * @typedef {object} Transfer A request under way.
 * @property {() => void} withdraw For an abort.
 * @property {() => void} cancel For a body that the program no longer wants.
 * @property {() => void} resume
 */

const MAX_REDIRECTS = 20;
const FETCH_MICROS = 500;
/** Microtasks from the call to the request leaving. One with a body is overtaken by one without. */
const DISPATCH_HOPS = 2;
const DISPATCH_WITH_BODY_HOPS = 5;
/** The ports of other protocols, to which the Fetch standard forbids requests. */
const BAD_PORTS = [
  1, 7, 9, 11, 13, 15, 17, 19, 20, 21, 22, 23, 25, 37, 42, 43, 53, 69, 77, 79, 87, 95, 101, 102, 103, 104, 109, 110,
  111, 113, 115, 117, 119, 123, 135, 137, 139, 143, 161, 179, 389, 427, 465, 512, 513, 514, 515, 526, 530, 531, 532,
  540, 548, 554, 556, 563, 587, 601, 636, 989, 990, 993, 995, 1719, 1720, 1723, 2049, 3659, 4045, 5060, 5061, 6000,
  6566, 6665, 6666, 6667, 6668, 6669, 6697, 10080,
];
/** About how many compressed bytes Node takes in for a body that nobody reads: one read, and two streams' buffers. */
const UNREAD_COMPRESSED_BYTES = 64 * 1024 + 2 * rules.defaultHighWaterMark;

/**
 * Where the bytes of a body go: into `content`, through the thread pool if they are compressed.
 * @type {(content: InstanceType<typeof Content>, head: Incoming) => Sink}
 */
function sinkFor(content, { headers, encoded }) {
  const coding = encoded ? fieldValue(headers, 'content-encoding')?.toLowerCase() : undefined;
  if (!coding || !/gzip|deflate|br|zstd/.test(coding)) {
    return {
      write(bytes) {
        content.push(bytes);
        return !content.isFull;
      },
      end: () => content.end(),
    };
  }
  if (!/^(gzip|x-gzip|deflate)$/.test(coding)) refuse(`a response with the content encoding ${coding}`);
  const decoder = require('../builtins/zlib.js').createUnzip();
  decoder.on('data', (/** @type {Uint8Array} */ bytes) => content.push(bytes)).on('end', () => content.end());
  decoder.on('error', (/** @type {Error} */ cause) => content.fail(new TypeError('terminated', { cause })));
  let received = 0;
  return {
    write(bytes) {
      decoder.write(bytes);
      received += bytes.length;
      return content.isWanted || received < UNREAD_COMPRESSED_BYTES;
    },
    end: () => decoder.end(),
  };
}

class Fetching {
  #redirects = 0;
  /** @type {Transfer | undefined} */
  #transfer;
  /** @type {InstanceType<typeof Response> | undefined} */
  #response;
  /** @type {InstanceType<typeof Content> | undefined} */
  #content;

  /**
   * @param {InstanceType<typeof import('../../web/abort.js').AbortSignal> | undefined} signal
   * @param {(response: InstanceType<typeof Response>) => void} resolve
   * @param {(reason: unknown) => void} reject
   */
  constructor(signal, resolve, reject) {
    this.signal = signal;
    this.resolve = resolve;
    this.reject = reject;
    if (signal?.aborted) this.#abort();
    else signal?.addEventListener('abort', () => this.#abort(), { once: true });
  }

  #abort() {
    const reason = this.signal?.reason;
    this.reject(reason);
    if (this.#response) noteAbort(this.#response, reason);
    this.#transfer?.withdraw();
  }

  /** @param {Error} cause */
  #fail(cause) {
    if (this.#content) this.#content.fail(new TypeError('terminated', { cause }));
    else this.reject(new TypeError('fetch failed', { cause }));
  }

  /** @param {Outgoing} request */
  send(request) {
    const { url } = request;
    if (this.signal?.aborted) return;
    if (url.protocol === 'data:' || url.protocol === 'blob:') refuse(`fetch of a ${url.protocol} URL`);
    if (url.protocol === 'file:') return this.#fail(new Error('not implemented... yet...'));
    if (url.protocol !== 'http:' && url.protocol !== 'https:') return this.#fail(new Error('unknown scheme'));
    if (BAD_PORTS.includes(Number(url.port))) return this.#fail(new Error('bad port'));
    url.hash = '';
    loop.spend(FETCH_MICROS);
    const { address, port } = remote.targetOf(url);
    const transport = remote.isOutside(address, port, true) ? require('./outside.js') : require('./local.js');
    this.#transfer = transport.send(request, this.#receiverFor(request));
  }

  /** @type {(request: Outgoing) => Receiver} */
  #receiverFor(request) {
    /** @type {Sink | undefined} */
    let sink;
    let passedOn = false;
    return {
      head: (head) => {
        const location = fieldValue(head.headers, 'location');
        const follows = request.redirect === 'follow' && location !== undefined;
        passedOn = REDIRECT_STATUSES.includes(head.status) && (follows || request.redirect === 'error');
        if (passedOn) afterHops(DISPATCH_HOPS, () => this.#follow(request, head.status, String(location)));
        else sink = this.#respond(request, head);
      },
      data: (bytes) => sink?.write(bytes) ?? true,
      end: () => sink?.end(),
      fail: (error) => passedOn || this.#fail(error),
    };
  }

  /** @type {(request: Outgoing, status: number, location: string) => void} */
  #follow(request, status, location) {
    if (request.redirect === 'error') return this.#fail(new Error('unexpected redirect'));
    if (++this.#redirects > MAX_REDIRECTS) return this.#fail(new Error('redirect count exceeded'));
    if (request.upload && status !== 303) return this.#fail(new Error());
    let next;
    try {
      next = { ...request, url: parseUrl(location, request.url.href) };
    } catch (error) {
      return this.#fail(/** @type {any} */ (error).cause);
    }
    /** @param {RegExp} names */
    const drop = (names) => (next.headers = next.headers.filter(([name]) => !names.test(name)));
    if (status === 303 ? request.method !== 'HEAD' : status < 303 && request.method === 'POST') {
      Object.assign(next, { method: 'GET', body: undefined, upload: undefined });
      drop(/^content-(encoding|language|location|type|length)$/i);
    }
    if (next.url.origin !== request.url.origin) drop(/^(authorization|proxy-authorization|cookie)$/i);
    this.send(next);
  }

  /** @type {(request: Outgoing, head: Incoming) => Sink | undefined} */
  #respond({ method, url }, head) {
    const { status, statusText } = head;
    const content = method === 'HEAD' || BODILESS_STATUSES.includes(status) ? undefined : new Content();
    const headers = receivedHeaders(head.headers);
    const redirected = this.#redirects > 0 || head.redirectedTo !== undefined;
    const known = { status, statusText, headers, type: 'basic', url: head.redirectedTo ?? url.href, redirected };
    this.#content = content;
    this.#response = new Response(content, { [INTERNAL]: known });
    this.resolve(this.#response);
    if (!content) return undefined;
    content.source = this.#transfer;
    return sinkFor(content, head);
  }
}

/** @type {(cursor: any) => Outgoing['upload']} */
function uploadOf(cursor) {
  return cursor.content ? new (require('../../web/fetch/streamed.js').StreamCursor)(cursor.stream) : cursor;
}

/** @type {(input: unknown, init?: Record<string, any>) => Promise<InstanceType<typeof Response>>} */
function fetch(input, init = undefined) {
  loop.firstUse('fetch', 20_000);
  return new Promise((resolve, reject) => {
    /** @param {unknown} reason */
    const fail = (reason) => afterHops(rules.fetchSettleHops, () => reject(reason));
    try {
      const request = new Request(input, init);
      const state = stateOf(request);
      const cursor = cursors.get(request);
      const isWhole = cursor?.content?.networked === false;
      const body = isWhole ? Buffer.concat(cursor.content.chunks) : undefined;
      const upload = cursor && !isWhole ? uploadOf(cursor) : undefined;
      const { method, redirect, signal } = state;
      const outgoing = { method, url: parseUrl(state.url), headers: fieldsOf(state.headers), body, upload, redirect };
      const fetching = new Fetching(
        signal,
        (response) => afterHops(rules.fetchSettleHops, () => resolve(response)),
        fail,
      );
      afterHops(cursor ? DISPATCH_WITH_BODY_HOPS : DISPATCH_HOPS, () => fetching.send(outgoing));
    } catch (error) {
      fail(error);
    }
  });
}

module.exports = { Headers, Request, Response, fetch };
