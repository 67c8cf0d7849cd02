// `mock`: functions, methods and properties that record their use.
'use strict';

const { checkInteger, checkObject, checkType, invalidArgType, invalidArgValue } = require('../../web/errors.js');

/** What a mock does at each use: the same each time, apart from the uses that have an answer of their own. */
class Script {
  /** @type {Map<number, unknown>} */
  #exceptions = new Map();
  /** @type {object[]} */
  uses = [];

  /** @param {any} usual */
  constructor(usual) {
    this.usual = usual;
  }

  /** @type {(answer: unknown, index: number | undefined, name: string) => void} */
  setOnce(answer, index, name) {
    checkInteger(index ?? this.uses.length, name, this.uses.length);
    this.#exceptions.set(index ?? this.uses.length, answer);
  }

  next() {
    const index = this.uses.length;
    const answer = this.#exceptions.has(index) ? this.#exceptions.get(index) : this.usual;
    this.#exceptions.delete(index);
    return answer;
  }
}

class MockFunctionContext {
  #script;
  #restore;

  /**
   * @param {Script} script
   * @param {() => void} restore
   */
  constructor(script, restore) {
    this.#script = script;
    this.#restore = restore;
  }

  get calls() {
    return [...this.#script.uses];
  }

  callCount() {
    return this.#script.uses.length;
  }

  /** @param {Function} implementation */
  mockImplementation(implementation) {
    checkType(implementation, 'function', 'implementation');
    this.#script.usual = implementation;
  }

  /** @type {(implementation: Function, onCall?: number) => void} */
  mockImplementationOnce(implementation, onCall) {
    checkType(implementation, 'function', 'implementation');
    this.#script.setOnce(implementation, onCall, 'onCall');
  }

  restore() {
    this.#restore();
  }

  resetCalls() {
    this.#script.uses = [];
  }
}

/**
 * @param {Function} original
 * @param {Function} implementation
 * @param {number} times After so many calls the original is back.
 * @param {() => void} [putBack] For a mock that stands in an object.
 * @returns {Function & { mock: MockFunctionContext }}
 */
function mockFunction(original, implementation, times, putBack) {
  if (times !== Infinity) checkInteger(times, 'options.times', 1);
  const script = new Script(implementation);
  const mock = new MockFunctionContext(script, putBack ?? (() => void (script.usual = original)));
  /** @type {(args: unknown[], receiver: unknown, target: unknown, call: (run: Function) => any) => any} */
  const record = (args, receiver, target, call) => {
    const run = script.next();
    if (script.uses.length + 1 === times) mock.restore();
    /** @type {Record<string, unknown>} */
    const use = { __proto__: null, arguments: args, error: undefined, result: undefined, stack: new Error(), target };
    try {
      return (use.result = call(run));
    } catch (error) {
      throw (use.error = error);
    } finally {
      use.this = target ? use.result : receiver;
      script.uses.push(use);
    }
  };
  return new Proxy(/** @type {any} */ (original), {
    apply: (_, receiver, args) => record(args, receiver, undefined, (run) => Reflect.apply(run, receiver, args)),
    construct: (target, args, made) => record(args, undefined, target, (run) => Reflect.construct(run, args, made)),
    get: (target, key, receiver) => (key === 'mock' ? mock : Reflect.get(target, key, receiver)),
  });
}

class MockPropertyContext {
  #script;
  #restore;

  /**
   * @param {object} object
   * @param {PropertyKey} key
   * @param {unknown[]} replacement Empty to keep the value.
   */
  constructor(object, key, replacement) {
    const original = Object.getOwnPropertyDescriptor(object, key);
    if (!original) throw invalidArgValue('propertyName', key, 'is not a property of the object');
    const script = (this.#script = new Script(replacement.length > 0 ? replacement[0] : Reflect.get(object, key)));
    this.#restore = () => Object.defineProperty(object, key, original);
    /** @type {(type: string) => unknown} */
    const record = (type) => {
      const value = script.next();
      script.uses.push({ __proto__: null, type, value, stack: new Error() });
      return value;
    };
    const set = (/** @type {unknown} */ value) => {
      if (original.writable === false) throw invalidArgValue('propertyName', key, 'cannot be set');
      script.usual = value;
      script.usual = record('set');
    };
    Object.defineProperty(object, key, { get: () => record('get'), set });
  }

  get accesses() {
    return [...this.#script.uses];
  }

  accessCount() {
    return this.#script.uses.length;
  }

  /** @param {unknown} value */
  mockImplementation(value) {
    this.#script.usual = value;
  }

  /** @type {(value: unknown, onAccess?: number) => void} */
  mockImplementationOnce(value, onAccess) {
    this.#script.setOnce(value, onAccess, 'onAccess');
  }

  resetAccesses() {
    this.#script.uses = [];
  }

  restore() {
    this.#restore();
  }
}

/** @type {(object: object | null, key: PropertyKey) => PropertyDescriptor | undefined} */
const findProperty = (object, key) =>
  object
    ? (Object.getOwnPropertyDescriptor(object, key) ?? findProperty(Object.getPrototypeOf(object), key))
    : undefined;

/**
 * Separates optional functions from the options that may follow them.
 * @type {(args: any[], ...names: string[]) => [any, ...(Function | undefined)[]]}
 */
function withOptions(args, ...names) {
  const found = args.findIndex((it) => typeof it === 'object' && it !== null);
  const at = found === -1 ? names.length : found;
  const functions = args.slice(0, at);
  functions.forEach((it, index) => it === undefined || checkType(it, 'function', names[index]));
  return [args[at] ?? {}, ...functions];
}

class MockTracker {
  /** @type {{ restore(): void }[]} */
  #mocks = [];
  /** @type {{ reset(): void } | undefined} */
  #timers;

  get timers() {
    return rules.hasMockTimers ? (this.#timers ??= new (require('./mock-timers.js').MockTimers)()) : undefined;
  }

  /** @param {unknown[]} args The original, an implementation and options. */
  fn(...args) {
    const [{ times = Infinity }, original = function () {}, implementation] = withOptions(
      args,
      'original',
      'implementation',
    );
    return this.#keep(mockFunction(original, implementation ?? original, times));
  }

  /** @type {(object: any, name: PropertyKey, ...args: unknown[]) => Function} */
  method(object, name, ...args) {
    if (typeof object !== 'function') checkObject(object, 'object');
    if (typeof name !== 'string' && typeof name !== 'symbol') {
      throw invalidArgType('methodName', 'one of type string or symbol', name);
    }
    const [{ getter = false, setter = false, times = Infinity }, implementation] = withOptions(args, 'implementation');
    if (getter && setter) throw invalidArgValue('options.setter', setter, "cannot be used with 'options.getter'");
    // Many of the library's members are plain ones only once they have been read.
    if (!getter && !setter) Reflect.get(object, name);
    const property = findProperty(object, name);
    const part = getter ? 'get' : setter ? 'set' : 'value';
    const original = property?.[part];
    if (!property || typeof original !== 'function') throw invalidArgValue('methodName', original, 'must be a method');
    const putBack = () => Object.defineProperty(object, name, property);
    const mocked = mockFunction(original, implementation ?? original, times, putBack);
    Object.defineProperty(object, name, { ...property, [part]: mocked });
    return this.#keep(mocked);
  }

  /** @type {(object: any, name: PropertyKey, ...args: unknown[]) => Function} */
  getter(object, name, ...args) {
    const [options, implementation] = withOptions(args, 'implementation');
    return this.method(object, name, implementation, { ...options, getter: true });
  }

  /** @type {(object: any, name: PropertyKey, ...args: unknown[]) => Function} */
  setter(object, name, ...args) {
    const [options, implementation] = withOptions(args, 'implementation');
    return this.method(object, name, implementation, { ...options, setter: true });
  }

  /** @type {(object: any, name: PropertyKey, ...replacement: unknown[]) => object} */
  property(object, name, ...replacement) {
    checkObject(object, 'object');
    const mock = new MockPropertyContext(object, name, replacement);
    return this.#keep(new Proxy(object, { get: (target, key) => (key === 'mock' ? mock : target[key]) }));
  }

  reset() {
    this.restoreAll();
    this.#timers?.reset();
    this.#mocks = [];
  }

  restoreAll() {
    for (const mock of this.#mocks) mock.restore();
  }

  /** @type {<T extends { mock: { restore(): void } }>(mocked: T) => T} */
  #keep(mocked) {
    this.#mocks.push(mocked.mock);
    return mocked;
  }
}
if (!rules.mocksProperties) Reflect.deleteProperty(MockTracker.prototype, 'property');

module.exports = { MockTracker };
