// How `fetch` reaches a real host.
'use strict';

const { awaitLookup } = require('../net/lookup.js');
const remote = require('../remote.js');
const { wireHeaders } = require('./wire.js');

/** @typedef {import('./fetch.js').Outgoing} Outgoing */
/** @typedef {import('./fetch.js').Receiver} Receiver */

/** Origins that have answered, and so have a connection to reuse. @type {Set<string>} */
const connected = new Set();

/**
 * Returns a function that withdraws the request.
 * @type {(request: Outgoing, receiver: Receiver) => () => void}
 */
function exchange(request, receiver) {
  const { method, headers, body, redirect } = request;
  const url = request.url.href;
  const followsRedirects = redirect === 'follow';
  const real = { method, url, headers, wireHeaders: wireHeaders(request), body, followsRedirects };
  return remote.send({ api: 'fetch' }, real, (failure, response) => {
    if (failure?.cause === 'hiddenRedirect' && redirect === 'error')
      return receiver.fail(new Error('unexpected redirect'));
    if (failure) return receiver.fail(remote.socketError(failure, url));
    connected.add(request.url.origin);
    receiver.head(response);
    receiver.data(response.body);
    receiver.end();
  });
}

/**
 * A new connection first needs a pool thread, to look the name up. The answer comes whole, so it is never held back.
 * @type {(request: Outgoing, receiver: Receiver) => import('./fetch.js').Transfer}
 */
function send(request, receiver) {
  if (request.upload) binding('host').refuse('a stream as the body of a request to a real host');
  let withdrawn = false;
  /** @type {(() => void) | undefined} */
  let withdrawExchange;
  const start = () => {
    if (!withdrawn) withdrawExchange = exchange(request, receiver);
  };
  const withdraw = () => {
    withdrawn = true;
    withdrawExchange?.();
  };
  if (connected.has(request.url.origin)) start();
  else awaitLookup('fetch', remote.targetOf(request.url).address, start);
  return { withdraw, cancel: withdraw, resume() {} };
}

module.exports = { send };
