// `pipeTo`: moves chunks from a readable stream to a writable one, and passes the end of each on to the other.
'use strict';

const { Deferred, ignore, invalidState, soon, when } = require('./common.js');
const { WriteLock } = require('./drain.js');
const { ReadLock } = require('./supply.js');

/** @typedef {{ preventAbort?: unknown, preventCancel?: unknown, preventClose?: unknown, signal?: any }} Options */
/** @typedef {{ reason: unknown } | undefined} Failure */

class Pipe {
  outcome = new Deferred();
  #isStopping = false;
  /** @type {Promise<unknown>} */
  #lastWrite = Promise.resolve();
  #supply;
  #drain;
  #options;
  #reading;
  #writing;

  /**
   * @param {InstanceType<typeof import('./supply.js').Supply>} supply
   * @param {InstanceType<typeof import('./drain.js').Drain>} drain
   * @param {Options} options
   */
  constructor(supply, drain, options) {
    this.#supply = supply;
    this.#drain = drain;
    this.#options = options;
    this.#reading = new ReadLock(supply);
    this.#writing = new WriteLock(drain);
    supply.disturbed = true;
    if (options.signal?.aborted) {
      this.#onAbort();
      return;
    }
    options.signal?.addEventListener('abort', this.#onAbort);
    when(this.#flow(), undefined, ignore);
    this.#watchEnds();
  }

  async #flow() {
    while (await this.#moveOne());
  }

  async #moveOne() {
    if (this.#isStopping) return false;
    if (this.#drain.isFull || !rules.pipeMovesBacklogAtOnce) await this.#writing.ready.promise;
    if (!this.#reading.supply) return false;
    if (rules.pipeMovesBacklogAtOnce && this.#moveBacklog()) return true;
    const moved = new Deferred();
    this.#supply.read({
      chunk: (chunk) => {
        const pass = () => {
          this.#write(chunk);
          moved.resolve(true);
        };
        if (rules.pipeMovesBacklogAtOnce) soon(pass);
        else pass();
      },
      end: () => moved.resolve(false),
      fail: (reason) => moved.reject(reason),
    });
    return moved.promise;
  }

  /** Writes the chunks that are there until the sink is full, and says whether there were any. */
  #moveBacklog() {
    const { backlog } = this.#supply;
    if (backlog.items.length === 0) return false;
    do this.#write(backlog.take());
    while (backlog.items.length > 0 && !this.#drain.isFull && !this.#isStopping);
    if (this.#supply.state === 'readable') this.#supply.afterTaking();
    return true;
  }

  /** @param {unknown} chunk */
  #write(chunk) {
    if (this.#writing.drain) this.#lastWrite = this.#drain.write(chunk);
    when(this.#lastWrite, undefined, ignore);
  }

  #watchEnds() {
    const [supply, drain] = [this.#supply, this.#drain];
    const { preventAbort, preventCancel, preventClose } = this.#options;
    const onSourceError = (/** @type {unknown} */ reason) =>
      this.#stop({ reason }, !preventAbort && (() => drain.abort(reason)));
    const onSinkError = (/** @type {unknown} */ reason) =>
      this.#stop({ reason }, !preventCancel && (() => supply.cancel(reason)));
    const onSourceEnd = () => this.#stop(undefined, !preventClose && (() => this.#closeSink()));
    if (supply.state === 'errored') onSourceError(supply.error);
    else when(this.#reading.closed.promise, undefined, onSourceError);
    if (drain.state === 'errored') onSinkError(drain.error);
    else when(this.#writing.closed.promise, undefined, onSinkError);
    if (supply.state === 'closed') onSourceEnd();
    else when(this.#reading.closed.promise, onSourceEnd, ignore);
    if (drain.closing || drain.state === 'closed') onSinkError(invalidState('Destination WritableStream is closed'));
  }

  #closeSink() {
    const drain = this.#drain;
    if (drain.closing || drain.state === 'closed') return Promise.resolve();
    return drain.state === 'errored' ? Promise.reject(drain.error) : drain.close();
  }

  #onAbort = () => {
    const [supply, drain] = [this.#supply, this.#drain];
    const { preventAbort, preventCancel, signal } = this.#options;
    const { reason } = signal;
    this.#stop({ reason }, () => {
      const stops = [];
      if (!preventAbort) stops.push(drain.state === 'writable' ? drain.abort(reason) : undefined);
      if (!preventCancel) stops.push(supply.state === 'readable' ? supply.cancel(reason) : undefined);
      return Promise.all(stops.map((stop) => when(Promise.resolve(stop)))).then();
    });
  };

  /**
   * Lets the writes that have begun end, then tells the other stream, then frees both.
   * @type {(failure: Failure, tellOther: false | (() => Promise<unknown>)) => void}
   */
  #stop(failure, tellOther) {
    if (this.#isStopping) return;
    this.#isStopping = true;
    const goOn = () => {
      if (tellOther)
        when(
          tellOther(),
          () => this.#finish(failure),
          (reason) => this.#finish({ reason }),
        );
      else this.#finish(failure);
    };
    if (this.#drain.state !== 'writable' || this.#drain.closing) goOn();
    else when(this.#writesEnded(), goOn, (reason) => this.#finish({ reason }));
  }

  /** @returns {Promise<unknown>} */
  async #writesEnded() {
    const write = this.#lastWrite;
    await write;
    return write === this.#lastWrite ? undefined : this.#writesEnded();
  }

  /** @param {Failure} failure */
  #finish(failure) {
    this.#writing.release();
    this.#reading.release();
    this.#options.signal?.removeEventListener('abort', this.#onAbort);
    if (failure) this.outcome.reject(failure.reason);
    else this.outcome.resolve();
  }
}

module.exports = { Pipe };
