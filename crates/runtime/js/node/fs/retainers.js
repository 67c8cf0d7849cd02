// How a file stream recognises a `FileHandle` and keeps it open. The handle makes streams, so they cannot load it.
'use strict';

/**
 * For each handle, a function that keeps it open and returns the function that lets it go.
 * @type {WeakMap<object, () => () => void>}
 */
const retainers = new WeakMap();

module.exports = { retainers };
