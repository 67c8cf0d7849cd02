// Stack traces in V8's format. They hold the program's frames and the built-ins that it called.
'use strict';

const { isLibrary } = require('./stack.js');
const { placeOf, positionOf } = require('./places.js');

/** The built-ins whose methods appear as frames, by the name that V8 gives their receiver. */
const OWNERS = /** @type {[string, object][]} */ ([
  ...[Array, Map, Set, String, Number, RegExp].map((type) => [type.name, type.prototype]),
  ...Object.entries({ Array, JSON, Object, Promise, Reflect }),
]);

/**
 * @typedef {object} Frame
 * @property {string | null} name
 * @property {string | null} [owner]
 * @property {string} [file]
 * @property {SourceSpan} [at]
 * @property {boolean} constructs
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
    return this.#frame.owner ? this.#frame.name : null;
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
    return this.#frame.constructs;
  }

  isToplevel() {
    return !this.#frame.owner && !this.#frame.constructs;
  }

  toString() {
    const { name, owner, file, at, constructs } = this.#frame;
    const where = at ? `${file}:${at.line}:${at.column}` : '<anonymous>';
    if (constructs) return `new ${name ?? '<anonymous>'} (${where})`;
    if (owner) return `${owner}.${name ?? '<anonymous>'} (${where})`;
    return name ? `${name} (${where})` : where;
  }
}

for (const name of ['isNative', 'isEval', 'isAsync', 'isPromiseAll']) {
  Object.defineProperty(CallSite.prototype, name, { value: () => false });
}
require('./unmodelled.js').refuseCalls(CallSite.prototype, 'CallSite', ['getThis', 'getFunction', 'getEvalOrigin']);

/**
 * The library wraps a few built-ins.
 * @param {EngineSite} site
 */
const isBuiltIn = (site) =>
  site.isNative() || [JSON.parse, JSON.stringify, [].sort].some((it) => it === site.getFunction());

/** @param {EngineSite} site */
function toCallSite(site) {
  const [name, constructs] = [site.getFunctionName(), site.isConstructor()];
  if (isBuiltIn(site)) {
    const holds = (/** @type {object} */ holder) => Object.getOwnPropertyDescriptor(holder, name ?? '')?.value;
    const owner = OWNERS.find(([, holder]) => holds(holder) && holds(holder) === site.getFunction())?.[0];
    return owner || constructs ? new CallSite({ name, owner, constructs }) : undefined;
  }
  const [place, file] = [placeOf(site), site.getFileName() ?? ''];
  if (!place) return undefined;
  const owner = place.topLevel && file.startsWith('/') ? 'Object' : place.owner;
  return new CallSite({ name: place.topLevel ? null : name, owner, file, at: positionOf(site, place), constructs });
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
 * @param {number} limit
 * @returns {unknown} Text, unless the program's `Error.prepareStackTrace` gives something else.
 */
function formatStack(error, sites, limit) {
  const callSites = visibleSites(error, sites)
    .flatMap((site) => toCallSite(site) ?? [])
    .slice(0, Math.max(limit, 0));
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
