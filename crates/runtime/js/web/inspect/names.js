// What `inspect` calls an object: its constructor, its tag, and the label made of them.
'use strict';

const { getOwnPropertyDescriptor, getPrototypeOf } = Object;

const LANGUAGE_CLASSES = `Object Function Array Number Boolean String Symbol BigInt Date Promise RegExp Proxy Iterator
  DataView (Weak)?(Map|Set|Ref) (Shared)?ArrayBuffer (Big)?(Int|Uint|Float)[0-9]+(Clamped)?Array
  (Aggregate|Eval|Range|Reference|Syntax|Type|URI)?Error`;
/** @type {RegExp | undefined} */
let languageClass;

/** @param {unknown} constructor */
function isLanguageClass(constructor) {
  languageClass ??= new RegExp(`^(${LANGUAGE_CLASSES.replace(/\s+/g, '|')})$`);
  return typeof constructor === 'function' && languageClass.test(constructor.name);
}

/**
 * The library makes that of promises a getter while it carries async contexts.
 * @type {(holder: object) => any}
 */
const ownConstructor = (holder) =>
  holder === Promise.prototype ? holder.constructor : getOwnPropertyDescriptor(holder, 'constructor')?.value;

/**
 * The nearest object on the prototype chain that holds a named constructor of `value`.
 * @param {object} value
 * @returns {object | null}
 */
function constructorHolder(value) {
  for (let holder = value; holder !== null; holder = getPrototypeOf(holder)) {
    const constructor = ownConstructor(holder);
    try {
      if (typeof constructor === 'function' && constructor.name !== '' && value instanceof constructor) return holder;
    } catch {
      // A function without a prototype is nobody's constructor.
    }
  }
  return null;
}

/**
 * @param {any} value
 * @param {boolean} showHidden
 */
function tagOf(value, showHidden) {
  try {
    const tag = value[Symbol.toStringTag];
    if (typeof tag !== 'string') return '';
    const own = getOwnPropertyDescriptor(value, Symbol.toStringTag);
    return own && (showHidden || own.enumerable) ? '' : tag;
  } catch {
    return '';
  }
}

/** @type {(name: string, tag: string) => boolean} */
function nameSaysTag(name, tag) {
  if (!rules.hidesTagWithinName || !name.includes(tag)) return name === tag;
  const next = name[name.indexOf(tag) + tag.length];
  return next === undefined || next !== next.toLowerCase();
}

/**
 * `Map(2)`, `Cache(2) [Map]`, `[Map(2): null prototype]`.
 * @param {{ name: string | null, tag: string }} subject
 * @param {string} kind What to call an object without a prototype.
 * @param {number} [size]
 */
function label({ name, tag }, kind, size) {
  const count = size === undefined ? '' : `(${size})`;
  const head = name === null ? `[${kind}${count}: null prototype]` : name + count;
  const redundant = tag === '' || (name === null ? tag === kind : nameSaysTag(name, tag));
  return redundant ? head : `${head} [${tag}]`;
}

/** @type {(subject: Subject) => string} */
const plainLabel = (subject) => label(subject, subject.kind === subject.tag ? 'Object' : subject.kind);

/** @param {any} value */
const isModuleNamespace = (value) =>
  binding('values').classOf(value) === 'Object' &&
  getPrototypeOf(value) === null &&
  value[Symbol.toStringTag] === 'Module' &&
  !Object.isExtensible(value);

module.exports = { constructorHolder, isLanguageClass, isModuleNamespace, label, ownConstructor, plainLabel, tagOf };
