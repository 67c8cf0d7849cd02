// `Request` and `Response`.
'use strict';

const { isToken } = require('../token.js');
const { refuse } = require('../../language/unmodelled.js');
const { addBodyMembers, copyAbort, cursors, isStreamed, isUnusable, setBody, shareBody } = require('./body.js');
const { Headers, receivedHeaders } = require('./headers.js');
const { INTERNAL, nameAndPrint, parseUrl, pick } = require('./shared.js');

const REDIRECT_STATUSES = [301, 302, 303, 307, 308];
const BODILESS_STATUSES = [101, 204, 205, 304];
/** The settings of a request that are kept as given, with their defaults. */
const SETTINGS = {
  destination: '',
  referrer: 'about:client',
  referrerPolicy: '',
  mode: 'cors',
  credentials: 'same-origin',
  cache: 'default',
  redirect: 'follow',
  integrity: '',
  keepalive: false,
  isReloadNavigation: false,
  isHistoryNavigation: false,
};

/** What each message's getters give. @type {WeakMap<object, Record<string, any>>} */
const states = new WeakMap();

/** @param {object} message */
const stateOf = (message) => /** @type {Record<string, any>} */ (states.get(message));

/** @type {(Class: Function, names: string[]) => void} */
function addGetters(Class, names) {
  for (const name of names) {
    /** @this {object} */
    const get = function () {
      return stateOf(this)[name];
    };
    Object.defineProperty(Class.prototype, name, { get, enumerable: true, configurable: true });
  }
}

/** @param {unknown} given */
function readMethod(given) {
  const method = String(given);
  if (!isToken(method)) throw new TypeError(`'${method}' is not a valid HTTP method.`);
  if (/^(connect|trace|track)$/i.test(method)) throw new TypeError(`'${method}' HTTP method is unsupported.`);
  return /^(delete|get|head|options|post|put)$/i.test(method) ? method.toUpperCase() : method;
}

/** @param {unknown} input */
function readUrl(input) {
  const url = parseUrl(input, binding('network').siteUrl);
  if (url.username || url.password) {
    throw new TypeError(`Request cannot be constructed from a URL that includes credentials: ${input}`);
  }
  return url.href;
}

class Request {
  /**
   * @param {unknown} input
   * @param {Record<string, any> | null} [given]
   */
  constructor(input, given) {
    const init = given ?? {};
    for (const name of ['dispatcher', 'integrity']) if (init[name]) refuse(`the ${name} option of fetch`);
    if (init.referrer && init.referrer !== 'about:client') refuse('the referrer option of fetch');
    const original = input instanceof Request ? input : undefined;
    /** @type {Record<string, any>} */
    const state = original ? { ...stateOf(original) } : { ...SETTINGS, method: 'GET', url: readUrl(input) };
    for (const name of [...Object.keys(SETTINGS), 'signal']) if (init[name] !== undefined) state[name] = init[name];
    if (state.signal && typeof state.signal.aborted !== 'boolean') refuse('a signal that is not an AbortSignal');
    if (init.method !== undefined) state.method = readMethod(init.method);
    state.headers = new Headers(init.headers ?? state.headers);
    states.set(this, state);
    const body = init.body ?? (original && takeBody(original));
    if (body !== undefined && (state.method === 'GET' || state.method === 'HEAD')) {
      throw new TypeError('Request with GET/HEAD method cannot have body.');
    }
    if (isStreamed(init.body) && !init.duplex)
      throw new TypeError('RequestInit: duplex option is required when sending a body.');
    setBody(this, body);
  }

  /** @returns {InstanceType<typeof Headers>} */
  get headers() {
    return stateOf(this).headers;
  }

  get duplex() {
    return 'half';
  }

  get signal() {
    return (stateOf(this).signal ??= new (require('../abort.js').AbortController)().signal);
  }

  clone() {
    return new Request(this, { body: shareBody(this, 'unusable'), duplex: 'half' });
  }
}

/** @param {Request} request */
function takeBody(request) {
  if (isUnusable(request)) {
    throw new TypeError('Cannot construct a Request with a Request object that has already been used.');
  }
  const cursor = cursors.get(request);
  if (cursor && !cursor.content) return /** @type {any} */ (cursor).handOver();
  if (cursor) cursor.disturbed = true;
  return cursor?.content;
}

class Response {
  /**
   * @param {unknown} [body]
   * @param {Record<string | symbol, any> | null} [init]
   */
  constructor(body = null, init = {}) {
    const { status = 200, statusText = '', headers, [INTERNAL]: known } = init ?? {};
    const code = Math.trunc(Number(status));
    if (!known && !(code >= 200 && code <= 599)) {
      throw new RangeError('init["status"] must be in the range of 200 to 599, inclusive.');
    }
    if (body !== null && BODILESS_STATUSES.includes(code)) {
      throw new TypeError(`Response constructor: Invalid response status code ${code}`);
    }
    const own = { status: code, statusText: String(statusText), headers: new Headers(headers) };
    states.set(this, { type: 'default', url: '', redirected: false, ...own, ...known });
    setBody(this, body);
  }

  static error() {
    return new Response(null, { [INTERNAL]: { type: 'error', status: 0, headers: receivedHeaders([]) } });
  }

  /** @type {(data: unknown, init?: Record<string, any>) => Response} */
  static json(data, init) {
    const text = JSON.stringify(data);
    if (text === undefined) throw new TypeError('Value is not JSON serializable');
    const headers = new Headers(init?.headers);
    if (!headers.has('content-type')) headers.set('content-type', 'application/json');
    return new Response(text, { ...init, headers });
  }

  /** @type {(url: unknown, status?: number) => Response} */
  static redirect(url, status = 302) {
    const { href } = parseUrl(url);
    if (!REDIRECT_STATUSES.includes(status)) throw new RangeError(`Invalid status code ${status}`);
    return new Response(null, { [INTERNAL]: { status, headers: receivedHeaders([['location', href]]) } });
  }

  /** @returns {InstanceType<typeof Headers>} */
  get headers() {
    return stateOf(this).headers;
  }

  get ok() {
    return Math.floor(stateOf(this).status / 100) === 2;
  }

  clone() {
    const body = shareBody(this, 'Response.clone: Body has already been consumed.');
    const state = stateOf(this);
    const headers = state.type === 'default' ? new Headers(state.headers) : state.headers;
    const copy = new Response(body, { [INTERNAL]: { ...state, headers } });
    copyAbort(this, copy);
    return copy;
  }
}

addGetters(Request, ['method', 'url', ...Object.keys(SETTINGS)]);
addGetters(Response, ['type', 'url', 'redirected', 'status', 'statusText']);
addBodyMembers(Request);
addBodyMembers(Response);
nameAndPrint(Request, (request) => pick(request, ['method', 'url', 'headers', ...Object.keys(SETTINGS), 'signal']));
nameAndPrint(Response, (response) =>
  pick(response, ['status', 'statusText', 'headers', 'body', 'bodyUsed', 'ok', 'redirected', 'type', 'url']),
);

module.exports = { BODILESS_STATUSES, REDIRECT_STATUSES, Request, Response, stateOf };
