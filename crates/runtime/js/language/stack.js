// Gives errors V8's `stack` and wording. This runs at every start, so the work itself is in other files.
'use strict';

const { isLibrary } = require('./places.js');

const language = binding('language');
const source = binding('source');

/** @type {any} */
const EngineError = Error;
const { isError, captureStackTrace: captureEngineSites } = EngineError;
const { InternalError } = /** @type {any} */ (globalThis);
const { defineProperty } = Object;
const OVERFLOW = RangeError.prototype;
const HIDDEN = { writable: true, configurable: true };

/** The engine counts the library's frames too. */
const ENGINE_FRAMES = 40;
/** Each `finally` on the way up throws again, so the program's own `throw` is among the first few. */
const THROWS_KEPT = 64;

/** @type {WeakMap<object, EngineSite[]>} */
const origins = new WeakMap();
/** @type {WeakMap<object, number>} The depth at which each overflow of the stack happened. */
const overflows = new WeakMap();
/** @type {{ value: unknown, statements: number[] }} */
let lastThrown = { value: undefined, statements: [] };
/** An object whose `stack` is to be the engine's own sites. */
const probe = { stack: /** @type {EngineSite[]} */ ([]) };

/** The kinds of error that the engine throws. */
const ENGINE_TYPES = [TypeError, RangeError, ReferenceError, SyntaxError, URIError, InternalError];

/** @param {Error} error */
const mayBeEngines = (error) =>
  Object.hasOwn(error, 'message') && ENGINE_TYPES.some((type) => Object.getPrototypeOf(error) === type.prototype);

/**
 * As in V8, the text is made when it is first read.
 * @param {object} target
 * @param {EngineSite[]} sites
 */
function attachStack(target, sites) {
  const limit = EngineError.stackTraceLimit;
  const callers = language.callers();
  let ready = typeof limit !== 'number';
  /** @type {unknown} */
  let stack;
  origins.set(target, sites);
  defineProperty(target, 'stack', {
    configurable: true,
    enumerable: false,
    get() {
      if (!ready) {
        ready = true;
        stack = require('./frames.js').formatStack(target, sites, callers, limit);
      }
      return stack;
    },
    set(value) {
      if (this === target) {
        ready = true;
        stack = value;
      } else {
        defineProperty(this, 'stack', { ...HIDDEN, value });
      }
    },
  });
}

/**
 * @param {any} error An error that has not been seen before.
 * @param {EngineSite[]} sites
 */
function adopt(error, sites) {
  const isEngines = mayBeEngines(error);
  const isOverflow = isEngines && error.message === 'Maximum call stack size exceeded';
  // The stack may overflow again in what follows, and then nothing later is run.
  if (isOverflow) overflows.set(error, language.noteOverflow());
  const given = Object.entries(Object.getOwnPropertyDescriptors(error));
  attachStack(error, sites);
  // In V8, `stack` is the first property.
  for (const [key, property] of given) if (delete error[key]) defineProperty(error, key, property);
  if (!isEngines || isOverflow || require('./engine-limits.js').handleEngineLimit(error)) return;

  const code = sites.find((site) => !site.isNative() && site.getFileName() !== '<input>');
  if (code && isLibrary(code)) return;
  require('./wording.js').reword(error, sites);
  if (error instanceof InternalError) Object.setPrototypeOf(error, RangeError.prototype);
}

/**
 * The engine calls this when an error is made, and again whenever anything is thrown.
 * @param {any} value
 * @param {EngineSite[]} sites
 */
function observe(value, sites) {
  if (value === probe) return sites;
  if (language.isLooking()) return '';
  if (isError(value) && !origins.has(value)) adopt(value, sites);
  noteThrow(source.statement(), value);
  noteThrow(source.lastStatement(), value);
  return '';
}

/** @type {<T>(statement: number | undefined, value: T) => T} */
function noteThrow(statement, value) {
  if (lastThrown.value !== value) lastThrown = { value, statements: [] };
  if (statement !== undefined && lastThrown.statements.length < THROWS_KEPT) lastThrown.statements.push(statement);
  return value;
}

/**
 * An error that was made on a full stack and never thrown again has not been observed.
 * @param {any} value
 */
function observeLate(value) {
  if (isError(value) && !origins.has(value) && Object.getPrototypeOf(value) === OVERFLOW) adopt(value, []);
  return value;
}

const statics = {
  /** @type {(target: object, callee?: Function) => void} */
  captureStackTrace(target, callee) {
    if (Object(target) !== target) throw new TypeError(`Invalid argument ${String(target)}`);
    captureEngineSites(probe, callee);
    attachStack(target, probe.stack);
  },
};

EngineError.prepareStackTrace = observe;
EngineError.stackTraceLimit = ENGINE_FRAMES;
defineProperty(Error, 'prepareStackTrace', { ...HIDDEN, value: undefined });
defineProperty(Error, 'stackTraceLimit', { ...HIDDEN, value: 10, enumerable: true });
EngineError.captureStackTrace = statics.captureStackTrace;
delete EngineError.prototype.stack;

/**
 * The engine makes the error of `Promise.any` with no message, and without calling `observe`.
 * @param {'message' | 'stack'} key
 * @param {string | undefined} inherited
 */
function completeAggregate(key, inherited) {
  defineProperty(AggregateError.prototype, key, {
    configurable: true,
    get() {
      if (!isError(this) || origins.has(this)) return inherited;
      attachStack(this, []);
      return defineProperty(this, 'message', { ...HIDDEN, value: 'All promises were rejected' })[key];
    },
    set(value) {
      defineProperty(this, key, { ...HIDDEN, enumerable: true, value });
    },
  });
}
completeAggregate('message', '');
completeAggregate('stack', undefined);

module.exports = {
  noteThrow,
  observeLate,
  /**
   * Ends the run at Hexloop's limit if `error` is the overflow of a stack that is smaller than Node's.
   * @param {any} error
   */
  stopIfOutOfStack(error) {
    const depth = overflows.get(observeLate(error));
    if (depth !== undefined) language.stopIfStackIsSmall(depth);
  },
  /** The frames in which an error was made. */
  originOf: (/** @type {any} */ error) => origins.get(error) ?? [],
  /** The statements that made or threw `value`, oldest first, if nothing else has been thrown since. */
  throwsOf: (/** @type {unknown} */ value) => (lastThrown.value === value ? lastThrown.statements : []),
};
