// `util`. Its larger parts load when they are first read.
'use strict';

const { checkObject, checkSignal, checkType, codedError, invalidArgType } = require('../../web/errors.js');
const { exportLazily } = require('../../language/lazy-exports.js');
const { refuseCalls } = require('../../language/unmodelled.js');

const { classOf } = binding('values');
const CUSTOM = Symbol.for('nodejs.util.promisify.custom');
/** On a function whose callback gets several values: the names under which its promise gives them. */
const VALUE_NAMES = Symbol.for('nodejs.util.promisify.customArgs');

/** @type {(message: string, code?: string) => void} */
const warnDeprecated = (message, code) => require('../process/warnings.js').warn(message, 'DeprecationWarning', code);

/** @type {(promised: Function) => Function} */
const markPromisified = (promised) => Object.defineProperty(promised, CUSTOM, { value: promised, configurable: true });

/** @param {any} original */
function promisify(original) {
  checkType(original, 'function', 'original');
  if (original[CUSTOM]) {
    checkType(original[CUSTOM], 'function', 'util.promisify.custom');
    return markPromisified(original[CUSTOM]);
  }
  /** @type {string[] | undefined} */
  const names = original[VALUE_NAMES];
  /** @type {(this: unknown, ...args: unknown[]) => Promise<unknown>} */
  const promised = function (...args) {
    return new Promise((resolve, reject) => {
      /** @type {(error: unknown, ...values: unknown[]) => void} */
      const settle = (error, ...values) => {
        if (error) reject(error);
        else if (names && values.length > 1) resolve(Object.fromEntries(names.map((name, at) => [name, values[at]])));
        else resolve(values[0]);
      };
      const result = Reflect.apply(original, this, [...args, settle]);
      if (rules.warnsOfPromisifiedPromise && classOf(result) === 'Promise') {
        warnDeprecated('Calling promisify on a function that returns a Promise is likely a mistake.', 'DEP0174');
      }
    });
  };
  markPromisified(Object.setPrototypeOf(promised, Object.getPrototypeOf(original)));
  return Object.defineProperties(promised, Object.getOwnPropertyDescriptors(original));
}
promisify.custom = CUSTOM;

/** @param {unknown} reason */
function truthyReason(reason) {
  if (reason) return reason;
  const error = codedError(Error, 'ERR_FALSY_VALUE_REJECTION', 'Promise was rejected with falsy value');
  return Object.assign(error, { reason });
}

/**
 * The callback runs in a tick that the promise's reaction queues.
 * @param {Function} original
 */
function callbackify(original) {
  checkType(original, 'function', 'original');
  /** @type {(this: unknown, ...args: any[]) => void} */
  const withCallback = function (...args) {
    const callback = args.pop();
    checkType(callback, 'function', 'last argument');
    /** @type {(...results: unknown[]) => void} */
    const answer = (...results) => {
      require('../loop.js').tick('util.callbackify', () => Reflect.apply(callback, this, results), callback);
    };
    Reflect.apply(original, this, args).then(
      (/** @type {unknown} */ value) => answer(null, value),
      (/** @type {unknown} */ reason) => answer(truthyReason(reason)),
    );
  };
  const descriptors = Object.getOwnPropertyDescriptors(original);
  if (typeof descriptors.length?.value === 'number') descriptors.length.value += 1;
  if (typeof descriptors.name?.value === 'string') descriptors.name.value += 'Callbackified';
  return Object.defineProperties(withCallback, descriptors);
}

/** @type {Set<string>} */
const warnedCodes = new Set();

/** @type {(original: Function, message: string, code?: string) => Function} */
function deprecate(original, message, code) {
  if (code !== undefined) checkType(code, 'string', 'code');
  let warned = false;
  /** @type {(this: unknown, ...args: unknown[]) => unknown} */
  const deprecated = function (...args) {
    if (!warned && !(code && warnedCodes.has(code))) warnDeprecated(message, code);
    warned = true;
    if (code) warnedCodes.add(code);
    return new.target ? Reflect.construct(original, args, new.target) : Reflect.apply(original, this, args);
  };
  if (original.prototype) deprecated.prototype = original.prototype;
  return Object.setPrototypeOf(deprecated, original);
}

/** @type {(child: Function, parent: Function) => void} */
function inherits(child, parent) {
  if (child === undefined || child === null) throw invalidArgType('ctor', 'of type function', child);
  if (parent === undefined || parent === null) throw invalidArgType('superCtor', 'of type function', parent);
  if (parent.prototype === undefined) throw invalidArgType('superCtor.prototype', 'of type object', undefined);
  Object.defineProperty(child, 'super_', { value: parent, writable: true, configurable: true });
  Object.setPrototypeOf(child.prototype, parent.prototype);
}

/**
 * `NODE_DEBUG` is read before the program starts, and is not set, so every section is off.
 * @type {(section: string, onFirstUse?: (logger: Function) => void) => Function}
 */
function debuglog(_section, onFirstUse) {
  const logger = Object.assign(
    () => {
      const notify = onFirstUse;
      onFirstUse = undefined;
      if (typeof notify === 'function') notify(logger);
    },
    { enabled: false },
  );
  return logger;
}

/** @type {(signal: any, resource: object) => Promise<unknown>} */
async function aborted(signal, resource) {
  checkSignal(signal ?? null, 'signal');
  if (Object(resource) !== resource) checkObject(resource, 'resource');
  if (signal.aborted) return Promise.resolve();
  return new Promise((resolve) => signal.addEventListener('abort', resolve, { once: true }));
}

/** @type {Record<string, unknown>} */
const util = {
  _extend: deprecate(
    (/** @type {object} */ target, /** @type {unknown} */ source) =>
      Object.assign(target, typeof source === 'object' ? source : null),
    'The `util._extend` API is deprecated. Please use Object.assign() instead.',
    'DEP0060',
  ),
  aborted,
  callbackify,
  debug: debuglog,
  debuglog,
  deprecate,
  inherits,
  /** @type {(left: unknown, right: unknown, skipPrototype?: unknown) => boolean} */
  isDeepStrictEqual(left, right, skipPrototype) {
    if (skipPrototype === true) binding('host').refuse('util.isDeepStrictEqual with skipPrototype');
    return require('../util/deep-equal.js').deepEqual(left, right, true);
  },
  promisify,
  /** @param {string} text */
  stripVTControlCharacters(text) {
    checkType(text, 'string', 'str');
    return require('../../web/inspect/terminal.js').stripTerminalCodes(text);
  },
  toUSVString: (/** @type {unknown} */ value) => binding('values').wellFormed(`${value}`),
};

/** Whoever holds `inspect` can change its default options. */
function loadInspect() {
  require('../../web/console/methods.js').shortcut.allowed = false;
  const { defaults, inspect } = require('../../web/inspect.js');
  return Object.defineProperty(inspect, 'defaultOptions', {
    get: () => defaults,
    set(options) {
      checkObject(options, 'options');
      Object.assign(defaults, options);
    },
  });
}

/** @type {(options: unknown, ...args: unknown[]) => string} */
function formatWithOptions(options, ...args) {
  if (options === null || typeof options !== 'object') checkObject(options, 'inspectOptions');
  return require('../../web/inspect.js').formatList(options, args);
}

exportLazily(util, {
  inspect: loadInspect,
  format: () => require('../../web/inspect.js').format,
  formatWithOptions: () => formatWithOptions,
  parseArgs: () => require('../util/parse-args.js').parseArgs,
  types: () => require('./util/types.js'),
  TextDecoder: () => require('../../web/text-encoding.js').TextDecoder,
  TextEncoder: () => require('../../web/text-encoding.js').TextEncoder,
  ...(rules.hasStyleText && { styleText: () => require('../util/style-text.js').styleText }),
});

if (rules.hasOldTypeChecks) {
  refuseCalls(util, 'util', [
    ...['log', 'isBoolean', 'isBuffer', 'isNull', 'isNullOrUndefined', 'isNumber', 'isString', 'isSymbol'],
    ...['isUndefined', 'isRegExp', 'isObject', 'isDate', 'isError', 'isFunction', 'isPrimitive'],
  ]);
}
refuseCalls(util, 'util', [
  ...['_errnoException', '_exceptionWithHostPort', 'isArray', 'convertProcessSignalToExitCode', 'setTraceSigInt'],
  ...['getCallSite', 'getCallSites', 'getSystemErrorMap', 'getSystemErrorName', 'getSystemErrorMessage'],
  ...['transferableAbortSignal', 'transferableAbortController', 'markPromiseAsHandled', 'debounce', 'throttle'],
  ...['parseEnv', 'MIMEType', 'MIMEParams', 'diff'],
]);

module.exports = util;
