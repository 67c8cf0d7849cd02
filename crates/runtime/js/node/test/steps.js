// Runs the test runner's generators. They yield what they wait for, so each microtask that they take is a stated one.
'use strict';

/**
 * A number is so many microtasks. A promise gives its value back, or throws its reason.
 * @template [T=void]
 * @typedef {Generator<number | Promise<any>, T, any>} Steps
 */

const { then } = Promise.prototype;
const settled = Promise.resolve();

/** @type {(count: number, next: () => void) => void} */
function afterHops(count, next) {
  if (count <= 0) next();
  else then.call(settled, () => afterHops(count - 1, next));
}

/** @param {Steps} steps */
function drive(steps) {
  /** @param {IteratorResult<number | Promise<any>, void>} result */
  const follow = ({ done, value }) => {
    if (done) return;
    if (typeof value === 'number') return afterHops(value, () => follow(steps.next()));
    then.call(
      value,
      (result) => follow(steps.next(result)),
      (reason) => follow(steps.throw(reason)),
    );
  };
  follow(steps.next());
}

/** A promise with the function that fulfils it. */
function latch() {
  /** @type {(value?: unknown) => void} */
  let open = () => {};
  const promise = new Promise((resolve) => (open = resolve));
  return { promise, open };
}

module.exports = { drive, latch };
