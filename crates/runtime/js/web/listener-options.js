// The options of `addEventListener` that only the library can name.
'use strict';

/** The listener runs even after `stopImmediatePropagation`. */
const unstoppable = Symbol('unstoppable');

module.exports = { unstoppable };
