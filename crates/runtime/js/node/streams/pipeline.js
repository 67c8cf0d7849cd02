// `pipeline`: checks its stages, and connects each to the output of the one before.
'use strict';

const { checkSignal, checkType, codedError, invalidArgType } = require('../../web/errors.js');
const { refuse } = require('../../language/unmodelled.js');
const { plainError } = require('./common.js');
const { joinIterable, joinPromise, joinStream, joinWeb } = require('./joints.js');
const status = require('./status.js');
const { Supervisor, isEarlyClose } = require('./supervisor.js');

/** @typedef {import('./common.js').Callback} Callback */

/**
 * @typedef {object} Stage
 * @property {any} body A stream, an iterable or a function.
 * @property {number} index
 * @property {boolean} isLast
 * @property {boolean} isEnded Whether the end of its input ends it. `end: false` spares the last stage.
 * @property {InstanceType<typeof Supervisor>} supervisor
 */

/** @param {any} value */
const isAsyncIterable = (value) => typeof value?.[Symbol.asyncIterator] === 'function';

/** @type {(expected: string, stage: string, value: unknown) => Error} */
function badReturn(expected, stage, value) {
  const got = invalidArgType('', '', value).message.replace(/^.*?Received /s, '');
  const message = `Expected ${expected} to be returned from the "${stage}" function but got ${got}.`;
  return codedError(TypeError, 'ERR_INVALID_RETURN_VALUE', message);
}

/** @type {(body: unknown) => never} */
function rejectStage(body) {
  if (body && typeof body === 'object') refuse('a pipeline stage that needs stream.Duplex.from');
  const kinds = 'Blob, ReadableStream, WritableStream, Stream, Iterable, AsyncIterable, or Promise';
  throw invalidArgType('body', `of type function or an instance of ${kinds} or { readable, writable } pair`, body);
}

/** @param {unknown} source */
function asIterable(source) {
  if (status.isIterable(source)) return source;
  if (!status.hasReadSide(source)) {
    throw invalidArgType('val', 'an instance of Readable, Iterable, or AsyncIterable', source);
  }
  return (async function* () {
    yield* require('./readable.js').iterateAny(source, true);
  })();
}

/**
 * How a stage of each role is connected. Each takes the output of the stage before, and gives its own.
 * @type {Record<string, (stage: Stage, input: any) => unknown>}
 */
const CONNECT = {
  source({ body }) {
    if (status.isWebStage(body)) return status.isWebStream(body) ? body : body.readable;
    if (!status.isIterable(body) && !status.hasReadSide(body)) rejectStage(body);
    return body;
  },

  sourceFunction({ body, supervisor }) {
    const output = body(supervisor.context());
    if (!status.isIterable(output)) throw badReturn('Iterable, AsyncIterable or Stream', 'source', output);
    return output;
  },

  transformFunction({ body, index, supervisor }, input) {
    const output = body(asIterable(input), supervisor.context());
    if (!isAsyncIterable(output)) throw badReturn('AsyncIterable', `transform[${index - 1}]`, output);
    return output;
  },

  /** `pipeline` returns a stream, so the function's result goes into one. */
  destinationFunction({ body, isEnded, supervisor }, input) {
    const output = body(asIterable(input), supervisor.context());
    const target = new (require('./duplex.js').PassThrough)({ objectMode: true });
    const joint = { supervisor, target, endsTarget: isEnded };
    if (typeof output?.then === 'function') joinPromise(output, joint);
    else if (isAsyncIterable(output)) joinIterable(output, joint);
    else throw badReturn('AsyncIterable or Promise', 'destination', output);
    supervisor.afterSuccess(supervisor.adopt(target, { readable: false, writable: true }));
    return target;
  },

  target(stage, input) {
    const { body, isEnded, supervisor } = stage;
    if (status.isWebStage(body)) {
      joinWeb(/** @type {any} */ (asIterable(input)), {
        supervisor,
        target: body.writable ?? body,
        endsTarget: isEnded,
      });
      return body.readable ?? body;
    }
    if (!status.isStream(body)) rejectStage(body);
    const joint = { supervisor, target: body, endsTarget: isEnded };
    if (status.hasReadSide(input)) {
      const stopWatching = joinStream(input, joint);
      if (livesOn(stage)) supervisor.afterSuccess(stopWatching);
    } else if (status.isIterable(input)) {
      joinIterable(input, joint);
    } else {
      const kinds = 'Readable, Iterable, AsyncIterable, ReadableStream, or TransformStream';
      throw invalidArgType('val', `an instance of ${kinds}`, input);
    }
    return body;
  },
};

/** @param {Stage} stage */
function roleOf({ body, index, isLast }) {
  if (typeof body !== 'function') return index === 0 ? 'source' : 'target';
  if (index === 0) return 'sourceFunction';
  return isLast ? 'destinationFunction' : 'transformFunction';
}

/** @type {(stage: Stage) => boolean} A last stage that can be read is still of use after the pipeline. */
const livesOn = ({ body, isLast }) => isLast && Boolean(status.isReadable(body));

/** @param {Stage} stage A stream. */
function supervise(stage) {
  const { body, index, isLast, isEnded, supervisor } = stage;
  if (isEnded) {
    const stopWatching = supervisor.adopt(body, { readable: !isLast, writable: index > 0 });
    if (livesOn(stage)) supervisor.afterSuccess(stopWatching);
  }
  /** @type {Callback} */
  const onError = (error) => {
    if (error && error.name !== 'AbortError' && !isEarlyClose(error)) supervisor.interrupt(error);
  };
  body.on('error', onError);
  if (livesOn(stage)) supervisor.afterSuccess(() => body.off('error', onError));
}

/** @param {{ closed?: boolean, destroyed?: boolean } | undefined} target */
function checkIsOpen(target) {
  if (rules.pipelineChecksTargets && (target?.closed || target?.destroyed)) {
    throw plainError('ERR_STREAM_UNABLE_TO_PIPE', 'Cannot pipe to a closed or destroyed stream');
  }
}

/** @type {(args: any[], callback: Callback, options?: { end?: boolean, signal?: { aborted: boolean } }) => unknown} */
function start(args, callback, { end, signal } = {}) {
  const bodies = args.length === 1 && Array.isArray(args[0]) ? args[0] : args;
  if (bodies.length < 2) throw codedError(TypeError, 'ERR_MISSING_ARGS', 'The "streams" argument must be specified');
  checkSignal(signal, 'options.signal');
  const supervisor = new Supervisor(callback, signal);
  let output;
  for (const [index, body] of bodies.entries()) {
    const isLast = index === bodies.length - 1;
    const stage = { body, index, isLast, isEnded: !isLast || end !== false, supervisor };
    if (status.isStream(body)) {
      checkIsOpen(bodies[index + 1]);
      supervise(stage);
    }
    output = CONNECT[roleOf(stage)](stage, output);
  }
  supervisor.start();
  return output;
}

/** @param {any[]} args The stages, and last the callback. */
function pipeline(...args) {
  checkType(args.at(-1), 'function', 'streams[stream.length - 1]');
  const callback = args.pop();
  return start(args, callback);
}

/** @param {any[]} args The stages, and last the options if there are any. */
function whenPiped(...args) {
  return new Promise((resolve, reject) => {
    const last = args.at(-1);
    const hasOptions =
      last &&
      typeof last === 'object' &&
      !status.isStream(last) &&
      !status.isIterable(last) &&
      !status.isWebStage(last);
    const options = hasOptions ? args.pop() : undefined;
    start(args, (error, result) => (error ? reject(error) : resolve(result)), options);
  });
}

module.exports = { pipeline, whenPiped };
