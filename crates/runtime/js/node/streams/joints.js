// The ways in which data passes from one stage of a pipeline into a stream. Each reports to the supervisor.
'use strict';

const { LoopExit, combineErrors, errors, tick } = require('./common.js');
const { finished } = require('./finished.js');
const { endWasEmitted } = require('./status.js');
const { isEarlyClose } = require('./supervisor.js');

/** @typedef {import('./supervisor.js').PipelineSupervisor} Supervisor */
/** @typedef {{ supervisor: Supervisor, target: any, endsTarget: boolean }} Joint */

/** A writable stream as an async function sees it: each step gives a promise if it must be waited for. */
class Outlet {
  /** @type {unknown} */
  failure;
  /** @type {{ resolve(value: unknown): void, reject(error: unknown): void } | undefined} */
  #waiter;
  #target;
  #stopWatching;

  /** @param {any} target */
  constructor(target) {
    this.#target = target;
    target.on('drain', this.#wake);
    this.#stopWatching = finished(target, { readable: false }, this.#wake);
  }

  open() {
    return this.#target.writableNeedDrain ? this.#nextChange() : undefined;
  }

  /** @param {unknown} chunk */
  write(chunk) {
    return this.#target.write(chunk) ? undefined : this.#nextChange();
  }

  /** @param {boolean} endsTarget */
  close(endsTarget) {
    if (endsTarget) this.#target.end();
    return endsTarget || !rules.pipelineLeavesOpenTarget ? this.#nextChange() : undefined;
  }

  release() {
    this.#stopWatching();
    this.#target.off('drain', this.#wake);
  }

  /** Settles when the target drains, finishes or fails. */
  #nextChange() {
    if (this.failure) return Promise.reject(this.failure);
    return new Promise((resolve, reject) => {
      this.#waiter = { resolve, reject };
    });
  }

  #wake = (/** @type {unknown} */ error) => {
    if (error) this.failure = error;
    if (this.failure) this.#waiter?.reject(this.failure);
    else this.#waiter?.resolve(undefined);
  };
}

/**
 * From an iterable. Only a step that gives a promise is awaited, since each `await` costs a microtask.
 * @type {(iterable: AsyncIterable<unknown>, joint: Joint) => Promise<void>}
 */
async function joinIterable(iterable, { supervisor, target, endsTarget }) {
  const report = supervisor.expectReport();
  const outlet = new Outlet(target);
  const exit = new LoopExit();
  let failure;
  try {
    const opening = outlet.open();
    if (opening) await opening;
    for await (const chunk of iterable) {
      try {
        const writing = outlet.write(chunk);
        if (writing) await writing;
      } catch (error) {
        exit.keep(error);
        break;
      }
    }
    exit.rethrow();
    const closing = outlet.close(endsTarget);
    if (closing) await closing;
  } catch (error) {
    failure = combineErrors(outlet.failure, error);
  }
  report(failure);
  outlet.release();
}

/**
 * From an iterable into a web stream.
 * @type {(iterable: AsyncIterable<unknown>, joint: Joint) => Promise<void>}
 */
async function joinWeb(iterable, { supervisor, target, endsTarget }) {
  const report = supervisor.expectReport();
  const writer = target.getWriter();
  try {
    for await (const chunk of iterable) {
      await writer.ready;
      writer.write(chunk).catch(() => {});
    }
    await writer.ready;
    if (endsTarget) await writer.close();
    report(undefined);
  } catch (error) {
    writer.abort(error).then(() => report(error), report);
  }
}

/**
 * From the promise of a last function.
 * @type {(promise: PromiseLike<unknown>, joint: Joint) => void}
 */
function joinPromise(promise, { supervisor, target, endsTarget }) {
  const report = supervisor.expectReport();
  const pass = (/** @type {unknown} */ result) => {
    supervisor.result = result;
    if (result !== null && result !== undefined) target.write(result);
    if (endsTarget) target.end();
    tick(report);
  };
  promise.then(pass, (error) => {
    target.destroy(error);
    tick(() => report(error));
  });
}

/** @type {(source: any) => boolean} The source has pushed its last chunk, which may still be in its buffer. */
const hasEndedWell = (source) => Boolean(source._readableState?.ended) && !source._readableState.errored;

/**
 * From a readable stream.
 * @param {any} source
 * @param {Joint} joint
 * @returns {() => void} Stops watching the target.
 */
function joinStream(source, { supervisor, target, endsTarget }) {
  const reportSource = supervisor.expectReport();
  const reportTarget = supervisor.expectReport();
  let targetWasEnded = false;
  const endTarget = () => {
    targetWasEnded = true;
    target.end();
  };
  target.on('close', () => {
    if (!targetWasEnded) supervisor.interrupt(errors.closedEarly());
  });
  source.pipe(target, { end: false });

  const isSpent = rules.pipelineLeavesOpenTarget ? endWasEmitted(source) : hasEndedWell(source);
  // A target that is left open will never finish, so its report is not waited for.
  if (!endsTarget) reportTarget();
  else if (isSpent || source.readableEnded) tick(endTarget);
  else source.once('end', endTarget);

  finished(source, { readable: true, writable: false }, (/** @type {{ code?: string }} */ error) => {
    // A source that closes with its last chunks still buffered can yet deliver them.
    if (isEarlyClose(error) && hasEndedWell(source)) source.once('end', reportSource).once('error', reportSource);
    else reportSource(error);
  });
  return finished(target, { readable: false, writable: true }, reportTarget);
}

module.exports = { joinIterable, joinPromise, joinStream, joinWeb };
