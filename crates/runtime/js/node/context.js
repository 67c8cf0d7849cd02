// The async context, as the rest of the library sees it. It costs nothing until a program has a store to carry.
'use strict';

/** @typedef {import('./async_hooks/tracker.js').Scope | undefined} Scope Undefined is the scope with no stores. */

/** @type {{ tracker?: typeof import('./async_hooks/tracker.js') }} */
const tracking = {};

/** The scope for something that is made now, and calls back later. */
const capture = () => tracking.tracker?.capture();

/** Puts the rest of the running callback in a scope. @param {Scope} scope */
const enter = (scope) => tracking.tracker?.enter(scope);

/** @type {<T>(scope: Scope, run: () => T) => T} */
const within = (scope, run) => (tracking.tracker ? tracking.tracker.within(scope, run) : run());

/**
 * A callback of the loop that enters the present scope.
 * @type {<Args extends unknown[]>(run: (...args: Args) => void) => (...args: Args) => void}
 */
function carry(run) {
  const scope = capture();
  if (!scope) return run;
  return (...args) => {
    enter(scope);
    run(...args);
  };
}

module.exports = { capture, carry, enter, tracking, within };
