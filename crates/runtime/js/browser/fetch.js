// A page's `fetch`. The answer, and each whole body that is read, come in tasks of their own.
'use strict';

const { cursors, noteAbort } = require('../web/fetch/body.js');
const { Content } = require('../web/fetch/content.js');
const { Headers, fieldsOf, receivedHeaders } = require('../web/fetch/headers.js');
const { BODILESS_STATUSES, Request, Response, stateOf } = require('../web/fetch/messages.js');
const { INTERNAL } = require('../web/fetch/shared.js');
const { abortSteps } = require('./event-target.js');
const { cancel, keep, queueTask } = require('./tasks.js');

const { refuse } = binding('host');
const network = binding('network');
const page = binding('page');

const { then } = Promise.prototype;

for (const Class of [Request, Response]) {
  for (const name of ['arrayBuffer', 'blob', 'bytes', 'json', 'text']) {
    const read = Reflect.get(Class.prototype, name);
    /** @this {object} */
    const value = function () {
      return new Promise((resolve, reject) => {
        const body = read.call(this);
        then.call(body, undefined, () => {});
        queueTask({ api: `${Class.name}.${name}` }, () => void then.call(body, resolve, reject));
      });
    };
    Object.defineProperty(Class.prototype, name, { value });
  }
}

/** @type {(request: Record<string, any>, answer: RealResponse) => InstanceType<typeof Response>} */
function responseTo({ method, url }, { status, statusText, headers, body, encoded, redirectedTo }) {
  if (encoded) refuse('a compressed response in a page');
  const content = method === 'HEAD' || BODILESS_STATUSES.includes(status) ? undefined : new Content(body);
  const known = { status, statusText, type: 'basic', url: redirectedTo ?? url, redirected: redirectedTo !== undefined };
  return new Response(content, { [INTERNAL]: { ...known, headers: receivedHeaders(headers) } });
}

/** @param {InstanceType<typeof Request>} request */
function bodyOf(request) {
  const cursor = cursors.get(request);
  if (cursor && cursor.content?.networked !== false) refuse('a stream as the body of a request');
  return new Uint8Array(cursor?.content.chunks.flatMap((chunk) => [...chunk]) ?? []);
}

/** @type {(input: unknown, init?: Record<string, any>) => Promise<unknown>} */
function fetch(input, init = undefined) {
  if (typeof input === 'string' && !/^https?:/i.test(input) && (/^\w+:/.test(input) || !network.siteUrl)) {
    refuse(`fetch of ${input.slice(0, 60)}, which is not a full http address`);
  }
  return new Promise((resolve, reject) => {
    const request = new Request(input, init);
    const state = stateOf(request);
    const { method, signal, redirect } = state;
    if (redirect !== 'follow') refuse('the redirect option of fetch in a page');
    signal?.throwIfAborted();
    const [url] = state.url.split('#');
    const headers = fieldsOf(state.headers);
    const sent = { method, url, keyHeaders: headers, wireHeaders: headers, body: bodyOf(request) };
    const { latency, response: answer, failure } = network.request({ ...sent, followsRedirects: true });
    /** @type {InstanceType<typeof Response> | undefined} */
    let response;
    const id = keep(page.response({ api: 'fetch' }, `${method} ${url}`, latency, Boolean(answer ?? failure)), () => {
      if (failure?.cause === 'tooLarge') network.stopAtResponseLimit();
      if (answer) resolve((response = responseTo(state, answer)));
      else reject(new TypeError('Failed to fetch'));
    });
    abortSteps.get(signal)?.push(() => {
      cancel(id);
      reject(signal.reason);
      if (response) noteAbort(response, signal.reason);
    });
  });
}

module.exports = { Headers, Request, Response, fetch };
