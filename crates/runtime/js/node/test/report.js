// Reports the tests in the order in which they were declared, each as soon as those before it are over.
'use strict';

const { madeAt } = require('../crash.js');
const loop = require('../loop.js');
const { nameOf, pathOf } = require('../modules/units.js');
const stdio = require('../stdio.js');
const { isCancellation } = require('./attempt.js');

/** @typedef {import('./test.js').AnyTest} Test */
/** @typedef {{ test: Test, depth: number, number: number, subtests: number, place: () => Place }} Result */
/** @typedef {{ name: string, path: string }} Place A file, a line and a column: from the working folder, and in full. */

/**
 * Each function gives whole lines.
 * @typedef {object} Format
 * @property {string} opening
 * @property {(test: Test, depth: number) => string} heading For a test with subtests, before the first of them.
 * @property {(result: Result) => string} result
 * @property {(text: string, depth: number) => string} note
 * @property {(count: number) => string} end
 * @property {(failures: Result[]) => string} recap
 */

/** @type {Format} */
const format = rules.testReportIsTap ? require('./tap.js') : require('./tree.js');

/** @type {(test: Test) => Place} */
function placeOf(test) {
  const spot = madeAt(test.origin);
  const at = spot ? `:${spot.span.line}:${spot.span.column}` : '';
  return { name: nameOf(spot?.id ?? '') + at, path: pathOf(spot?.id ?? '') + at };
}

/** @param {Test} test */
function verdictOf({ skip, todo, error }) {
  if (skip) return 'skipped';
  if (todo) return 'todo';
  if (!error) return 'pass';
  return isCancellation(error) ? 'cancelled' : 'fail';
}

class Report {
  #began = loop.peek();
  #counts = { tests: 0, suites: 0, pass: 0, fail: 0, cancelled: 0, skipped: 0, todo: 0 };
  /** @type {Result[]} */
  #failures = [];
  #unwritten = format.opening;
  #isQueued = false;
  #isOver = false;
  #root;
  #walk;

  /** @param {Test} root */
  constructor(root) {
    this.#root = root;
    this.#walk = this.#describeChildren(root, 0, () => {});
  }

  /** Says that a test has ended. */
  update() {
    if (this.#isQueued) return;
    this.#isQueued = true;
    loop.tick('node:test', () => {
      this.#isQueued = false;
      this.#walk.next();
      this.#write();
    });
  }

  finish() {
    this.#isOver = true;
    const count = this.#walk.next().value ?? 0;
    this.#unwritten += format.end(count);
    const totals = Object.entries(this.#counts);
    const duration = `duration_ms ${+(loop.peek() - this.#began).toFixed(6)}`;
    const notes = [...this.#root.diagnostics, ...totals.map((total) => total.join(' ')), duration];
    this.#unwritten += notes.map((text) => format.note(text, 0)).join('') + format.recap(this.#failures);
    this.#write();
  }

  #write() {
    const text = this.#unwritten;
    this.#unwritten = '';
    if (text !== '') stdio.write(1, text);
  }

  /**
   * Pauses at each test that is not over, and gives how many it has reported.
   * @param {Test} parent
   * @param {number} depth
   * @param {() => void} announce Adds the headings of the tests above, if they are not there yet.
   * @returns {Generator<undefined, number>}
   */
  *#describeChildren(parent, depth, announce) {
    let count = 0;
    for (let index = 0; ; index++) {
      while (index === parent.children.length && parent.state !== 'over' && !this.#isOver) yield;
      const test = parent.children[index];
      if (!test) return count;
      let isAnnounced = false;
      const announceTest = () => {
        announce();
        if (!isAnnounced) this.#unwritten += format.heading(test, depth);
        isAnnounced = true;
      };
      const subtests = yield* this.#describeChildren(test, depth + 1, announceTest);
      if (test.isLeftOut) continue;
      announce();
      this.#add({ test, depth, number: ++count, subtests, place: () => placeOf(test) });
    }
  }

  /** @param {Result} result */
  #add(result) {
    const { test, depth } = result;
    this.#unwritten += format.result(result) + test.diagnostics.map((text) => format.note(text, depth)).join('');
    this.#counts[test.kind === 'suite' ? 'suites' : 'tests']++;
    if (test.kind === 'test') this.#counts[verdictOf(test)]++;
    if (test.error && test.error.failureType !== 'subtestsFailed') this.#failures.push(result);
  }
}

module.exports = { Report, placeOf };
