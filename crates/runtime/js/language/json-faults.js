// V8's messages for JSON that cannot be parsed or written.
'use strict';

/** How much of a long text V8 shows on each side of an unexpected character. */
const CONTEXT = 10;
const COMMON_MISTAKES = ['undefined', 'NaN', 'Infinity', '[object Object]'];

/** The text and offset that each error of `JSON.parse` is about. @type {WeakMap<object, { text: string, at: number }>} */
const parseFaults = new WeakMap();

/** Reads JSON only to find its first fault, which it throws as `{ at, reason }`. */
class Checker {
  at = 0;

  /** @param {string} text */
  constructor(text) {
    this.text = text;
  }

  /** @param {RegExp} sticky */
  take(sticky) {
    sticky.lastIndex = this.at;
    const found = sticky.test(this.text);
    if (found) this.at = sticky.lastIndex;
    return found;
  }

  /** @param {string} character */
  punctuation(character) {
    this.take(/[ \t\n\r]*/y);
    const found = this.text[this.at] === character;
    if (found) this.at++;
    return found;
  }

  /** @type {(holds: boolean, reason?: string) => void} */
  expect(holds, reason) {
    if (!holds) throw { at: this.at, reason };
  }

  document() {
    this.value();
    this.take(/[ \t\n\r]*/y);
    this.expect(this.at === this.text.length, 'Unexpected non-whitespace character after JSON');
  }

  value() {
    if (this.punctuation('{')) this.object();
    else if (this.punctuation('[')) this.array();
    else if (this.punctuation('"')) this.string();
    else if (this.take(/(?=[-\d])-?/y)) this.number();
    else {
      const word = ['true', 'false', 'null'].find((it) => it[0] === this.text[this.at]) ?? 'true';
      for (const letter of word) {
        this.expect(this.text[this.at] === letter);
        this.at++;
      }
    }
  }

  object() {
    if (this.punctuation('}')) return;
    let reason = "Expected property name or '}' in JSON";
    do {
      this.expect(this.punctuation('"'), reason);
      this.string();
      this.expect(this.punctuation(':'), "Expected ':' after property name in JSON");
      this.value();
      reason = 'Expected double-quoted property name in JSON';
    } while (this.punctuation(','));
    this.expect(this.punctuation('}'), "Expected ',' or '}' after property value in JSON");
  }

  array() {
    if (this.punctuation(']')) return;
    do this.value();
    while (this.punctuation(','));
    this.expect(this.punctuation(']'), "Expected ',' or ']' after array element in JSON");
  }

  string() {
    while (this.take(/[ !#-[\]-\uffff]*/y) && this.take(/\\/y)) {
      if (this.take(/u/y)) {
        for (let digit = 0; digit < 4; digit++) this.expect(this.take(/[\da-f]/iy), 'Bad Unicode escape in JSON');
      } else {
        this.expect(
          this.take(/["\\/bfnrt]/y),
          this.at < this.text.length ? 'Bad escaped character in JSON' : undefined,
        );
      }
    }
    const ended = this.at === this.text.length;
    this.expect(
      this.take(/"/y),
      ended ? 'Unterminated string in JSON' : 'Bad control character in string literal in JSON',
    );
  }

  number() {
    this.expect(this.take(/0|\d+/y), 'No number after minus sign in JSON');
    this.expect(!this.take(/(?=\d)/y));
    if (this.take(/\./y)) this.expect(this.take(/\d+/y), 'Unterminated fractional number in JSON');
    if (this.take(/e[-+]?/iy)) this.expect(this.take(/\d+/y), 'Exponent part is missing a number in JSON');
  }
}

/** @type {(text: string, at: number, reason?: string) => string} */
function wordParseFault(text, at, reason) {
  const lines = text.slice(0, at).split(/\r\n|[\r\n]/);
  const line = rules.jsonErrorsGiveLine ? ` (line ${lines.length} column ${lines[lines.length - 1].length + 1})` : '';
  const position = `at position ${at}${line}`;
  const character = text[at];
  if (reason && rules.jsonErrorsGiveReason) return `${reason} ${position}`;
  if (character === undefined) return 'Unexpected end of JSON input';
  if (/["\d-]/.test(character)) return `Unexpected ${character === '"' ? 'string' : 'number'} in JSON ${position}`;
  if (!rules.jsonErrorsGiveReason) return `Unexpected token ${character} in JSON ${position}`;
  if (COMMON_MISTAKES.includes(text)) return `"${text}" is not valid JSON`;

  const isLong = text.length > 2 * CONTEXT;
  const [cutsStart, cutsEnd] = [isLong && at >= CONTEXT, isLong && at < text.length - CONTEXT];
  const shown = text.slice(cutsStart ? at - CONTEXT : 0, cutsEnd ? at + CONTEXT : undefined);
  const quoted = `${cutsStart ? '...' : ''}"${shown}"${cutsEnd ? '...' : ''}`;
  return `Unexpected token '${character}', ${quoted} is not valid JSON`;
}

/**
 * @param {any} error What `JSON.parse` threw, perhaps from a reviver.
 * @param {string} text
 */
function ofParse(error, text) {
  try {
    new Checker(text).document();
  } catch (/** @type {any} */ fault) {
    if (!('at' in fault)) return error;
    error.message = wordParseFault(text, fault.at, fault.reason);
    parseFaults.set(error, { text, at: fault.at });
  }
  return error;
}

/** @typedef {{ key: string, value: object }} Link */

/**
 * A path that ends with an object that is already on it. It calls no getter and no `toJSON`.
 * @param {Link[]} path
 * @param {Set<object>} seen
 * @returns {Link[] | undefined}
 */
function findCircle(path, seen) {
  const holder = path[path.length - 1].value;
  if (seen.has(holder)) return path.slice(0, -1).some((link) => link.value === holder) ? path : undefined;
  seen.add(holder);
  for (const name of Object.keys(holder)) {
    const { value } = Object.getOwnPropertyDescriptor(holder, name) ?? {};
    if (value === null || typeof value !== 'object' || 'toJSON' in value) continue;
    const circle = findCircle(
      [...path, { key: Array.isArray(holder) ? `index ${name}` : `property '${name}'`, value }],
      seen,
    );
    if (circle) return circle;
  }
  return undefined;
}

/** @param {object} root */
function wordCircle(root) {
  const heading = 'Converting circular structure to JSON';
  const path = findCircle([{ key: '', value: root }], new Set()) ?? [];
  const closing = path.pop();
  if (!closing) {
    binding('source').noteWording(heading);
    return heading;
  }
  const [start, ...between] = path.slice(path.findIndex((link) => link.value === closing.value));
  const object = (/** @type {Link} */ link) => `object with constructor '${link.value.constructor?.name ?? 'Object'}'`;
  const steps = between.map((link) => `|     ${link.key} -> ${object(link)}`);
  if (steps.length > 3) steps.splice(2, steps.length - 3, '|     ...');
  return [heading, `--> starting at ${object(start)}`, ...steps, `--- ${closing.key} closes the circle`].join('\n    ');
}

/**
 * @param {any} error What `JSON.stringify` threw, perhaps from the program's code.
 * @param {any} value
 */
function ofStringify(error, value) {
  if (!(error instanceof TypeError)) return error;
  if (error.message === 'circular reference') error.message = wordCircle(Object(value));
  if (error.message === 'BigInt are forbidden in JSON.stringify')
    error.message = 'Do not know how to serialize a BigInt';
  return error;
}

module.exports = { ofParse, ofStringify, parseFaults };
