// Requests that the visitor sends to the program's servers, one after another.
//
// The first comes once poll has nothing else to wait for, or soon after its server starts if the program never rests.
// Each later one follows the reply to the one before.
'use strict';

const { Buffer } = require('../builtins/buffer.js');
const loop = require('../loop.js');
const { freePort, listenerAt } = require('./loopback.js');

const network = binding('network');
const { visits } = network;

/** A reply is cut off here. */
const SHOWN_BYTES = 64 * 1024;
/** The visitor's pause before a request. It is no round number, so that it seldom races with the program's timers. */
const PAUSE_MICROS = 270_000;
/** How long the visitor waits for a reply to end before sending the next request anyway. */
const PATIENCE_MICROS = 10_270_000;

/** The index of the next visit to send. */
let next = 0;
/** The poll event that will send it. @type {number | undefined} */
let scheduled;

/** @param {Visit} visit */
function requestText({ port, method, path, body, contentType }) {
  const target = path
    .trim()
    .replace(/^\/?/, '/')
    .replace(/[^!-~]+/g, (text) => encodeURI(text.toWellFormed()));
  const lines = [
    `${method.trim().toUpperCase() || 'GET'} ${target} HTTP/1.1`,
    `Host: localhost:${port}`,
    'Accept: */*',
  ];
  if (contentType) lines.push(`Content-Type: ${contentType.replace(/[\r\n]/g, ' ')}`);
  if (body !== '') lines.push(`Content-Length: ${Buffer.byteLength(body)}`);
  return [...lines, 'Connection: close', '', body].join('\r\n');
}

/**
 * A reply so far, without the sizes between the chunks of a chunked body. Whatever is no chunk stays as it came.
 * @param {string} wire The bytes, as Latin-1.
 */
function withoutChunkSizes(wire) {
  const headLength = wire.indexOf('\r\n\r\n') + 4;
  let shown = wire.slice(0, headLength);
  if (!/\r\ntransfer-encoding: *chunked\r\n/i.test(shown)) return wire;
  const sizeLine = /([\da-f]+)(;.*)?\r\n/iy;
  let at = headLength;
  while (at < wire.length) {
    sizeLine.lastIndex = at;
    const line = sizeLine.exec(wire);
    if (!line) return shown + wire.slice(at);
    const start = sizeLine.lastIndex;
    const end = start + parseInt(line[1], 16);
    shown += wire.slice(start, end);
    // The last chunk is empty, and trailers may follow it.
    if (end === start) return shown + `\r\n${wire.slice(end)}`.trimEnd();
    at = end + '\r\n'.length;
  }
  return shown;
}

/** @type {(index: number, listener: NonNullable<ReturnType<typeof listenerAt>>) => void} */
function send(index, listener) {
  const { address } = listener.place;
  let reply = '';
  const replyEnded = () => {
    if (next === index + 1) scheduleNext(PAUSE_MICROS);
  };
  /** @type {import('./endpoint.js').Peer} */
  const visitor = {
    unread: 0,
    receive(bytes) {
      if (reply.length >= SHOWN_BYTES) return;
      reply += Buffer.from(bytes.subarray(0, SHOWN_BYTES - reply.length)).toString('latin1');
      network.noteReply(index, Buffer.from(withoutChunkSizes(reply), 'latin1').toString());
    },
    receiveEnd() {
      server.receiveEnd();
      replyEnded();
    },
    receiveReset: replyEnded,
  };
  const server = listener.admit(visitor, address === '::' || address === '0.0.0.0' ? '127.0.0.1' : address, freePort());
  network.noteVisit(index);
  network.noteReply(index, '');
  server.receive(Buffer.from(requestText(visits[index])));
}

/** Sends the next visit whose port has a server, and says whether there was one. Those before it get no reply. */
function sendNext() {
  while (next < visits.length) {
    const index = next++;
    const listener = listenerAt(visits[index].port);
    if (!listener) continue;
    send(index, listener);
    scheduleNext(PATIENCE_MICROS);
    return true;
  }
  return false;
}

/** @param {number} micros */
function scheduleNext(micros) {
  if (scheduled !== undefined) loop.cancel(scheduled);
  if (next < visits.length) scheduled = loop.poll({ api: 'visitor', name: 'request' }, sendNext, micros);
}

/** @param {number} port */
function serverStarted(port) {
  const isFirst = next === 0 && scheduled === undefined && visits.some((visit) => visit.port === port);
  if (network.visitsStartEarly && isFirst) scheduleNext(PAUSE_MICROS);
}

loop.idleHandlers.push(sendNext);

module.exports = { serverStarted };
