// One end of a TCP connection: what the kernel and libuv do below `net.Socket`.
'use strict';

const { Buffer } = require('../builtins/buffer.js');
const context = require('../context.js');
const loop = require('../loop.js');
const { systemError } = require('./address.js');
const { Descriptor } = require('./descriptor.js');

const READ_BYTES = 64 * 1024;
const READS_PER_EVENT = 32;
/** About what Linux lets a loopback connection hold unread. */
const WINDOW_BYTES = 2560 * 1024;
/** What Linux usually delivers of a connection's first large burst in each poll, until the receive window has grown. */
const FIRST_POLLS_BYTES = [195_584, 95_232];
const READ_MICROS = 25;
const WRITE_MICROS = 20;

/** A connection has two, so with more there is another connection. */
let openEnds = 0;

/**
 * What an endpoint needs of the other end.
 * @typedef {object} Peer
 * @property {number} unread
 * @property {(bytes: Uint8Array) => void} receive
 * @property {() => void} receiveEnd
 * @property {() => void} receiveReset
 * @property {() => void} [receiveRoom]
 */

/**
 * Whoever reads from an endpoint.
 * @typedef {{ data(bytes: any): void, end(): void, error(error: Error): void }} Reader
 */

class Endpoint {
  /** @type {Peer | null} */
  peer = null;
  /** @type {Reader | null} */
  reader = null;
  /** @type {import('./address.js').Place | undefined} */
  local;
  /** @type {import('./address.js').Place | undefined} */
  remote;
  descriptor = new Descriptor();
  unread = 0;
  reading = false;
  closed = false;

  /** @type {Uint8Array[]} */
  #inbox = [];
  #readQueued = false;
  #limitedPolls = 0;
  /** How much more the poll event that is being served can read. */
  #allowance = Infinity;
  #endReceived = false;
  #endSent = false;
  #exhausted = false;
  /** Whether a reset has arrived, and whether a call has yet to report it. */
  #broken = false;
  #resetUnreported = false;
  /** @type {{ rest: Uint8Array, done: (error?: Error) => void, queued: boolean } | null} */
  #blockedWrite = null;
  /** @type {{ id: number, done: () => void } | null} */
  #shutdown = null;
  #refed = true;
  /** Whether Node has a handle for it: from when a socket takes it until the close phase. */
  #hasHandle = false;
  #connecting = false;
  #hold = new loop.Hold('socket');

  /** @param {string} api How the trace names its events. */
  constructor(api) {
    this.api = api;
    openEnds++;
  }

  /** @param {boolean} refed */
  setRef(refed) {
    this.#refed = refed;
    this.#hasHandle ||= !this.closed;
    this.#updateHold();
  }

  /** @param {boolean} connecting */
  setConnecting(connecting) {
    this.#connecting = connecting;
    this.#updateHold();
  }

  /** @param {boolean} reading */
  setReading(reading) {
    if (reading === this.reading || this.closed) return;
    this.reading = reading;
    if (reading) this.descriptor.watch();
    this.#updateHold();
    this.#queueRead();
  }

  /**
   * Calls `done` at once if the kernel takes all of `bytes`, and otherwise from a later poll.
   * @type {(bytes: Uint8Array, done: (error?: Error) => void) => void}
   */
  write(bytes, done) {
    loop.spend(WRITE_MICROS + bytes.length / 2000);
    if (this.#broken) return done(this.#writeError());
    const rest = this.#send(bytes);
    if (rest.length === 0) return done();
    this.#blockedWrite = { rest, done: context.carry(done), queued: false };
    this.descriptor.watch();
    this.#updateHold();
  }

  /**
   * Half-closes. libuv does it from the pending queue.
   * @param {() => void} done
   */
  shutdown(done) {
    const id = loop.pending({ api: this.api, name: 'finish' }, () => this.#finishShutdown());
    this.#shutdown = { id, done: context.carry(done) };
    this.#updateHold();
  }

  #finishShutdown() {
    const shutdown = this.#shutdown;
    if (!shutdown) return;
    this.#shutdown = null;
    loop.cancel(shutdown.id);
    this.#updateHold();
    this.#endSent = true;
    if (!this.closed) this.peer?.receiveEnd();
    shutdown.done();
  }

  /** An event that reports room to write, or a reset, also serves a shutdown that its callback asks for. */
  #serveShutdownNext() {
    this.descriptor.again({ api: this.api, name: 'finish' }, () => this.#finishShutdown());
  }

  /**
   * The peer learns at once, and `done` runs in the close phase. Closing with unread bytes resets the connection.
   * @type {(done?: () => void, reset?: boolean) => void}
   */
  close(done, reset = false) {
    if (this.closed) return;
    this.closed = true;
    openEnds--;
    this.reading = this.#connecting = false;
    const write = this.#blockedWrite;
    this.#blockedWrite = null;
    this.descriptor.close();
    if (!done) this.#hasHandle = false;
    this.#updateHold();
    if (reset || this.unread > 0) this.peer?.receiveReset();
    else this.peer?.receiveEnd();
    this.#inbox = [];
    this.unread = 0;
    if (done) loop.closing({ api: this.api, name: 'close' }, () => this.#finishClose(done));
    if (write) loop.closing({ api: this.api, name: 'write' }, () => write.done(systemError('ECANCELED', 'write')));
  }

  /** @param {() => void} done */
  #finishClose(done) {
    context.enter(this.descriptor.scope);
    this.#hasHandle = false;
    this.#updateHold();
    done();
  }

  /** Whether the connection was reset before anything noticed. */
  get wasReset() {
    return this.#resetUnreported;
  }

  /** @param {Uint8Array} bytes */
  receive(bytes) {
    if (this.closed) return this.peer?.receiveReset();
    this.#store(bytes);
    this.#queueRead();
  }

  /**
   * Takes bytes whose arrival is the poll event that is running, and reads them as part of it.
   * @param {Uint8Array} bytes
   */
  receiveNow(bytes) {
    this.#store(bytes);
    if (!this.#readQueued) this.#read(1);
  }

  receiveEnd() {
    this.#endReceived = true;
    this.#queueRead();
  }

  receiveReset() {
    if (this.#broken) return;
    this.#broken = true;
    this.#resetUnreported = !this.#endReceived;
    this.#queueRead();
    this.receiveRoom();
  }

  receiveRoom() {
    const write = this.#blockedWrite;
    if (!write || write.queued) return;
    write.queued = true;
    this.descriptor.ready({ api: this.api, name: 'write' }, () => {
      write.queued = false;
      const error = this.#broken ? this.#writeError() : undefined;
      if (!error) write.rest = this.#send(write.rest);
      if (!error && write.rest.length > 0) return;
      this.#blockedWrite = null;
      this.#updateHold();
      this.#serveShutdownNext();
      write.done(error);
    });
  }

  /** @param {Uint8Array} bytes */
  #store(bytes) {
    this.#inbox.push(bytes);
    this.unread += bytes.length;
  }

  /**
   * Sends what fits, and returns the rest.
   * @param {Uint8Array} bytes
   */
  #send(bytes) {
    const room = Math.max(WINDOW_BYTES - (this.peer?.unread ?? 0), 0);
    if (room > 0 && bytes.length > 0) this.peer?.receive(new Uint8Array(bytes.subarray(0, room)));
    return bytes.subarray(room);
  }

  #writeError() {
    const code = this.#resetUnreported ? 'ECONNRESET' : 'EPIPE';
    this.#resetUnreported = false;
    return systemError(code, 'write');
  }

  #updateHold() {
    const listening = this.reading && this.#refed && !this.#exhausted;
    const listed = this.#hasHandle && this.#refed;
    const finishing = listed && (this.#shutdown !== null || this.closed);
    const alive = listening || finishing || this.#connecting || this.#blockedWrite !== null;
    this.#hold.set(alive);
    this.#hold.setIdle(listed && !alive);
  }

  /** The event that a read would give now. */
  #nextEvent() {
    if (!this.reading || this.#exhausted) return undefined;
    if (this.unread > 0) return 'data';
    if (this.#resetUnreported) return 'error';
    return this.#endReceived || this.#broken ? 'end' : undefined;
  }

  /** @param {number} [turn] Above 1, the read belongs to the event that is being served. */
  #queueRead(turn = 1) {
    const name = this.#nextEvent();
    if (this.#readQueued || !name) return;
    this.#readQueued = true;
    if (name === 'data' && turn === 1 && openEnds > 2) loop.mayBeOvertaken();
    this.descriptor[turn > 1 ? 'again' : 'ready']({ api: this.api, name }, () => {
      this.#readQueued = false;
      this.#read(turn);
    });
  }

  /** @param {number} turn */
  #read(turn) {
    const event = this.#nextEvent();
    if (!event) return;
    loop.spend(READ_MICROS);
    if (this.#broken) this.#serveShutdownNext();
    if (event === 'data') return this.#readBytes(turn);
    this.#exhausted = true;
    this.#resetUnreported = false;
    this.#updateHold();
    if (event === 'error') this.reader?.error(systemError('ECONNRESET', 'read'));
    else this.reader?.end();
  }

  /**
   * libuv reads on while its buffer comes back full. After a short read the end waits for the next poll, unless both
   * directions are shut.
   * @param {number} turn
   */
  #readBytes(turn) {
    if (turn === 1) this.#allowance = this.#openWindow();
    const bytes = this.#take(Math.min(this.unread, READ_BYTES, this.#allowance));
    this.#allowance -= bytes.length;
    const hungUp = rules.endFollowsShortRead && this.#endReceived && this.#endSent && this.unread === 0;
    const goesOn = bytes.length === READ_BYTES ? turn < READS_PER_EVENT : hungUp;
    this.#queueRead(goesOn ? turn + 1 : 1);
    if (this.unread < WINDOW_BYTES / 2) this.peer?.receiveRoom?.();
    this.reader?.data(bytes);
  }

  /** How much of what waits the kernel hands over in one poll. The answer to a real request comes whole. */
  #openWindow() {
    if (!(this.peer instanceof Endpoint)) return Infinity;
    const isLarge = this.unread > FIRST_POLLS_BYTES[0];
    if (isLarge) binding('network').noteLargeTransfer();
    if (!isLarge && this.#limitedPolls === 0) return Infinity;
    return FIRST_POLLS_BYTES[this.#limitedPolls++] ?? Infinity;
  }

  /** @param {number} length */
  #take(length) {
    const bytes = Buffer.alloc(length);
    let used = 0;
    for (let filled = 0; filled < length;) {
      const part = this.#inbox[used].subarray(0, length - filled);
      bytes.set(part, filled);
      filled += part.length;
      if (part.length < this.#inbox[used].length) this.#inbox[used] = this.#inbox[used].subarray(part.length);
      else used++;
    }
    this.#inbox.splice(0, used);
    this.unread -= length;
    return bytes;
  }
}

/** @typedef {Endpoint} End */

module.exports = { Endpoint };
