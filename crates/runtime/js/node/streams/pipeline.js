// `pipeline`: joins streams, iterables and functions, and tears them all down when one fails.
'use strict';

const { AbortError, checkSignal, checkType, codedError, invalidArgType } = require('../../web/errors.js');
const { refuse } = require('../../language/unmodelled.js');
const { LoopExit, combineErrors, errors, plainError, tick } = require('./common.js');
const { finished, onAbort } = require('./finished.js');
const status = require('./status.js');

/** @typedef {import('./common.js').Callback} Callback */

const CLOSED_EARLY = 'ERR_STREAM_PREMATURE_CLOSE';

/** @param {any} value */
const isAsyncIterable = (value) => typeof value?.[Symbol.asyncIterator] === 'function';

/** @type {(expected: string, stage: string, value: any) => Error} */
function badReturn(expected, stage, value) {
  const got = invalidArgType('', '', value).message.replace(/^.*?Received /s, '');
  const message = `Expected ${expected} to be returned from the "${stage}" function but got ${got}.`;
  return codedError(TypeError, 'ERR_INVALID_RETURN_VALUE', message);
}

/** @param {any} source */
function asIterable(source) {
  if (status.isIterable(source)) return source;
  if (!status.hasReadSide(source)) {
    throw invalidArgType('val', 'an instance of Readable, Iterable, or AsyncIterable', source);
  }
  return (async function* () {
    yield* require('./iterator.js').iterate(source, true);
  })();
}

/**
 * Writes what an iterable yields, and waits whenever the target is full.
 * @type {(iterable: any, target: any, end: boolean, done: Callback) => Promise<void>}
 */
async function pour(iterable, target, end, done) {
  /** @type {unknown} */
  let failure;
  let wake = () => {};
  /** @type {Callback} */
  const onChange = (error) => {
    failure = error || failure;
    wake();
  };
  /** @returns {Promise<void>} */
  const changed = () =>
    new Promise((resolve, reject) => {
      wake = () => (failure ? reject(failure) : resolve());
      if (failure) wake();
    });
  target.on('drain', onChange);
  const stopWatching = finished(target, { readable: false }, onChange);
  try {
    if (target.writableNeedDrain) await changed();
    const exit = new LoopExit();
    for await (const chunk of iterable) {
      try {
        if (!target.write(chunk)) await changed();
      } catch (error) {
        exit.keep(error);
        break;
      }
    }
    exit.rethrow();
    if (end) target.end();
    if (end || !rules.pipelineLeavesOpenTarget) await changed();
    done();
  } catch (error) {
    done(combineErrors(failure, error));
  } finally {
    stopWatching();
    target.off('drain', onChange);
  }
}

class Pipeline {
  /** @type {any} */
  #error;
  /** @type {unknown} */
  #result;
  /** The reports still to come from the joints between stages. */
  #awaited = 0;
  #stopped = false;
  /** @type {Callback[]} */
  #teardowns = [];
  /**
   * Listeners on a last stage that can still be read, which are removed after success.
   * @type {(() => void)[]}
   */
  #leftovers = [];
  /** @type {any} */
  #controller;
  #forgetSignal = () => {};

  /** @param {Callback} callback */
  constructor(callback) {
    /** @type {Callback | undefined} */
    this.callback = callback;
  }

  /** @type {(stages: any[], end: boolean, signal: any) => any} */
  run(stages, end, signal) {
    const abort = () => this.#note(rules.pipelineAbortHasCause ? errors.aborted(signal) : new AbortError(), false);
    if (signal && !signal.aborted) this.#forgetSignal = onAbort(signal, abort);
    /** @type {any} */
    let output;
    stages.forEach((stage, index) => {
      const last = index === stages.length - 1;
      const ends = end || !last;
      if (status.isStream(stage)) {
        const next = stages[index + 1];
        if (rules.pipelineChecksTargets && (next?.closed || next?.destroyed)) {
          throw plainError('ERR_STREAM_UNABLE_TO_PIPE', 'Cannot pipe to a closed or destroyed stream');
        }
        this.#supervise(stage, index > 0, last, ends);
      }
      if (index === 0) output = this.#source(stage);
      else if (typeof stage === 'function') output = this.#apply(stage, output, last ? -1 : index - 1, ends);
      else output = this.#join(output, stage, last, ends);
    });
    if (this.#stopped || signal?.aborted) tick(abort);
    return output;
  }

  /** What a function stage is given beside its input. */
  #context() {
    this.#controller ??= new (require('../../web/abort.js').AbortController)();
    if (this.#stopped) this.#controller.abort();
    return { signal: this.#controller.signal };
  }

  /** @type {Callback} */
  #report = (error) => this.#note(error, --this.#awaited === 0);

  /** @type {Callback} */
  #interrupt = (error) => (rules.pipelineAwaitsEveryStage ? this.#note(error, false) : this.#report(error));

  /** @type {(error: any, isLast: boolean) => void} */
  #note(error, isLast) {
    const known = this.#error;
    const isSymptom = known?.code === CLOSED_EARLY || (rules.pipelinePrefersOwnError && known?.name === 'AbortError');
    if (error && (!known || isSymptom)) this.#error = error;
    if (!this.#error && !isLast) return;
    while (this.#teardowns.length > 0) this.#teardowns.shift()?.(this.#error);
    this.#forgetSignal();
    this.#stopped = true;
    this.#controller?.abort();
    if (!isLast) return;
    if (!this.#error) this.#leftovers.forEach((remove) => remove());
    const { callback } = this;
    const outcome = /** @type {const} */ ([this.#error, this.#result]);
    this.callback = undefined;
    tick(() => callback?.(...outcome), callback);
  }

  /**
   * Destroys the stream when the pipeline stops, unless it has completed by then.
   * @type {(stream: any, readable: boolean, writable: boolean) => () => void}
   */
  #guard(stream, readable, writable) {
    let complete = false;
    stream.on('close', () => (complete = true));
    this.#teardowns.push((error) => complete || status.destroy(stream, error || errors.destroyed('pipe')));
    return finished(stream, { readable, writable }, (/** @type {unknown} */ error) => (complete = !error));
  }

  /** @type {(stream: any, written: boolean, last: boolean, ends: boolean) => void} */
  #supervise(stream, written, last, ends) {
    const stopGuarding = ends ? this.#guard(stream, !last, written) : () => {};
    /** @type {Callback} */
    const onError = (error) => {
      if (error && error.name !== 'AbortError' && error.code !== CLOSED_EARLY) this.#interrupt(error);
    };
    stream.on('error', onError);
    if (last && status.isReadable(stream)) this.#leftovers.push(stopGuarding, () => stream.off('error', onError));
  }

  /** @param {any} stage */
  #source(stage) {
    if (typeof stage !== 'function') {
      return status.isIterable(stage) || status.hasReadSide(stage) ? stage : rejectStage(stage);
    }
    const output = stage(this.#context());
    if (!status.isIterable(output)) throw badReturn('Iterable, AsyncIterable or Stream', 'source', output);
    return output;
  }

  /**
   * @param {Function} stage
   * @param {unknown} input
   * @param {number} position Among the transforms, or -1 for the destination.
   * @param {boolean} ends
   */
  #apply(stage, input, position, ends) {
    const output = stage(asIterable(input), this.#context());
    if (position >= 0) {
      if (!isAsyncIterable(output)) throw badReturn('AsyncIterable', `transform[${position}]`, output);
      return output;
    }
    const tail = new (require('./duplex.js').PassThrough)({ objectMode: true });
    this.#awaited++;
    if (typeof output?.then === 'function') {
      const succeed = (/** @type {unknown} */ result) => {
        this.#result = result;
        if (result !== null && result !== undefined) tail.write(result);
        if (ends) tail.end();
        tick(this.#report);
      };
      output.then(succeed, (/** @type {unknown} */ error) => {
        tail.destroy(error);
        tick(() => this.#report(error));
      });
    } else if (isAsyncIterable(output)) {
      pour(output, tail, ends, this.#report);
    } else {
      throw badReturn('AsyncIterable or Promise', 'destination', output);
    }
    this.#leftovers.push(this.#guard(tail, false, true));
    return tail;
  }

  /** @type {(input: any, target: any, last: boolean, ends: boolean) => any} */
  #join(input, target, last, ends) {
    if (!status.isStream(target)) rejectStage(target);
    if (status.hasReadSide(input)) {
      const stopWatching = this.#pipe(input, target, ends);
      if (last && status.isReadable(target)) this.#leftovers.push(stopWatching);
    } else if (status.isIterable(input)) {
      this.#awaited++;
      pour(input, target, ends, this.#report);
    } else {
      const kinds = 'Readable, Iterable, AsyncIterable, ReadableStream, or TransformStream';
      throw invalidArgType('val', `an instance of ${kinds}`, input);
    }
    return target;
  }

  /** @type {(source: any, target: any, ends: boolean) => () => void} */
  #pipe(source, target, ends) {
    this.#awaited += 2;
    let handedOver = false;
    const endTarget = () => {
      handedOver = true;
      target.end();
    };
    target.on('close', () => handedOver || this.#interrupt(errors.closedEarly()));
    source.pipe(target, { end: false });
    const side = source._readableState;
    const spent = rules.pipelineLeavesOpenTarget ? status.endWasEmitted(source) : side?.ended && !side.errored;
    if (!ends) this.#report();
    else if (spent || source.readableEnded) tick(endTarget);
    else source.once('end', endTarget);

    finished(source, { readable: true, writable: false }, (/** @type {any} */ error) => {
      // A source that closes with its last chunks still buffered can yet deliver them.
      if (error?.code !== CLOSED_EARLY || !side?.ended || side.errored) return this.#report(error);
      source.once('end', this.#report).once('error', this.#report);
    });
    return finished(target, { readable: false, writable: true }, this.#report);
  }
}

/**
 * @param {any} stage
 * @returns {never}
 */
function rejectStage(stage) {
  if (stage && typeof stage === 'object') refuse('a pipeline stage that needs stream.Duplex.from');
  const kinds = 'Blob, ReadableStream, WritableStream, Stream, Iterable, AsyncIterable, or Promise';
  throw invalidArgType('body', `of type function or an instance of ${kinds} or { readable, writable } pair`, stage);
}

/** @type {(stages: any[], callback: Callback, options?: { end?: boolean, signal?: unknown }) => any} */
function start(stages, callback, { end, signal } = {}) {
  if (stages.length === 1 && Array.isArray(stages[0])) [stages] = stages;
  if (stages.length < 2) throw codedError(TypeError, 'ERR_MISSING_ARGS', 'The "streams" argument must be specified');
  checkSignal(signal, 'options.signal');
  return new Pipeline(callback).run(stages, end !== false, signal);
}

/** @param {any[]} stages And last, the callback. */
function pipeline(...stages) {
  checkType(stages.at(-1), 'function', 'streams[stream.length - 1]');
  const callback = stages.pop();
  return start(stages, callback);
}

/** @param {any[]} stages And last, options if there are any. */
function whenPiped(...stages) {
  return new Promise((resolve, reject) => {
    const last = stages.at(-1);
    const hasOptions = last && typeof last === 'object' && !status.isStream(last) && !status.isIterable(last);
    const options = hasOptions ? stages.pop() : undefined;
    start(stages, (error, result) => (error ? reject(error) : resolve(result)), options);
  });
}

module.exports = { pipeline, whenPiped };
