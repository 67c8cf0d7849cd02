// Rewords the errors that QuickJS throws as V8 words them. Where that takes a guess, the run gets a note.
'use strict';
/* global $hxLast */

const { failures, isInPackage, operationAt, placeOf } = require('./places.js');

const source = binding('source');

/** What Node lacks and people expect. */
const BROWSER_GLOBALS = [
  'window',
  'self',
  'document',
  'alert',
  'confirm',
  'prompt',
  'location',
  'history',
  'localStorage',
  'sessionStorage',
  'XMLHttpRequest',
  'requestAnimationFrame',
  'cancelAnimationFrame',
  'requestIdleCallback',
  'MutationObserver',
  'IntersectionObserver',
  'ResizeObserver',
  'Image',
  'Worker',
  'HTMLElement',
  'addEventListener',
  'postMessage',
  'navigator',
  'scheduler',
];
/** What snippets expect a page to have loaded. */
const PAGE_LIBRARIES = ['$', 'jQuery', 'React', 'ReactDOM', 'Vue', 'axios'];
/** What a page lacks and people expect. */
const NODE_GLOBALS =
  'process require module exports global Buffer setImmediate clearImmediate __dirname __filename'.split(' ');

const MIXED_BIGINT = 'Cannot mix BigInt and other types, use explicit conversions';
const BEFORE_SUPER =
  "Must call super constructor in derived class before accessing 'this' or returning from derived constructor";

/** Messages that depend on nothing. */
const FIXED = new Map([
  ['BigInt division by zero', 'Division by zero'],
  ['BigInt operands are forbidden for >>>', 'BigInts have no unsigned right shift, use >> instead'],
  ['bigint argument with unary +', 'Cannot convert a BigInt value to a number'],
  ['break must be inside loop or switch', 'Illegal break statement'],
  ['cannot convert symbol to number', 'Cannot convert a Symbol value to a number'],
  ['cannot convert symbol to string', 'Cannot convert a Symbol value to a string'],
  ['cannot convert to object', 'Cannot convert undefined or null to object'],
  ['cannot invoke a running generator', 'Generator is already running'],
  ['circular prototype chain', 'Cyclic __proto__ value'],
  ['continue must be inside loop', 'Illegal continue statement: no surrounding iteration statement'],
  ['Date value is NaN', 'Invalid time value'],
  ['empty array', 'Reduce of empty array with no initial value'],
  ['expecting hex digit', 'URI malformed'],
  ['expecting %', 'URI malformed'],
  ['malformed UTF-8', 'URI malformed'],
  ['invalid keyword: with', 'Strict mode code may not include a with statement'],
  ['invalid array length', 'Invalid array length'],
  ['invalid string length', 'Invalid string length'],
  ['string too long', 'Invalid string length'],
  ['invalid value used as WeakMap key', 'Invalid value used as weak map key'],
  ['invalid value used as WeakSet key', 'Invalid value used in weak set'],
  ['not a Date object', 'this is not a Date object.'],
  ['promise self resolution', 'Chaining cycle detected for promise #<Promise>'],
  ['this is not initialized', BEFORE_SUPER],
  ["'this' can be initialized only once", 'Super constructor may only be called once'],
  ['toPrimitive', 'Cannot convert object to primitive value'],
  ['toString() radix argument must be between 2 and 36', 'toString() radix argument must be between 2 and 36'],
]);

const REGEXP_FAULTS = new Map([
  ["expecting ')'", 'Unterminated group'],
  ['extraneous characters at the end', "Unmatched ')'"],
  ['nothing to repeat', 'Nothing to repeat'],
  ['unexpected end', 'Unterminated character class'],
]);

/** The circumstances of one error. */
class Fault {
  certain = true;
  /** @type {Operation | undefined} */
  operation;

  /** @param {EngineSite[]} sites */
  constructor(sites) {
    this.site = sites.find((site) => !site.isNative());
    this.place = placeOf(this.site);
    this.top = sites.at(0);
    /** The name of the built-in that threw, if one did. */
    this.builtIn = this.top?.isNative() ? (this.top.getFunctionName() ?? '') : undefined;
  }

  /** @param {...Operation['kind']} kinds */
  find(...kinds) {
    return (this.operation = operationAt(this.place, ...kinds));
  }

  /** @type {(kind: Operation['kind'], key: string) => Operation | undefined} */
  findProperty(kind, key) {
    const ofKind = this.place?.operations.filter((operation) => operation.kind === kind) ?? [];
    return (this.operation = ofKind.find(({ detail }) => detail === key) ?? ofKind.find(({ detail }) => !detail));
  }

  /** The built-in's first argument, which the instrumenter keeps for some. */
  get argument() {
    const call = this.find('call', 'new');
    this.certain &&= call !== undefined && `.${call.subject}`.endsWith(`.${this.builtIn}`);
    if (call?.detail === null) return undefined;
    // A function that is written in place is not kept.
    return call?.detail === '(intermediate value)' && /^(?:all|any|race)/.test(this.builtIn ?? '') ? Object : $hxLast;
  }

  /** @param {string} message */
  guess(message) {
    this.certain = false;
    return message;
  }
}

/** @param {any} value */
function plain(value) {
  if (typeof value === 'function') return Function.prototype.toString.call(value);
  if (value === null || typeof value !== 'object') return String(value);
  return Array.isArray(value) ? '[object Array]' : `#<${Object.getPrototypeOf(value)?.constructor?.name ?? 'Object'}>`;
}

/** @param {unknown} value */
function withType(value) {
  if (value === null) return 'object null';
  if (typeof value === 'string') return `string "${value}"`;
  return typeof value === 'number' || typeof value === 'boolean' ? `${typeof value} ${value}` : typeof value;
}

/** @param {unknown} value */
const valueNotIterable = (value) => `${withType(value)} is not iterable (cannot read property Symbol(Symbol.iterator))`;

/** @type {(fault: Fault, nullish?: string) => string | undefined} */
function notIterable(fault, nullish) {
  if (fault.builtIn !== undefined) return valueNotIterable(nullish ? { null: null }[nullish] : fault.argument);
  const { kind, subject } = fault.find('iterate', 'spread') ?? {};
  if (subject === undefined) return undefined;
  if (kind === 'spread') {
    if (nullish) return fault.guess(`${subject} is not iterable (cannot read property ${nullish})`);
    if (rules.terseErrors) return 'Found non-callable @@iterator';
    return 'Spread syntax requires ...iterable[Symbol.iterator] to be a function';
  }
  if (subject === '') return nullish ? valueNotIterable({ null: null }[nullish]) : fault.guess(valueNotIterable({}));
  return subjectNotIterable(subject, 'iterable');
}

/** @type {(subject: string, quality: string) => string} */
function subjectNotIterable(subject, quality) {
  if (!subject.endsWith('(...)')) return `${subject} is not ${quality}`;
  return `${subject.slice(0, -'(...)'.length)} is not a function or its return value is not ${quality}`;
}

/** @param {Fault} fault */
function notCallable(fault) {
  if (fault.builtIn === 'Promise') return `Promise resolver ${plain(fault.argument)} is not a function`;
  if (fault.builtIn !== undefined) {
    return `${(rules.describesUncallableByType ? withType : plain)(fault.argument)} is not a function`;
  }
  const call = fault.find('call', 'new', 'iterateAsync');
  const consumes = (/** @type {Operation} */ it) =>
    it.subject === `${call?.subject}(...)` && it.at.start === call?.at.start;
  const loop = call?.kind === 'iterateAsync' ? call : fault.place?.operations.find(consumes);
  if (loop?.kind === 'iterate') return subjectNotIterable(loop.subject, 'iterable');
  if (loop?.kind === 'iterateAsync') return subjectNotIterable(loop.subject, 'async iterable');
  return call && `${call.subject} is not a ${call.kind === 'new' ? 'constructor' : 'function'}`;
}

/** @param {Fault} fault */
function notDestructurable(fault) {
  const pattern = fault.builtIn === undefined ? fault.find('destructure') : undefined;
  if (!pattern) return 'Cannot convert undefined or null to object';
  const patterns = fault.place?.operations.filter(({ kind }) => kind === 'destructure') ?? [];
  const isNested = pattern.subject
    ? $hxLast !== undefined && $hxLast !== null
    : patterns[1]?.at.start < pattern.at.start;
  if (isNested) {
    const inner = patterns.find(({ subject }) => !subject);
    return fault.guess(`Cannot read properties of undefined (reading '${inner?.detail}')`);
  }
  const property = pattern.detail === null ? '' : `property '${pattern.detail}' of `;
  if (!pattern.subject) return fault.guess(`Cannot destructure ${property}'undefined' as it is undefined.`);
  const subject = pattern.subject === 'null' ? 'object null' : pattern.subject;
  return `Cannot destructure ${property}'${subject}' as it is ${$hxLast}.`;
}

/**
 * Where V8 places the statement's assignment to a variable.
 * @type {(name: string, statement: number) => SourceSpan}
 */
function assignmentTo(name, statement) {
  const { file, span } = source.site(statement);
  return source.findAssignment(source.idOf(file) ?? '', name, span.start) ?? { ...span, end: span.start };
}

/** @type {(fault: Fault, key: string) => string} */
function readOnly(fault, key) {
  if (fault.builtIn === undefined) {
    // The engine places an assignment to a constant after the code that it makes unreachable.
    const statement = isInPackage(fault.site) ? undefined : source.statement();
    const span = statement === undefined ? undefined : source.site(statement).span;
    const write = fault.findProperty('write', key);
    if (!write || (span && !(span.start <= write.at.start && write.at.start < span.end))) {
      fault.operation = span && { kind: 'write', subject: key, detail: null, at: assignmentTo(key, statement ?? 0) };
      return 'Assignment to constant variable.';
    }
  }
  const object = /^(?:\d+|length)$/.test(key) ? '[object Array]' : '#<Object>';
  return fault.guess(`Cannot assign to read only property '${key}' of object '${object}'`);
}

/** @type {(fault: Fault, kind: Operation['kind'], word: (key: string) => string) => string | undefined} */
function aboutProperty(fault, kind, word) {
  const key = fault.builtIn === undefined ? fault.find(kind)?.detail : undefined;
  return key ? word(key) : undefined;
}

/**
 * A rule gives nothing if it cannot tell what V8 would say.
 * @type {[RegExp, (fault: Fault, ...parts: string[]) => string | undefined][]}
 */
const RULES = [
  [/^cannot read property 'Symbol.iterator' of (\w+)$|^value is not iterable$/, notIterable],
  [
    /^cannot (read|set) property '(.*)' of (null|undefined)$/s,
    (fault, verb, key, value) => {
      fault.findProperty(verb === 'read' ? 'read' : 'write', key);
      return `Cannot ${verb} properties of ${value} (${verb === 'read' ? 'reading' : 'setting'} '${key}')`;
    },
  ],
  [/^not a function$/, notCallable],
  [
    /^(?:.* is )?not a constructor$/,
    (fault) => fault.find('new') && `${fault.operation?.subject} is not a constructor`,
  ],
  [/^Cannot convert undefined or null to object$/, notDestructurable],
  [
    /^(.*) is not defined$/,
    (fault, name) => {
      if (binding('host').isPage) {
        if (NODE_GLOBALS.includes(name)) binding('page').noteNodeGlobal(name);
        if (PAGE_LIBRARIES.includes(name)) binding('host').refuse(`the library ${name}`);
      } else if (BROWSER_GLOBALS.includes(name)) binding('host').noteBrowserGlobal(name);
      return `${name} is not defined`;
    },
  ],
  [/^(.*) is not initialized$/, (_, name) => `Cannot access '${name}' before initialization`],
  [/^'(.*)' is read-only$/s, readOnly],
  [
    /^object is not extensible$/,
    (fault) => aboutProperty(fault, 'write', (key) => `Cannot add property ${key}, object is not extensible`),
  ],
  [
    /^could not delete property$/,
    (fault) => aboutProperty(fault, 'delete', (key) => fault.guess(`Cannot delete property '${key}' of #<Object>`)),
  ],
  [
    /^no setter for property$/,
    (fault) =>
      aboutProperty(fault, 'write', (key) =>
        fault.guess(`Cannot set property ${key} of #<Object> which has only a getter`),
      ),
  ],
  [
    /^class constructors must be invoked with 'new'$/,
    (fault) => `Class constructor ${fault.top?.getFunctionName() ?? ''} cannot be invoked without 'new'`,
  ],
  [
    /^must be called with new$|^[Cc]onstructor requires 'new'$/,
    (fault) => {
      const name = fault.builtIn ?? fault.find('call')?.subject;
      return name === 'Promise'
        ? "Promise constructor cannot be invoked without 'new'"
        : `Constructor ${name} requires 'new'`;
    },
  ],
  [
    /^parent class must be constructor$/,
    (fault) => fault.find('extend') && fault.guess('Class extends value undefined is not a constructor or null'),
  ],
  [
    /^invalid 'instanceof' right operand$/,
    (fault) => fault.find('test') && fault.guess("Right-hand side of 'instanceof' is not callable"),
  ],
  [
    /^cannot convert BigInt to number$|^Cannot mix BigInt/,
    (fault) => (fault.builtIn === undefined ? MIXED_BIGINT : 'Cannot convert a BigInt value to a number'),
  ],
  [
    /^cannot convert (?:to BigInt: not an integer|NaN or Infinity to BigInt)$/,
    (fault) => `The number ${plain(fault.argument)} cannot be converted to a BigInt because it is not an integer`,
  ],
  [
    /^invalid BigInt literal$|^cannot convert to BigInt$/,
    (fault) => `Cannot convert ${plain(fault.argument)} to a BigInt`,
  ],
  [
    new RegExp(`^(${[...REGEXP_FAULTS.keys()].join('|').replace(')', '\\)')})$`),
    (fault, reason) => {
      if (fault.builtIn !== 'RegExp') return undefined;
      return fault.guess(`Invalid regular expression: /${plain(fault.argument)}/: ${REGEXP_FAULTS.get(reason)}`);
    },
  ],
  [/^invalid repeat count$/, (fault) => `Invalid count value${rules.terseErrors ? '' : `: ${plain(fault.argument)}`}`],
  [
    /^invalid number of digits$/,
    ({ builtIn }) => (builtIn === 'toFixed' ? 'toFixed() digits argument must be between 0 and 100' : undefined),
  ],
  [
    /^private class field '(.*)' does not exist$/,
    (fault, name) => fault.guess(`Cannot read private member ${name} from an object whose class did not declare it`),
  ],
  [/^undefined private field '(.*)'$/, (_, name) => `Private field '${name}' must be declared in an enclosing class`],
];

/**
 * Whether the program made this error itself.
 * @type {(fault: Fault, message: string) => boolean}
 */
function isOwn(fault, message) {
  if (fault.builtIn !== undefined || /^cannot (?:read|set) property '/.test(message)) return false;
  return /Error$/.test(operationAt(fault.place, 'call', 'new')?.subject ?? '');
}

/**
 * @param {Error} error
 * @param {EngineSite[]} sites
 */
function reword(error, sites) {
  const type = Object.getPrototypeOf(error);
  const { message } = error;
  const fault = new Fault(sites);
  const rule = RULES.find(([pattern]) => pattern.test(message));
  const named = rule !== undefined && /is not (?:defined|initialized)$/.test(message);
  if (isOwn(fault, message) && !(named && type === ReferenceError.prototype)) return;

  const worded = FIXED.get(message) ?? rule?.[1](fault, ...(rule[0].exec(message) ?? []).slice(1));
  if (worded !== undefined) error.message = worded;
  // A package that catches an error of its own seldom shows the message.
  const isPackages = isInPackage(sites.find((site) => !site.isNative()));
  if (!isPackages && (worded === undefined || !fault.certain)) source.noteWording(worded ?? message);
  if (fault.site && fault.place && fault.builtIn === undefined)
    failures.set(fault.site, (fault.operation ?? fault.place).at);
}

module.exports = { reword };
