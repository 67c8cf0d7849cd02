// Whether the program provably cannot see a value, which then need not be computed. The instrumenter does the proving.
'use strict';

const { discardedCall, seenArguments } = binding('language');

/**
 * Whether `callback` ignores its arguments from index `first` on.
 * @type {(callback: Function, first: number) => boolean}
 */
const ignoresArguments = (callback, first) =>
  (seenArguments(binding('loop').sourceOf.call(callback)) ?? Infinity) <= first;

/**
 * Whether the running statement is nothing but one call of the function `name`.
 * @type {(name: string) => boolean}
 */
const discardsResult = (name) => discardedCall() === name;

module.exports = { discardsResult, ignoresArguments };
