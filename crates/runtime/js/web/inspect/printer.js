// Walks a value for `inspect`: depth, cycles, custom hooks and properties. Each kind of object gives its outline.
'use strict';

const { partial, refuse } = require('../../language/unmodelled.js');
const { arrange } = require('./layout.js');
const { constructorHolder, label, ownConstructor, plainLabel, tagOf } = require('./names.js');
const { width } = require('./terminal.js');
const { counted, escape, numberText, quote } = require('./text.js');

const { classOf, namedKeys } = binding('values');
const { getOwnPropertyDescriptor, getPrototypeOf } = Object;
const customSymbol = Symbol.for('nodejs.util.inspect.custom');
const special = () => require('./special.js');

class Printer {
  indent = 0;
  /** The depth of the entries of the object that was opened last. */
  lastDepth = 0;
  /** @type {unknown[]} The objects that are being printed, outermost first. */
  ancestors = [];
  /** @type {unknown[]} The objects that a cycle leads back to, in the order of their numbers. */
  referenced = [];

  /**
   * @param {InspectOptions} options
   * @param {(value: unknown, options?: object) => string} inspect
   */
  constructor(options, inspect) {
    this.options = options;
    this.inspect = inspect;
    this.style = options.stylize;
  }

  /** @param {number} depth */
  tooDeep(depth) {
    return this.options.depth !== null && depth > this.options.depth;
  }

  /**
   * Indents the later lines of a text that was made without regard to where it stands.
   * @param {string} text
   */
  indented(text) {
    return this.indent === 0 ? text : text.replaceAll('\n', `\n${' '.repeat(this.indent)}`);
  }

  /**
   * @param {any} value
   * @param {number} depth
   * @returns {string}
   */
  print(value, depth) {
    const kind = classOf(value);
    if (kind === '') return this.primitive(value, this.style);
    if (kind === 'Proxy') return special().printProxy(this, value, depth);
    return this.custom(value, value, depth) ?? this.object(value, kind, depth);
  }

  /**
   * Prints a value that stands inside another.
   * @param {unknown} value
   * @param {number} depth
   */
  child(value, depth, step = 2) {
    this.indent += step;
    const text = this.print(value, depth);
    this.indent -= step;
    return text;
  }

  /**
   * @param {any} value
   * @param {InspectOptions['stylize']} style
   * @returns {string}
   */
  primitive(value, style) {
    const type = value === null ? 'null' : typeof value;
    const { breakLength, compact, maxStringLength, numericSeparator } = this.options;
    if (type === 'number' || type === 'bigint') return style(numberText(value, numericSeparator), type);
    if (type !== 'string') return style(String(value), type);

    const cut = value.length - maxStringLength;
    /** @type {string} */
    const text = cut > 0 ? value.slice(0, maxStringLength) : value;
    const splits = compact !== true && text.length > 16 && text.length > breakLength - this.indent - 4;
    const shown = splits
      ? text
          .split(/(?<=\n)/)
          .map((line) => style(quote(line), type))
          .join(` +\n${' '.repeat(this.indent + 2)}`)
      : style(quote(text), type);
    return cut > 0 ? `${shown}... ${counted(cut, 'more character')}` : shown;
  }

  /**
   * What the object's own `inspect.custom` makes of it, if it has one.
   * @param {any} value
   * @param {unknown} receiver The value, or the proxy in front of it.
   * @param {number} depth
   * @returns {string | undefined}
   */
  custom(value, receiver, depth) {
    const { options, inspect } = this;
    const hook = options.customInspect && value[customSymbol];
    if (typeof hook !== 'function' || hook === inspect || ownConstructor(value)?.prototype === value) return undefined;
    const left = options.depth === null ? null : options.depth - depth;
    const result = Reflect.apply(hook, receiver, [left, { ...options }, inspect]);
    if (result === receiver) return undefined;
    return typeof result === 'string' ? this.indented(result) : this.print(result, depth);
  }

  /**
   * @param {object} value
   * @param {number} depth
   * @returns {string | null}
   */
  constructorName(value, depth) {
    const holder = constructorHolder(value);
    if (holder) return String(ownConstructor(holder).name);
    const parent = getPrototypeOf(value);
    if (parent === null) return null;
    const lineage = this.tooDeep(depth)
      ? 'Complex prototype'
      : (this.constructorName(parent, depth + 1) ??
        this.inspect(parent, { ...this.options, customInspect: false, depth: -1 }));
    return `${classOf(value)} <${lineage}>`;
  }

  /**
   * @param {any} value
   * @param {string} kind
   * @param {number} depth
   * @returns {string}
   */
  object(value, kind, depth) {
    const { ancestors, options, referenced, indent } = this;
    if (ancestors.includes(value)) {
      if (!referenced.includes(value)) referenced.push(value);
      return this.style(`[Circular *${referenced.indexOf(value) + 1}]`, 'special');
    }
    const inherited = options.showHidden && !this.tooDeep(depth) ? special().inheritedEntries(this, value, depth) : [];
    const subject = {
      value,
      kind,
      depth,
      name: this.constructorName(value, depth),
      tag: tagOf(value, options.showHidden),
    };
    const outline = this.outline(subject);
    const { keys, items, list } = outline;
    let { lead = '', open = '{' } = outline;
    const close = list ? ']' : '}';

    if (!items && keys.length === 0 && inherited.length === 0) {
      if (!lead) return open + close;
      return outline.style ? this.style(lead, outline.style) : lead;
    }
    if (this.tooDeep(depth)) {
      return this.style(subject.name === null ? plainLabel(subject) : `[${plainLabel(subject)}]`, 'special');
    }

    if (kind === 'Object' && partial.has(value)) refuse(`printing ${partial.get(value)} as a whole`);

    const height = ancestors.push(value) - 1;
    this.lastDepth = depth + 1;
    let entries;
    try {
      entries = items ? items(depth + 1) : [];
      for (const key of keys) entries.push(this.property(value, key, depth + 1, list));
    } catch (error) {
      if (!(error instanceof RangeError && error.message === 'Maximum call stack size exceeded')) throw error;
      this.indent = indent;
      return this.style(`[${plainLabel(subject)}: Inspection interrupted prematurely. ${error.message}.]`, 'special');
    } finally {
      ancestors.length = height;
    }
    if (inherited.length > 0) entries.push(...inherited);

    if (referenced.includes(value)) {
      const mark = this.style(`<ref *${referenced.indexOf(value) + 1}>`, 'special');
      if (options.compact === true) open = `${mark} ${open}`;
      else lead = lead ? `${mark} ${lead}` : mark;
    }
    if (options.sorted) {
      const sortable = entries.splice(list ? entries.length - keys.length : 0);
      entries.push(...sortable.sort(options.sorted === true ? undefined : options.sorted));
    }
    return this.arrange(entries, { lead, open, close, list: list ? value : undefined }, depth + 1);
  }

  /**
   * @param {string[]} entries
   * @param {{ lead: string, open: string, close: string, list?: unknown[] }} frame
   * @param {number} depth The depth of the entries.
   */
  arrange(entries, frame, depth) {
    const { indent, options } = this;
    return arrange({ ...frame, entries, indent, options, levelsInside: this.lastDepth - depth });
  }

  /**
   * @param {Subject} subject
   * @returns {Outline}
   */
  outline(subject) {
    const { value, kind, name, tag } = subject;
    const { showHidden } = this.options;
    if (kind === 'Array' && (name === null || Symbol.iterator in value)) {
      return {
        keys: namedKeys(value, showHidden),
        open: name === 'Array' && tag === '' ? '[' : `${label(subject, kind, value.length)} [`,
        list: true,
        items: value.length > 0 ? (depth) => this.elements(value, depth) : undefined,
      };
    }
    if (value === globalThis) return require('./global.js').outline(this, subject);
    if (kind !== 'Object' || name === null || tag === 'URL' || value instanceof Error)
      return special().outline(this, subject);
    return { keys: this.keys(value), open: name === 'Object' && tag === '' ? '{' : `${plainLabel(subject)} {` };
  }

  /** @param {object} value */
  keys(value) {
    if (this.options.showHidden) return special().allKeys(value);
    /** @type {(string | symbol)[]} */
    const keys = Object.keys(value);
    for (const symbol of Object.getOwnPropertySymbols(value)) {
      if (getOwnPropertyDescriptor(value, symbol)?.enumerable) keys.push(symbol);
    }
    return keys;
  }

  /**
   * An array's items, with each run of holes as one entry.
   * @param {unknown[]} array
   * @param {number} depth
   */
  elements(array, depth) {
    const entries = [];
    const limit = Math.max(this.options.maxArrayLength, 0);
    /** @type {number[] | undefined} */
    let filled;
    let index = 0;
    while (index < array.length && entries.length < limit) {
      const descriptor = getOwnPropertyDescriptor(array, index);
      if (descriptor) {
        entries.push(this.content(array, descriptor, depth, 2));
        index++;
      } else {
        const from = index;
        filled ??= Object.keys(array).map(Number);
        index = filled.find((each) => each > from && each < array.length && Number.isInteger(each)) ?? array.length;
        entries.push(this.style(`<${counted(index - from, 'empty item')}>`, 'undefined'));
      }
    }
    if (index < array.length) entries.push(`... ${counted(array.length - index, 'more item')}`);
    return entries;
  }

  /**
   * @param {object} owner
   * @param {PropertyDescriptor} descriptor
   * @param {number} depth
   * @param {number} step
   * @returns {string}
   */
  content(owner, { value, get, set }, depth, step) {
    if (!get && !set) return this.child(value, depth, step);
    const accessors = get && set ? 'Getter/Setter' : get ? 'Getter' : 'Setter';
    const { getters } = this.options;
    if (!get || (getters !== true && getters !== (set ? 'set' : 'get'))) return this.style(`[${accessors}]`, 'special');
    return special().printGetter(this, () => Reflect.apply(get, owner, []), accessors, depth);
  }

  /**
   * @param {any} owner
   * @param {string | symbol} key
   * @param {number} depth
   * @param {boolean} [inList]
   * @param {PropertyDescriptor} [descriptor]
   */
  property(owner, key, depth, inList, descriptor) {
    if (this.options.showHidden) descriptor ??= special().v8Properties(owner)[key];
    descriptor ??= getOwnPropertyDescriptor(owner, key) ?? { value: owner[key], enumerable: true };
    const hangs = this.options.compact === true && !inList && descriptor.value !== undefined;
    const text = this.content(owner, descriptor, depth, hangs ? 3 : 2);
    const gap = hangs && width(text) > this.options.breakLength ? `\n${' '.repeat(this.indent + 3)}` : ' ';
    return `${this.key(key, descriptor.enumerable === false)}:${gap}${text}`;
  }

  /**
   * @param {string | symbol} key
   * @param {boolean} hidden
   */
  key(key, hidden) {
    let text;
    if (typeof key === 'symbol') {
      text = this.style(escape(key.toString(), "'"), 'symbol');
      if (rules.bracketsSymbolKeys) return `[${text}]`;
    } else if (key === '__proto__') text = "['__proto__']";
    else if (hidden && rules.bracketsSymbolKeys) text = escape(key, "'");
    else text = /^[a-zA-Z_]\w*$/.test(key) ? this.style(key, 'name') : this.style(quote(key), 'string');
    return hidden ? `[${text}]` : text;
  }
}

module.exports = { Printer, customSymbol };
