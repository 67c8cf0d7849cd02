// Oversees a pipeline: collects the reports of its joints, stops every stage after a failure, and gives one verdict.
'use strict';

const { AbortError } = require('../../web/errors.js');
const { errors, tick } = require('./common.js');
const { finished, onAbort } = require('./finished.js');
const { destroy } = require('./kinds.js');

/** @typedef {import('./common.js').Callback} Callback */
/** @typedef {{ code?: string, name?: string }} Failure */
/** @typedef {Supervisor} PipelineSupervisor */

/** @type {(failure?: Failure) => boolean} */
const isEarlyClose = (failure) => failure?.code === 'ERR_STREAM_PREMATURE_CLOSE';

/** @type {(failure: Failure) => boolean} Such a failure is usually the effect of another. */
const isSymptom = (failure) =>
  isEarlyClose(failure) || (rules.pipelinePrefersOwnError && failure.name === 'AbortError');

class Supervisor {
  /** @type {unknown} What a function at the end of the pipeline resolved with. */
  result;
  /** @type {Failure[]} In the order in which they were heard of. */
  #failures = [];
  #reportsDue = 0;
  /** @type {{ stream: object, isComplete: boolean }[]} The stages that have not been stopped. */
  #stages = [];
  /** @type {(() => void)[]} */
  #afterSuccess = [];
  #hasStopped = false;
  /** @type {{ signal: unknown, abort(): void } | undefined} */
  #controller;
  #forgetSignal = () => {};
  /** @type {Callback | undefined} */
  #callback;
  #signal;

  /**
   * @param {Callback} callback
   * @param {{ aborted: boolean }} [signal]
   */
  constructor(callback, signal) {
    this.#callback = callback;
    this.#signal = signal;
    if (signal && !signal.aborted) this.#forgetSignal = onAbort(signal, () => this.#abort());
  }

  /** The first real cause, or else the latest symptom. */
  get #verdict() {
    return this.#failures.find((failure) => !isSymptom(failure)) ?? this.#failures.at(-1);
  }

  /** Called once every stage is connected. */
  start() {
    if (this.#hasStopped || this.#signal?.aborted) tick(() => this.#abort());
  }

  /** What a function stage is given beside its input. */
  context() {
    const controller = this.#controller ?? new (require('../../web/abort.js').AbortController)();
    this.#controller = controller;
    if (this.#hasStopped) controller.abort();
    return { signal: controller.signal };
  }

  /**
   * The verdict waits for the returned function to be called.
   * @returns {Callback}
   */
  expectReport() {
    this.#reportsDue++;
    return (failure) => this.#takeReport(failure);
  }

  /**
   * A failure that is nobody's report. Old versions count it as one, and so give their verdict sooner.
   * @param {Failure} failure
   */
  interrupt(failure) {
    if (rules.pipelineAwaitsEveryStage) this.#fail(failure);
    else this.#takeReport(failure);
  }

  /** @param {() => void} removeListeners For a last stage that lives on after the pipeline. */
  afterSuccess(removeListeners) {
    this.#afterSuccess.push(removeListeners);
  }

  /**
   * Destroys the stream when the pipeline stops, unless the given sides are through by then.
   * @param {any} stream
   * @param {{ readable: boolean, writable: boolean }} sides
   * @returns {() => void} Stops watching it.
   */
  adopt(stream, sides) {
    const stage = { stream, isComplete: false };
    this.#stages.push(stage);
    stream.on('close', () => {
      stage.isComplete = true;
    });
    return finished(stream, sides, (/** @type {unknown} */ error) => {
      stage.isComplete = !error;
    });
  }

  #abort() {
    this.#fail(rules.pipelineAbortHasCause ? errors.aborted(this.#signal) : new AbortError());
  }

  /** @param {Failure} failure */
  #fail(failure) {
    this.#failures.push(failure);
    this.#stopStages();
  }

  /** @param {Failure} [failure] */
  #takeReport(failure) {
    this.#reportsDue--;
    const isLast = this.#reportsDue === 0;
    if (failure) this.#failures.push(failure);
    if (isLast || this.#failures.length > 0) this.#stopStages();
    if (isLast) this.#conclude();
  }

  #stopStages() {
    // Stopping a stage can bring a report, and so come back here: each is taken off the list first.
    for (let stage = this.#stages.shift(); stage; stage = this.#stages.shift()) {
      if (!stage.isComplete) destroy(stage.stream, this.#verdict ?? errors.destroyed('pipe'));
    }
    this.#hasStopped = true;
    this.#forgetSignal();
    this.#controller?.abort();
  }

  #conclude() {
    const verdict = this.#verdict;
    const { result } = this;
    const callback = this.#callback;
    this.#callback = undefined;
    if (!verdict) for (const removeListeners of this.#afterSuccess) removeListeners();
    tick(() => callback?.(verdict, result), callback);
  }
}

module.exports = { Supervisor, isEarlyClose };
