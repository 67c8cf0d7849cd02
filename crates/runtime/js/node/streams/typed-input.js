// Standard input on the page: a terminal, at which the visitor types a line at a time while the program waits.
'use strict';

const loop = require('../loop.js');

const input = binding('input');
const { lines, pauses } = input;

const API = 'process.stdin';

/** The index of the first line that the program has not been given. */
let next = 0;

/** @param {string} text */
const bytesOf = (text) => binding('values').encodeUtf8(text);

/** For `fs`, which gets all of the input at once, and so waits for its end. */
function readWhole() {
  if (!input.isTyped()) return new Uint8Array();
  const end = lines.indexOf(undefined);
  if (end < 0) input.block();
  const rest = lines.slice(next, end);
  next = end;
  return bytesOf(rest.map((line) => `${line}\n`).join(''));
}

/** The terminal is watched, and keeps the process alive, from the stream's first read until it is paused or ends. */
function createTerminal() {
  const { Readable } = require('../builtins/stream.js');
  const { Buffer } = require('../builtins/buffer.js');
  const hold = new loop.Hold('input');
  // As for any socket, the callbacks have the stores of where it was made.
  const scope = require('../context.js').capture();
  let isWanted = false;
  let isRefed = true;
  let hasAwaited = false;
  /** The poll event that brings the next line. @type {number | undefined} */
  let arrival;

  /** @param {boolean} wanted */
  function watch(wanted) {
    isWanted = wanted;
    hold.set(wanted && isRefed);
    if (!wanted) {
      if (arrival !== undefined) loop.cancel(arrival);
      arrival = undefined;
    } else if (next < lines.length) {
      const name = lines[next] === undefined ? 'end' : 'data';
      arrival ??= loop.poll({ api: API, name }, deliver, pauses[next] * 1000);
    } else if (!hasAwaited) {
      hasAwaited = true;
      input.noteAwaited();
    }
  }

  function deliver() {
    require('../context.js').enter(scope);
    arrival = undefined;
    const line = lines[next];
    if (line === undefined) {
      watch(false);
      stream.push(null);
      stream.read(0);
      return;
    }
    next++;
    const hasRoom = stream.push(Buffer.from(bytesOf(`${line}\n`)));
    watch(hasRoom && isWanted);
  }

  const stream = new Readable({
    highWaterMark: 0,
    emitClose: false,
    read: () => watch(true),
    destroy(/** @type {unknown} */ error, /** @type {(error: unknown) => void} */ done) {
      watch(false);
      loop.closing({ api: API, name: 'close' }, () => stream.emit('close', Boolean(error)));
      done(error);
    },
  });
  // A stream that has asked for data does not ask again when it is resumed.
  stream.on('pause', () => loop.tick(API, () => stream.readableFlowing || watch(false)));
  stream.on('resume', () => stream.destroyed || stream.readableEnded || watch(true));

  /** @param {boolean} refed */
  function setRef(refed) {
    isRefed = refed;
    hold.set(isWanted && refed);
    return stream;
  }
  const setRawMode = () => binding('host').refuse('tty.ReadStream.prototype.setRawMode');
  return Object.assign(stream, {
    fd: 0,
    isTTY: true,
    isRaw: false,
    setRawMode,
    ref: () => setRef(true),
    unref: () => setRef(false),
  });
}

module.exports = { createTerminal, readWhole };
