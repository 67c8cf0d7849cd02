// QuickJS has limits that V8 lacks. Node would throw no error there, so the run is refused.
'use strict';
/* global $hxLast */

/** From about this many arguments, V8's stack overflows. */
const TOO_MANY_FOR_V8 = 130_000;

/** @type {[messageStart: string, what: string][]} */
const LIMITS = [
  ['BigInt is too large', 'a BigInt of more than a million bits'],
  ['too many arguments in function call', 'a call with more than 65,535 arguments'],
  ['too many variables declared', 'a function with more than 65,534 variables'],
  ['too many closure variables', 'a function with more than 65,534 variables'],
  ['too many captured variables', 'a function with more than 65,534 variables'],
  ['too many properties', 'an object with this many properties'],
  ['too many captures', 'a regular expression with more than 254 groups'],
  ['too many named groups', 'a regular expression with more than 254 groups'],
  ['too many imbricated quantifiers', 'a regular expression with this many nested quantifiers'],
  ['too many ranges', 'a character class with this many ranges'],
  ['stack overflow', 'an expression or a regular expression that is this deep'],
  // The engine's compiler gives up on an optional call of a bare name there.
  ['inconsistent stack', 'an optional call inside a with statement'],
];

/**
 * True if the error stands for one that V8 throws too, and has been given V8's message.
 * @param {Error} error
 */
function handleEngineLimit(error) {
  const limit = LIMITS.find(([start]) => String(error.message).startsWith(start));
  if (!limit) return false;
  if (error.message.startsWith('too many arguments') && Array.isArray($hxLast) && $hxLast.length >= TOO_MANY_FOR_V8) {
    error.message = 'Maximum call stack size exceeded';
    return true;
  }
  return binding('host').refuse(limit[1]);
}

module.exports = { handleEngineLimit };
