// Makes QuickJS's built-ins those of the chosen version's V8. This runs at every start.
'use strict';

const { refuse } = binding('host');
const source = binding('source');
const { chargeBuiltIn, withHalfTheStack } = binding('language');

const { defineProperty, getPrototypeOf } = Object;
const HIDDEN = { writable: true, configurable: true };
const NEVER = Infinity;

const iterators = getPrototypeOf(getPrototypeOf([].keys()));
const typedArrays = getPrototypeOf(Uint8Array.prototype);

/**
 * What QuickJS has, and the first modelled release of V8 that has it too.
 * @type {[since: number, holder: object, names: string[]][]}
 */
const ARRIVALS = [
  [113, typedArrays, ['toReversed', 'toSorted', 'with']],
  [113, Array.prototype, ['toReversed', 'toSorted', 'toSpliced', 'with']],
  [113, ArrayBuffer.prototype, ['maxByteLength', 'resizable', 'resize']],
  [113, RegExp.prototype, ['unicodeSets']],
  [113, String.prototype, ['isWellFormed', 'toWellFormed']],
  [124, globalThis, ['Iterator']],
  [
    124,
    iterators,
    ['drop', 'every', 'filter', 'find', 'flatMap', 'forEach', 'map', 'reduce', 'some', 'take', 'toArray'],
  ],
  [124, Array, ['fromAsync']],
  [124, ArrayBuffer.prototype, ['detached', 'transfer', 'transferToFixedLength']],
  [124, JSON, ['isRawJSON', 'rawJSON']],
  [124, Map, ['groupBy']],
  [124, Object, ['groupBy']],
  [124, Promise, ['withResolvers']],
  [
    124,
    Set.prototype,
    ['difference', 'intersection', 'isDisjointFrom', 'isSubsetOf', 'isSupersetOf', 'symmetricDifference', 'union'],
  ],
  [136, globalThis, ['AsyncDisposableStack', 'DisposableStack', 'Float16Array', 'SuppressedError']],
  [136, DataView.prototype, ['getFloat16', 'setFloat16']],
  [136, Error, ['isError']],
  [136, Math, ['f16round']],
  [136, Promise, ['try']],
  [136, RegExp, ['escape']],
  [146, Iterator, ['concat']],
  [146, Map.prototype, ['getOrInsert', 'getOrInsertComputed']],
  [146, Uint8Array, ['fromBase64', 'fromHex']],
  [146, Uint8Array.prototype, ['setFromBase64', 'setFromHex', 'toBase64', 'toHex']],
  [146, WeakMap.prototype, ['getOrInsert', 'getOrInsertComputed']],
  [NEVER, globalThis, ['InternalError']],
  [NEVER, iterators, ['chunks', 'includes', 'join', 'windows']],
  [NEVER, ArrayBuffer.prototype, ['immutable', 'sliceToImmutable', 'transferToImmutable']],
  [NEVER, Function.prototype, ['columnNumber', 'fileName', 'lineNumber']],
  [NEVER, Iterator, ['zip', 'zipKeyed']],
  [NEVER, Math, ['sumPrecise']],
];

/** The library uses these on every version. Where V8 lacks one, only the program reads `undefined`. */
const KEPT_FOR_LIBRARY = [
  'detached',
  'isWellFormed',
  'toReversed',
  'toSorted',
  'toSpliced',
  'toWellFormed',
  'transfer',
];

/** @type {(holder: object, name: string) => void} */
function hideFromProgram(holder, name) {
  const { value, get = () => value } = Object.getOwnPropertyDescriptor(holder, name) ?? {};
  defineProperty(holder, name, {
    get() {
      return source.isLibraryReading() ? get.call(this) : undefined;
    },
    set(replacement) {
      defineProperty(this, name, { ...HIDDEN, value: replacement });
    },
  });
}

/** @type {(holder: object, owner: string, names: string[]) => void} */
function refuseUse(holder, owner, names) {
  for (const name of names) {
    defineProperty(holder, name, {
      configurable: true,
      get: () => refuse(owner + name),
      set: (value) => defineProperty(holder, name, { ...HIDDEN, value }),
    });
  }
}

refuseUse(RegExp, 'RegExp.', [
  '$1',
  '$2',
  '$3',
  '$4',
  '$5',
  '$6',
  '$7',
  '$8',
  '$9',
  'input',
  'lastMatch',
  'lastParen',
  'leftContext',
  'rightContext',
]);
// QuickJS has no Atomics as wasm, and a native run must agree with it. A platform with threads has put in its own.
if (!Object.getOwnPropertyDescriptor(globalThis, 'Atomics')?.get) {
  const names = 'add and compareExchange exchange isLockFree load notify or store sub wait waitAsync xor';
  defineProperty(globalThis, 'Atomics', { ...HIDDEN, value: {} });
  refuseUse(Atomics, 'Atomics.', names.split(' '));
}

// V8 gives a sloppy function that is running its caller and its arguments. QuickJS throws for any other, as V8 does.
for (const name of ['caller', 'arguments']) {
  const { get } = Object.getOwnPropertyDescriptor(Function.prototype, name) ?? {};
  defineProperty(Function.prototype, name, {
    get() {
      get?.call(this);
      return source.isLibraryReading() ? null : refuse(`Function.prototype.${name}`);
    },
  });
}

const { toString } = Function.prototype;
const { parse, stringify } = JSON;
const { ceil, log2 } = Math;
const { deref } = WeakRef.prototype;
const { sort, toSorted } = Array.prototype;

/** Typical costs in V8, in nanoseconds. */
const PARSED_CHARACTER = 8;
const WRITTEN_CHARACTER = 5;
const COMPARISON = 25;

/** @type {(method: string, array: any[]) => any[]} */
function chargeForSorting(method, array) {
  const { length } = array;
  if (length >= LONG_ARRAY) chargeBuiltIn(`Array.prototype.${method}`, length * ceil(log2(length)) * COMPARISON);
  return array;
}

/** JSON of this length could be nested deeply enough to fill the stack. */
const MAY_NEST_DEEPLY = 500;

/** V8 merges runs in an array of this length or more. */
const LONG_ARRAY = 64;

/** @type {(array: unknown, compare: unknown) => boolean} */
const isShortSort = (array, compare) =>
  typeof compare === 'function' &&
  Array.isArray(array) &&
  array.length > 1 &&
  array.length < LONG_ARRAY &&
  !array.includes(undefined);

const replacements = {
  /** @this {Function} */
  toString() {
    const text = toString.call(this);
    return text.endsWith('{\n    [native code]\n}') ? text.replace(/\n */g, ' ') : source.typedText(text);
  },

  /** @type {(text: unknown, reviver?: any) => unknown} */
  parse(text, reviver) {
    const json = `${text}`;
    chargeBuiltIn('JSON.parse', json.length * PARSED_CHARACTER);
    try {
      return json.length < MAY_NEST_DEEPLY ? parse(json, reviver) : withHalfTheStack(() => parse(json, reviver));
    } catch (error) {
      throw require('./json-faults.js').ofParse(error, json);
    }
  },

  /** @type {(value: unknown, replacer?: any, space?: any) => string} */
  stringify(value, replacer, space) {
    try {
      const json = withHalfTheStack(() => stringify(value, replacer, space));
      chargeBuiltIn('JSON.stringify', (json?.length ?? 0) * WRITTEN_CHARACTER);
      return json;
    } catch (error) {
      throw require('./json-faults.js').ofStringify(error, value);
    }
  },

  /** @type {(this: any[], compare?: any) => any[]} */
  sort(compare) {
    if (!isShortSort(this, compare)) return chargeForSorting('sort', sort.call(this, compare));
    return require('./sort.js').sortShort(this, compare);
  },

  /** @type {(this: any[], compare?: any) => any[]} */
  toSorted(compare) {
    if (!isShortSort(this, compare)) return chargeForSorting('toSorted', toSorted.call(this, compare));
    return require('./sort.js').sortShort([...this], compare);
  },

  /** @type {(items: any, ...rest: any[]) => Promise<unknown>} */
  fromAsync(items, ...rest) {
    return require('./from-async.js').collect(this, items, ...rest);
  },

  /** QuickJS frees an object at once, and V8 at a time of its own choosing. */
  deref() {
    return deref.call(this) ?? refuse('WeakRef.prototype.deref of an unreachable object');
  },
};

Function.prototype.toString = replacements.toString;
Array.prototype.sort = replacements.sort;
Array.prototype.toSorted = replacements.toSorted;
Object.assign(Array, { fromAsync: replacements.fromAsync });
JSON.parse = replacements.parse;
JSON.stringify = replacements.stringify;
WeakRef.prototype.deref = replacements.deref;

for (const [since, holder, names] of ARRIVALS) {
  if (since <= rules.v8Number) continue;
  for (const name of names) {
    if (KEPT_FOR_LIBRARY.includes(name)) hideFromProgram(holder, name);
    else Reflect.deleteProperty(holder, name);
  }
}
