// Stack traces in V8's format. They hold the program's frames and the built-ins that it called.
'use strict';

const { isInPackage, isLibrary, placeOf, positionOf } = require('./places.js');
const { methodNameOf, typeNameOf } = require('./receivers.js');
const { unwrapped } = require('./watched.js');

const language = binding('language');
const source = binding('source');

/** The built-ins whose methods appear as frames, by the name that V8 gives their receiver. */
const OWNERS = /** @type {[string, object][]} */ ([
  ...[Array, Map, Set, String, Number, RegExp].map((type) => [type.name, type.prototype]),
  ...Object.entries({ Array, JSON, Object, Promise, Reflect }),
]);

/**
 * @typedef {object} Frame
 * @property {string | null} name
 * @property {string | null} [owner]
 * @property {string | null} [method] The key under which the owner has the function.
 * @property {string} [file]
 * @property {SourceSpan} [at]
 * @property {boolean} [constructs]
 * @property {boolean} [awaits]
 * @property {number} [index] For a combinator of promises, that of the item that it waits for.
 */

let preparing = false;

class CallSite {
  #frame;

  /** @param {Frame} frame */
  constructor(frame) {
    this.#frame = frame;
  }

  getFileName() {
    return this.#frame.file ?? null;
  }

  getScriptNameOrSourceURL() {
    return this.getFileName();
  }

  getFunctionName() {
    return this.#frame.name;
  }

  getMethodName() {
    return this.#frame.method ?? null;
  }

  getTypeName() {
    return this.#frame.owner ?? null;
  }

  getLineNumber() {
    return this.#frame.at?.line ?? null;
  }

  getColumnNumber() {
    return this.#frame.at?.column ?? null;
  }

  isConstructor() {
    return this.#frame.constructs === true;
  }

  isToplevel() {
    return !this.#frame.owner && !this.#frame.constructs;
  }

  isAsync() {
    return this.#frame.awaits === true;
  }

  isPromiseAll() {
    return this.#frame.index !== undefined && this.#frame.name === 'all';
  }

  toString() {
    return this.isAsync() ? `async ${describe(this.#frame)}` : describe(this.#frame);
  }
}

/** @param {Frame} frame */
function describe({ name, owner, method, file, at, constructs, index }) {
  if (index !== undefined) return `Promise.${name} (index ${index})`;
  const where = at ? `${file}:${at.line}:${at.column}` : '<anonymous>';
  if (constructs) return `new ${name ?? '<anonymous>'} (${where})`;
  if (!owner) return name ? `${name} (${where})` : where;
  if (!name) return `${owner}.${method ?? '<anonymous>'} (${where})`;
  // An accessor or a private method stands without its owner.
  if (/^(?:[gs]et |#)/.test(name)) return `${name} (${where})`;
  return `${owner}.${name}${method && method !== name ? ` [as ${method}]` : ''} (${where})`;
}

for (const name of ['isNative', 'isEval']) {
  Object.defineProperty(CallSite.prototype, name, { value: () => false });
}
require('./unmodelled.js').refuseCalls(CallSite.prototype, 'CallSite', ['getThis', 'getFunction', 'getEvalOrigin']);

/**
 * The library wraps a few built-ins.
 * @param {EngineSite} site
 */
const isBuiltIn = (site) =>
  site.isNative() || [JSON.parse, JSON.stringify, [].sort].some((it) => it === site.getFunction());

/**
 * @param {EngineSite} site
 * @returns {Frame | undefined}
 */
function builtInFrame(site) {
  const name = site.getFunctionName();
  const constructs = site.isConstructor();
  const builtIn = site.getFunction();
  // V8 constructs an array without a frame.
  if (builtIn === Array) return undefined;
  const holds = (/** @type {object} */ holder) =>
    builtIn !== undefined && unwrapped(Object.getOwnPropertyDescriptor(holder, name ?? '')?.value) === builtIn;
  const owner = OWNERS.find(([, holder]) => holds(holder))?.[0];
  return owner || constructs ? { name, owner, method: name, constructs } : undefined;
}

/** @type {(receiver: object | undefined, method: Function | undefined, name: string | null) => Partial<Frame>} */
function namesOn(receiver, method, name) {
  if (receiver === undefined || receiver === globalThis) return { owner: null };
  return { owner: typeNameOf(receiver), method: methodNameOf(receiver, method, name) };
}

/**
 * @param {EngineSite} site
 * @param {Caller[]} running The calls that no frame has claimed, innermost first.
 * @returns {Frame | undefined}
 */
function programFrame(site, running) {
  const place = placeOf(site);
  if (!place) return undefined;
  const file = site.getFileName() ?? '';
  const frame = { file, at: positionOf(site, place), constructs: site.isConstructor() };
  // A CommonJS file is the body of a function with arguments, and an ES module is not.
  const isCommonJs = file.startsWith('/') || Boolean(site.getFunction()?.length);
  if (place.topLevel) return { ...frame, name: null, owner: isCommonJs ? 'Object' : null };

  const name = site.getFunctionName();
  const isCalled = (/** @type {Caller} */ call) => {
    const { file: number, span } = source.site(call.function ?? 0);
    return span.start === place.functionStart && (!isInPackage(site) || source.idOf(number) === file);
  };
  const index = running.findIndex(isCalled);
  const receiver = running.splice(0, index + 1).at(-1)?.receiver;
  // An arrow function or a package's function does not report its receiver, so it goes by where it is written.
  if (receiver === undefined && (place.inArrow || isInPackage(site)) && place.owner)
    return { ...frame, name, owner: place.owner, method: name };
  return { ...frame, name, ...namesOn(receiver, site.getFunction(), name) };
}

/**
 * @param {Caller} caller
 * @returns {Frame}
 */
function awaitingFrame({ function: callee = 0, awaitsAt = 0, receiver, combinator, index }) {
  if (combinator) return { name: combinator, index, awaits: true };
  const { file, span, label } = source.site(awaitsAt);
  const name = language.functionName(callee) ?? null;
  // A `for await` waits at its variable.
  const skipped = /^for\s+await\s*\(\s*(?:(?:const|let|var)\b\s*)?/.exec(label)?.[0].length ?? 0;
  const at = { ...span, start: span.start + skipped, column: span.column + skipped };
  return { name, file: source.idOf(file), at, awaits: true, ...namesOn(receiver, undefined, name) };
}

/**
 * Leaves out the library, the built-ins that it called, and the constructors of the error itself.
 * @param {object} error
 * @param {EngineSite[]} sites
 */
function visibleSites(error, sites) {
  const calledByProgram = (/** @type {number} */ index) => sites[index + 1] && !isLibrary(sites[index + 1]);
  const visible = sites.filter((site, index) => (isBuiltIn(site) ? calledByProgram(index) : !isLibrary(site)));
  const builds = (/** @type {EngineSite} */ site) =>
    site.isConstructor() && Object.prototype.isPrototypeOf.call(site.getFunction()?.prototype ?? {}, error);
  while (visible.length > 0 && builds(visible[0])) visible.shift();
  return visible;
}

/** @param {object} error */
function headingOf(error) {
  try {
    return Error.prototype.toString.call(error);
  } catch {
    return '<error>';
  }
}

/**
 * @param {object} error
 * @param {EngineSite[]} sites
 * @param {Caller[]} callers
 * @param {number} limit
 * @returns {unknown} Text, unless the program's `Error.prepareStackTrace` gives something else.
 */
function formatStack(error, sites, callers, limit) {
  const isAwaiting = (/** @type {Caller} */ caller) => caller.awaitsAt !== undefined || caller.combinator !== undefined;
  const running = callers.filter((caller) => !isAwaiting(caller));
  const callSites = visibleSites(error, sites)
    .flatMap((site) => (isBuiltIn(site) ? builtInFrame(site) : programFrame(site, running)) ?? [])
    .concat(callers.filter(isAwaiting).map(awaitingFrame))
    .slice(0, Math.max(limit, 0))
    .map((frame) => new CallSite(frame));
  const { prepareStackTrace } = /** @type {any} */ (Error);
  if (typeof prepareStackTrace !== 'function' || preparing) {
    return [headingOf(error), ...callSites].join('\n    at ');
  }
  preparing = true;
  try {
    return prepareStackTrace.call(Error, error, callSites);
  } finally {
    preparing = false;
  }
}

module.exports = { formatStack, visibleSites };
