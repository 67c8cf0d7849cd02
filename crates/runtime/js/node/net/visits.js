// Requests that the visitor sends to the program's servers, each once poll has nothing else to wait for.
'use strict';

const { Buffer } = require('../builtins/buffer.js');
const loop = require('../loop.js');
const { freePort, listenerAt } = require('./loopback.js');

const network = binding('network');

/** A reply is cut off here. */
const SHOWN_BYTES = 64 * 1024;

/** @param {Visit} visit */
function requestText({ port, method, path, body }) {
  const target = path
    .trim()
    .replace(/^\/?/, '/')
    .replace(/[^!-~]+/g, (text) => encodeURI(text.toWellFormed()));
  const lines = [
    `${method.trim().toUpperCase() || 'GET'} ${target} HTTP/1.1`,
    `Host: localhost:${port}`,
    'Accept: */*',
  ];
  if (body !== '') lines.push(`Content-Length: ${Buffer.byteLength(body)}`);
  return [...lines, 'Connection: close', '', body].join('\r\n');
}

/**
 * Returns false if nothing listens on the visit's port, which leaves it without a reply.
 * @type {(visit: Visit, index: number) => boolean}
 */
function pay(visit, index) {
  const listener = listenerAt(visit.port);
  if (!listener) return false;
  const { address } = listener.place;
  let reply = Buffer.alloc(0);
  /** @type {import('./endpoint.js').Peer} */
  const visitor = {
    unread: 0,
    receive(bytes) {
      if (reply.length >= SHOWN_BYTES) return;
      reply = Buffer.concat([reply, bytes.subarray(0, SHOWN_BYTES - reply.length)]);
      network.noteReply(index, reply.toString());
    },
    receiveEnd: () => server.receiveEnd(),
    receiveReset() {},
  };
  const server = listener.admit(visitor, address === '::' || address === '0.0.0.0' ? '127.0.0.1' : address, freePort());
  network.noteReply(index, '');
  server.receive(Buffer.from(requestText(visit)));
  return true;
}

function expectVisits() {
  const { visits } = network;
  let next = 0;
  loop.idleHandlers.push(() => {
    while (next < visits.length) if (pay(visits[next], next++)) return true;
    return false;
  });
}

module.exports = { expectVisits };
