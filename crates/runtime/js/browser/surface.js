// Refuses by name what Chromium has and this library lacks.
'use strict';

const { members } = require('./names.js');

const host = binding('host');

/** Chromium has thousands of names, so only those that the program spells out are looked at. */
const words = [...new Set((host.fileText(host.fileNames()[0]) ?? '').match(/[A-Za-z_]\w*/g))];

/** @param {string} names With a space between them. */
function mentioned(names) {
  const padded = ` ${names} `;
  return words.filter((word) => padded.includes(` ${word} `));
}

/**
 * Gives a class the tag of its interface, and a refusal for each of that one's members that it lacks.
 * @param {{ name: string, prototype: object }} Class
 * @param {(prototype: object, type: string) => void} [defineHandler] Makes a property such as `onclick`.
 */
function complete({ name, prototype }, defineHandler) {
  Object.defineProperty(prototype, Symbol.toStringTag, { value: name, configurable: true });
  for (const member of mentioned(Reflect.get(members, name) ?? '')) {
    if (member in prototype) continue;
    if (defineHandler && member.startsWith('on')) {
      defineHandler(prototype, member.slice(2));
      continue;
    }
    const stop = () => host.refuse(`${name}.${member}`);
    Object.defineProperty(prototype, member, { get: stop, set: stop, configurable: true });
  }
}

/** @type {(message: string, name: string) => Error} */
const domException = (message, name) => new (require('../web/dom-exception.js').DOMException)(message, name);

/** @type {(owner: string, method: string, problem: string) => string} */
const failedTo = (owner, method, problem) => `Failed to execute '${method}' on '${owner}': ${problem}`;

/** @type {(owner: string, method: string, callback: unknown) => void} */
function needFunction(owner, method, callback) {
  if (typeof callback === 'function') return;
  throw new TypeError(failedTo(owner, method, "parameter 1 is not of type 'Function'."));
}

module.exports = { complete, domException, failedTo, mentioned, needFunction, words };
