// How the process ends: `beforeExit`, `exit`, `process.exit` and uncaught exceptions.
'use strict';

const context = require('./context.js');

const host = binding('host');

const UNCAUGHT_EXCEPTION = 1;
const THROW_IN_EXCEPTION_LISTENER = 7;
const UNSETTLED_AWAIT = 13;

const state = {
  /** @type {((error: unknown) => void) | null} */
  captureCallback: null,
  /** Whether the entry module has yet to finish its top-level `await`. */
  awaitingEntry: false,
  /** How a worker ends at an exception, in place of the report on stderr. @type {((error: unknown, code: number) => never) | null} */
  crashWorker: null,
};

/**
 * Until the program has loaded `process` it has no listeners, and this stands in for it.
 * @type {{ emit(name: string, ...args: unknown[]): boolean, exitCode?: any, _exiting?: boolean, reallyExit?: any }}
 */
let process = { emit: () => false };

/** @param {typeof process} loaded */
function attach(loaded) {
  process = Object.assign(loaded, { _exiting: isExiting() });
}

const isExiting = () => process._exiting === true;

/** @type {(name: string, ...args: unknown[]) => boolean} */
const emit = (name, ...args) => process.emit(name, ...args);

/** @param {number} otherwise */
const exitCode = (otherwise) => (process.exitCode === undefined ? otherwise : process.exitCode | 0);

function emitBeforeExit() {
  context.tracking.tracker?.enterProcess();
  emit('beforeExit', exitCode(0));
}

function emitExit() {
  context.tracking.tracker?.enterProcess();
  process._exiting = true;
  if (state.awaitingEntry && rules.exitEventSeesUnsettledAwait) process.exitCode ||= UNSETTLED_AWAIT;
  const code = exitCode(0);
  if (state.awaitingEntry) process.exitCode ??= UNSETTLED_AWAIT;
  emit('exit', code);
}

/** Ends a process that ran out of work. */
function finish() {
  if (state.awaitingEntry && rules.exitEventSeesUnsettledAwait) require('./crash.js').warnOfStuckAwaits();
  if (state.awaitingEntry) host.exit(exitCode(UNSETTLED_AWAIT), 'unsettledAwait');
  host.exit(exitCode(0), 'idle');
}

/** @param {unknown} [code] */
function exit(code) {
  if (code !== undefined) process.exitCode = code;
  if (!isExiting()) {
    process._exiting = true;
    emit('exit', process.exitCode || 0);
  }
  process.reallyExit(exitCode(0));
}

/** @param {any} code */
const reallyExit = (code) => host.exit(code | 0, 'requested');

/**
 * Gives an exception to its listeners, and returns only if there was one.
 * @param {unknown} error
 * @param {boolean} fromPromise
 */
function uncaught(error, fromPromise) {
  const { crash: crashProcess, summarise } = require('./crash.js');
  const crash = state.crashWorker ?? crashProcess;
  const origin = fromPromise ? 'unhandledRejection' : 'uncaughtException';
  const listened = state.captureCallback !== null || hasListener('uncaughtException');
  host.uncaught(summarise(error), fromPromise, listened);
  let handled = true;
  try {
    emit('uncaughtExceptionMonitor', error, origin);
    if (state.captureCallback) state.captureCallback(error);
    else handled = emit('uncaughtException', error, origin);
  } catch (second) {
    crash(second, THROW_IN_EXCEPTION_LISTENER, false);
  }
  if (handled) {
    // This makes sure that an abandoned drain is made up for, even if nothing else is left.
    require('./loop.js').keep(binding('loop').immediate('recovery', 'uncaughtException', undefined), () => {});
    return;
  }
  if (!isExiting()) {
    process._exiting = true;
    process.exitCode = UNCAUGHT_EXCEPTION;
    try {
      emit('exit', UNCAUGHT_EXCEPTION);
    } catch {
      // The first exception is the one reported.
    }
  }
  crash(error, exitCode(UNCAUGHT_EXCEPTION), fromPromise);
}

/** @param {string} name */
const hasListener = (name) => /** @type {any} */ (process).listenerCount?.(name) > 0;

module.exports = {
  attach,
  emit,
  emitBeforeExit,
  emitExit,
  exit,
  finish,
  hasListener,
  isExiting,
  reallyExit,
  state,
  uncaught,
};
