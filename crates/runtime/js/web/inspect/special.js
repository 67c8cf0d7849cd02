// The outlines of everything but plain objects and arrays, and what only unusual options print.
'use strict';

const { kindOf } = require('../../language/function-kinds.js');
const { isLanguageClass, isModuleNamespace, label, ownConstructor, plainLabel } = require('./names.js');
const { behindProxies } = require('./proxies.js');
const { counted, unstyled } = require('./text.js');

const { classOf, namedKeys, peekIterator, promiseState, proxyParts } = binding('values');
const { getOwnPropertyDescriptor, getPrototypeOf } = Object;

/** @typedef {InstanceType<typeof import('./printer.js').Printer>} Printer */
/** @typedef {(printer: Printer, subject: Subject) => Partial<Outline> | undefined} Outliner */

/**
 * Prints as many of `count` items as the options allow.
 * @param {number} count
 * @param {number} limit
 * @param {(index: number) => string} print
 */
function firstItems(count, limit, print) {
  const entries = [];
  while (entries.length < count && entries.length < limit) entries.push(print(entries.length));
  if (entries.length < count) entries.push(`... ${counted(count - entries.length, 'more item')}`);
  return entries;
}

/** @type {(subject: Subject) => string} */
const tagSuffix = ({ name, tag }) => (tag !== '' && tag !== name ? ` [${tag}]` : '');

/** @type {Outliner} */
function callable(printer, subject) {
  const { value, name } = subject;
  const kind = kindOf(value);
  const isClass =
    getOwnPropertyDescriptor(value, 'prototype')?.writable === false &&
    Reflect.apply(Function.prototype.toString, value, []).startsWith('class');
  if (isClass) {
    const own = (Object.hasOwn(value, 'name') && value.name) || '(anonymous)';
    const maker = name === 'Function' || name === null ? '' : ` [${name}]`;
    const parent = name === null ? '[null prototype]' : getPrototypeOf(value).name;
    return {
      lead: `[class ${own}${maker}${tagSuffix(subject)}${parent ? ` extends ${parent}` : ''}]`,
      style: 'special',
    };
  }
  const type = /^(Async)?(Generator)?Function$/.test(kind) ? kind : 'Function';
  const own = typeof value.name === 'string' ? value.name : printer.print(value.name, 0);
  const head = `[${type}${name === null ? ' (null prototype)' : ''}${own === '' ? ' (anonymous)' : `: ${own}`}]`;
  return { lead: head + (name === type || name === null ? '' : ` ${name}`) + tagSuffix(subject), style: 'special' };
}

/** @type {Outliner} */
function collection(printer, subject) {
  const { value, kind } = subject;
  if (subject.name !== null && !(Symbol.iterator in value)) return undefined;
  const isMap = kind === 'Map';
  const [flat] = peekIterator(Reflect.apply(isMap ? Map.prototype.entries : Set.prototype.values, value, []));
  const size = isMap ? flat.length / 2 : flat.length;
  const limit = rules.limitsCollectionItems ? printer.options.maxArrayLength : Infinity;
  /** @type {(depth: number) => string[]} */
  const items = (depth) =>
    firstItems(size, limit, (index) =>
      isMap
        ? `${printer.child(flat[2 * index], depth)} => ${printer.child(flat[2 * index + 1], depth)}`
        : printer.child(flat[index], depth),
    );
  return { open: `${label(subject, kind, size)} {`, items: size > 0 ? items : undefined };
}

/** @type {Outliner} */
function iterator(printer, { value, kind, tag }) {
  const [flat, paired] = peekIterator(value);
  /** @type {(index: number, depth: number) => string} */
  const pair = (index, depth) => {
    printer.indent += 2;
    const halves = flat.slice(2 * index, 2 * index + 2).map((half) => printer.print(half, depth));
    const text = printer.arrange(halves, { lead: '', open: '[', close: ']' }, depth);
    printer.indent -= 2;
    return text;
  };
  return {
    open: `${tag === kind || tag === '' ? '' : `[${tag}] `}[${paired ? kind.replace('Iterator', 'Entries') : kind}] {`,
    items: (depth) =>
      firstItems(paired ? flat.length / 2 : flat.length, printer.options.maxArrayLength, (index) =>
        paired ? pair(index, depth) : printer.child(flat[index], depth),
      ),
  };
}

/**
 * The getters that a buffer or a view shows as if they were its properties.
 * @param {Printer} printer
 * @param {any} value
 * @param {string[]} names
 * @param {number} depth
 */
function fields(printer, value, names, depth) {
  return names.map((name) => {
    const key = rules.bracketsBufferFields ? printer.style(`[${name}]`, 'string') : name;
    return `${key}: ${printer.child(value[name], depth)}`;
  });
}

/** @type {Outliner} */
function typedArray(printer, subject) {
  const { value, kind } = subject;
  const { showHidden, maxArrayLength } = printer.options;
  const length = Reflect.get(Uint8Array.prototype, 'length', value);
  /** @type {(depth: number) => string[]} */
  const items = (depth) => {
    const entries = firstItems(length, maxArrayLength, (index) => printer.primitive(value[index], printer.style));
    if (!showHidden) return entries;
    /** @type {(name: string) => string} */
    const key = (name) => (rules.bracketsBufferFields ? printer.style(`[${name}]`, 'string') : `[${name}]`);
    for (const name of ['BYTES_PER_ELEMENT', 'length', 'byteLength', 'byteOffset']) {
      entries.push(`${key(name)}: ${printer.child(value[name], depth)}`);
    }
    const [size] = fields(printer, value.buffer, ['byteLength'], depth);
    return [...entries, `${key('buffer')}: ${classOf(value.buffer)} { ${size} }`];
  };
  return {
    keys: namedKeys(value, showHidden),
    open: `${label(subject, kind, length)} [`,
    list: true,
    items: length > 0 || showHidden ? items : undefined,
  };
}

/** @type {Outliner} */
function arrayBuffer(printer, subject) {
  const { value, kind } = subject;
  const contents = () => {
    if (value.detached) return printer.style('(detached)', 'special');
    const bytes = new Uint8Array(value);
    const shown = Array.from(bytes.subarray(0, printer.options.maxArrayLength), (byte) =>
      byte.toString(16).padStart(2, '0'),
    );
    const rest = bytes.length > shown.length ? ` ... ${counted(bytes.length - shown.length, 'more byte')}` : '';
    return `${printer.style('[Uint8Contents]', 'special')}: <${shown.join(' ')}${rest}>`;
  };
  return {
    open: `${label(subject, kind)} {`,
    items: (depth) => [contents(), ...fields(printer, value, ['byteLength'], depth)],
  };
}

/** @type {Outliner} */
function boxed(printer, subject) {
  const { value, kind, name } = subject;
  const primitive = Reflect.get(globalThis, kind).prototype.valueOf.call(value);
  const maker = name === kind ? '' : ` (${name ?? 'null prototype'})`;
  return {
    keys: printer.keys(value).slice(kind === 'String' ? primitive.length : 0),
    lead: `[${kind}${maker}: ${printer.primitive(primitive, unstyled)}]${tagSuffix(subject)}`,
    style: kind.toLowerCase(),
  };
}

/** @type {Outliner} */
function weakCollection(printer, subject) {
  if (printer.options.showHidden) binding('host').refuse(`inspecting the entries of a ${subject.kind}`);
  return { open: `${label(subject, subject.kind)} {`, items: () => [printer.style('<items unknown>', 'special')] };
}

/** @type {(subject: Subject, text: string) => string} */
function afterUnusualLabel(subject, text) {
  const shown = label(subject, subject.kind);
  return shown === subject.kind ? text : `${shown} ${text}`;
}

/** @type {Record<string, Outliner | undefined>} */
const OUTLINERS = {
  Map: collection,
  Set: collection,
  'Map Iterator': iterator,
  'Set Iterator': iterator,
  ArrayBuffer: arrayBuffer,
  SharedArrayBuffer: arrayBuffer,
  Number: boxed,
  String: boxed,
  Boolean: boxed,
  BigInt: boxed,
  Symbol: boxed,
  WeakMap: weakCollection,
  WeakSet: weakCollection,
  DataView: (printer, subject) => ({
    open: `${label(subject, 'DataView')} {`,
    items: (depth) => fields(printer, subject.value, ['byteLength', 'byteOffset', 'buffer'], depth),
  }),
  Promise: (printer, subject) => ({
    open: `${label(subject, 'Promise')} {`,
    items(depth) {
      const [state, result] = promiseState(subject.value);
      const mark = printer.style(`<${state}>`, 'special');
      if (state === 'pending') return [mark];
      return [(state === 'rejected' ? `${mark} ` : '') + printer.child(result, depth)];
    },
  }),
  RegExp(printer, subject) {
    if (printer.options.colors && rules.highlightsRegExps) binding('host').refuse('inspecting a RegExp in colour');
    const source = RegExp.prototype.toString.call(subject.name === null ? new RegExp(subject.value) : subject.value);
    const keys = printer.tooDeep(subject.depth) ? [] : undefined;
    return { keys, lead: afterUnusualLabel(subject, source), style: 'regexp' };
  },
  Date(_, subject) {
    const { getTime, toISOString } = Date.prototype;
    const text = Number.isNaN(getTime.call(subject.value)) ? 'Invalid Date' : toISOString.call(subject.value);
    return { lead: afterUnusualLabel(subject, text), style: 'date' };
  },
};

/** @type {Outliner} */
function address(printer, { value, depth }) {
  if (!rules.printsUrlAsAddress) return { open: 'URL {', items: () => [] };
  return printer.tooDeep(depth) ? undefined : { lead: value.href };
}

/** @type {Outliner} */
function moduleNamespace(printer, subject) {
  const { value } = subject;
  const names = Reflect.ownKeys(value).filter((key) => typeof key === 'string' || printer.options.showHidden);
  /** @type {(name: string | symbol, depth: number) => string} */
  const entry = (name, depth) => {
    try {
      return printer.property(value, name, depth);
    } catch (error) {
      if (!(error instanceof ReferenceError)) throw error;
      return `${printer.key(name, false)}: ${printer.style('<uninitialized>', 'special')}`;
    }
  };
  return { keys: [], open: `${label(subject, 'Module')} {`, items: (depth) => names.map((name) => entry(name, depth)) };
}

/**
 * @param {Subject} subject
 * @returns {Outliner | undefined}
 */
function outlinerOf({ value, kind, name, tag }) {
  if (typeof value === 'function') return callable;
  if (kind !== 'DataView' && ArrayBuffer.isView(value)) return typedArray;
  if (name === 'Object' && !kind.endsWith('Iterator')) {
    return kind === 'Arguments' ? () => ({ open: '[Arguments] {' }) : undefined;
  }
  if (kind === 'Error' || value instanceof Error) return require('./error.js').outline;
  if (name === null && isModuleNamespace(value)) return moduleNamespace;
  return tag === 'URL' ? address : OUTLINERS[kind];
}

/**
 * @param {Printer} printer
 * @param {Subject} subject
 * @returns {Outline}
 */
function outline(printer, subject) {
  const plain = subject.name === 'Object' && subject.tag === '';
  const found = outlinerOf(subject)?.(printer, subject) ?? { open: plain ? '{' : `${plainLabel(subject)} {` };
  return { ...found, keys: found.keys ?? printer.keys(subject.value) };
}

/**
 * Prints a proxy without springing its traps.
 * @param {Printer} printer
 * @param {unknown} proxy
 * @param {number} depth
 * @returns {string}
 */
function printProxy(printer, proxy, depth) {
  const parts = proxyParts(proxy);
  const { style } = printer;
  if (parts.length > 0 && printer.options.showProxy) {
    if (printer.tooDeep(depth)) return style('Proxy [Array]', 'special');
    const entries = parts.map((part) => printer.child(part, depth + 1));
    return printer.arrange(entries, { lead: '', open: 'Proxy [', close: ']' }, depth + 1);
  }
  const target = behindProxies(proxy);
  if (target === null) return style('<Revoked Proxy>', 'special');
  const custom = printer.custom(target, proxy, depth);
  if (custom !== undefined) return custom;
  const marked = rules.marksProxies && !printer.ancestors.includes(target);
  let text = printer.object(target, classOf(target), depth);
  for (let layer = proxy; marked && layer !== target; [layer] = proxyParts(layer)) {
    text = style('Proxy(', 'special') + text + style(')', 'special');
  }
  return text;
}

/**
 * @param {Printer} printer
 * @param {() => unknown} read
 * @param {string} accessors
 * @param {number} depth
 */
function printGetter(printer, read, accessors, depth) {
  const { style } = printer;
  let text;
  try {
    const value = read();
    text = printer.child(value, depth);
    if (classOf(value) !== '') return `${style(`[${accessors}]`, 'special')} ${text}`;
  } catch (error) {
    text = `<Inspection threw (${rules.printsGetterErrors ? printer.child(error, depth) : Object(error).message})>`;
  }
  return `${style(`[${accessors}:`, 'special')} ${text}${style(']', 'special')}`;
}

/**
 * For `showHidden`: the accessors and data of up to three prototypes that the program made.
 * @param {Printer} printer
 * @param {object} value
 * @param {number} depth
 */
function inheritedEntries(printer, value, depth) {
  const entries = [];
  const shadowed = new Set(['constructor', ...namedKeys(value, true)]);
  printer.ancestors.push(value);
  let holder = getPrototypeOf(value);
  for (let level = 0; level < 3 && holder !== null && !isLanguageClass(ownConstructor(holder)); level++) {
    for (const key of Reflect.ownKeys(holder)) {
      const descriptor = getOwnPropertyDescriptor(holder, key);
      if (!shadowed.has(key) && typeof descriptor?.value !== 'function') {
        const entry = printer.property(value, key, depth, false, descriptor);
        entries.push(printer.options.colors ? `\x1b[2m${entry}\x1b[22m` : entry);
      }
      shadowed.add(key);
    }
    holder = getPrototypeOf(holder);
  }
  printer.ancestors.pop();
  return entries;
}

/**
 * Whether V8 would give a function its own `arguments` and `caller`. The engine lets only such a one be asked.
 * @param {any} value
 */
function isSloppyFunction(value) {
  try {
    return rules.functionsOwnTheirCaller && Object.hasOwn(value, 'prototype') && !value.caller;
  } catch {
    return false;
  }
}

/**
 * The hidden properties that V8 gives a value and the engine does not, or not in the same form.
 * @param {any} value
 * @returns {Record<string | symbol, PropertyDescriptor | undefined>}
 */
function v8Properties(value) {
  const properties = Object.create(null);
  if (typeof value === 'function' && isSloppyFunction(value)) {
    properties.arguments = properties.caller = { value: null, enumerable: false };
  } else if (classOf(value) === 'Error') {
    const stack = rules.stackIsAccessor ? { get: () => value.stack, set() {} } : { value: value.stack };
    properties.stack = { ...stack, enumerable: false };
  }
  return properties;
}

/**
 * Every own key, with those that each function or error has first, in V8's order.
 * @param {object} value
 */
function allKeys(value) {
  const keys = [...Object.keys(v8Properties(value)), ...Reflect.ownKeys(value)];
  const usual = typeof value === 'function' ? ['length', 'name', 'arguments', 'caller', 'prototype'] : [];
  return [...new Set([...usual.filter((key) => keys.includes(key)), ...keys])];
}

module.exports = { allKeys, inheritedEntries, outline, printGetter, printProxy, v8Properties };
