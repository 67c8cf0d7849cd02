// `fetch`: one request, its redirects and its abort signal.
'use strict';

const { Buffer } = require('../builtins/buffer.js');
const { fieldValue } = require('../http/fields.js');
const loop = require('../loop.js');
const { awaitLookup } = require('../net/lookup.js');
const remote = require('../remote.js');
const { refuse } = require('../../language/unmodelled.js');
const { cursors } = require('../../web/fetch/body.js');
const { Content } = require('../../web/fetch/content.js');
const { Headers, fieldsOf, receivedHeaders } = require('../../web/fetch/headers.js');
const { BODILESS_STATUSES, REDIRECT_STATUSES, Request, Response, stateOf } = require('../../web/fetch/messages.js');
const { INTERNAL, afterHops, parseUrl } = require('../../web/fetch/shared.js');

/** @typedef {{ method: string, url: any, headers: [string, string][], body?: Uint8Array }} Outgoing */
/** @typedef {{ write(bytes: Uint8Array): unknown, end(): unknown }} Sink */
/** @typedef {{ status: number, statusText: string, headers: [string, string][], encoded?: boolean }} Incoming */
/**
 * @typedef {object} Receiver
 * @property {(head: Incoming) => void} head
 * @property {(bytes: Uint8Array) => void} data
 * @property {() => void} end
 * @property {(error: Error) => void} fail
 */

const MAX_REDIRECTS = 20;
const FETCH_MICROS = 500;
/** Microtasks from the call to the request leaving. One with a body is overtaken by one without. */
const DISPATCH_HOPS = 2;
const DISPATCH_WITH_BODY_HOPS = 5;
/** The ports of other protocols, to which the Fetch standard forbids requests. */
const BAD_PORTS =
  '1 7 9 11 13 15 17 19 20 21 22 23 25 37 42 43 53 69 77 79 87 95 101 102 103 104 109 110 111 113 115 117 119 123 ' +
  '135 137 139 143 161 179 389 427 465 512 513 514 515 526 530 531 532 540 548 554 556 563 587 601 636 989 990 ' +
  '993 995 1719 1720 1723 2049 3659 4045 5060 5061 6000 6566 6665 6666 6667 6668 6669 6697 10080';

/** Origins that have answered, and so have a connection to reuse. @type {Set<string>} */
const connected = new Set();

/**
 * A new connection first needs a pool thread, to look the name up.
 * @type {(request: Outgoing, receiver: Receiver) => () => void}
 */
function sendOutside(request, receiver) {
  if (connected.has(request.url.origin)) return exchange(request, receiver);
  let withdrawn = false;
  let withdraw = () => {};
  awaitLookup('fetch', remote.targetOf(request.url).address, () => {
    if (!withdrawn) withdraw = exchange(request, receiver);
  });
  return () => {
    withdrawn = true;
    withdraw();
  };
}

/** @type {(request: Outgoing, receiver: Receiver) => () => void} */
function exchange(request, receiver) {
  const url = request.url.href;
  return remote.send({ api: 'fetch' }, { ...request, url }, (failure, response) => {
    if (failure) return receiver.fail(remote.socketError(failure, url));
    connected.add(request.url.origin);
    receiver.head(response);
    receiver.data(response.body);
    receiver.end();
  });
}

/**
 * Where the bytes of a body go: into `content`, through the thread pool if they are compressed.
 * @type {(content: InstanceType<typeof Content>, head: Incoming) => Sink}
 */
function sinkFor(content, { headers, encoded }) {
  const coding = encoded ? fieldValue(headers, 'content-encoding')?.toLowerCase() : undefined;
  if (!coding || !/gzip|deflate|br|zstd/.test(coding))
    return { write: (bytes) => content.push(bytes), end: () => content.end() };
  if (!/^(gzip|x-gzip|deflate)$/.test(coding)) refuse(`a response with the content encoding ${coding}`);
  const decoder = require('../builtins/zlib.js').createUnzip();
  decoder.on('data', (/** @type {Uint8Array} */ bytes) => content.push(bytes)).on('end', () => content.end());
  return decoder.on('error', (/** @type {Error} */ cause) => content.fail(new TypeError('terminated', { cause })));
}

class Fetching {
  #redirects = 0;
  #withdraw = () => {};
  /** @type {InstanceType<typeof Content> | undefined} */
  #content;

  /**
   * @param {Record<string, any>} settings
   * @param {(response: InstanceType<typeof Response>) => void} resolve
   * @param {(reason: unknown) => void} reject
   */
  constructor({ signal, redirect }, resolve, reject) {
    this.signal = signal;
    this.redirect = redirect;
    this.resolve = resolve;
    this.reject = reject;
    if (signal?.aborted) this.#abort();
    else signal?.addEventListener('abort', () => this.#abort(), { once: true });
  }

  #abort() {
    const { reason } = this.signal;
    this.reject(reason);
    const { DOMException } = require('../../web/dom-exception.js');
    const plain = () => new DOMException('The operation was aborted.', 'AbortError');
    this.#content?.fail(rules.abortedBodyHasReason ? reason : plain());
    this.#withdraw();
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
    if (BAD_PORTS.split(' ').includes(url.port)) return this.#fail(new Error('bad port'));
    url.hash = '';
    loop.spend(FETCH_MICROS);
    const { address, port } = remote.targetOf(url);
    const transport = remote.isOutside(address, port) ? sendOutside : require('./local.js').send;
    this.#withdraw = transport(request, this.#receiverFor(request));
  }

  /** @type {(request: Outgoing) => Receiver} */
  #receiverFor(request) {
    /** @type {Sink | undefined} */
    let sink;
    let passedOn = false;
    return {
      head: (head) => {
        const location = fieldValue(head.headers, 'location');
        passedOn = REDIRECT_STATUSES.includes(head.status) && location !== undefined && this.redirect !== 'manual';
        if (passedOn) afterHops(DISPATCH_HOPS, () => this.#follow(request, head.status, String(location)));
        else sink = this.#respond(request, head);
      },
      data: (bytes) => sink?.write(bytes),
      end: () => sink?.end(),
      fail: (error) => passedOn || this.#fail(error),
    };
  }

  /** @type {(request: Outgoing, status: number, location: string) => void} */
  #follow(request, status, location) {
    if (this.redirect === 'error') return this.#fail(new Error('unexpected redirect'));
    if (++this.#redirects > MAX_REDIRECTS) return this.#fail(new Error('redirect count exceeded'));
    let next;
    try {
      next = { ...request, url: parseUrl(location, request.url.href) };
    } catch (error) {
      return this.#fail(/** @type {any} */ (error).cause);
    }
    /** @param {RegExp} names */
    const drop = (names) => (next.headers = next.headers.filter(([name]) => !names.test(name)));
    if (status === 303 ? request.method !== 'HEAD' : status < 303 && request.method === 'POST') {
      Object.assign(next, { method: 'GET', body: undefined });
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
    const known = { status, statusText, headers, type: 'basic', url: url.href, redirected: this.#redirects > 0 };
    this.#content = content;
    this.resolve(new Response(content, { [INTERNAL]: known }));
    if (!content) return undefined;
    content.cancel = () => this.#withdraw();
    return sinkFor(content, head);
  }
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
      const content = cursors.get(request)?.content;
      if (content?.networked) refuse('a stream as the body of a request');
      const body = content && Buffer.concat(content.chunks);
      const outgoing = { method: state.method, url: parseUrl(state.url), headers: fieldsOf(state.headers), body };
      const fetching = new Fetching(
        state,
        (response) => afterHops(rules.fetchSettleHops, () => resolve(response)),
        fail,
      );
      afterHops(body ? DISPATCH_WITH_BODY_HOPS : DISPATCH_HOPS, () => fetching.send(outgoing));
    } catch (error) {
      fail(error);
    }
  });
}

module.exports = { Headers, Request, Response, fetch };
