// Exports that load on first use.
'use strict';

/**
 * Gives `target` a property for each loader, which becomes an ordinary one when it is first read or written.
 * @param {object} target
 * @param {Record<string, () => unknown>} loaders
 */
function exportLazily(target, loaders) {
  const open = { enumerable: true, configurable: true };
  for (const [name, load] of Object.entries(loaders)) {
    const set = (/** @type {unknown} */ value) => {
      Object.defineProperty(target, name, { ...open, value, writable: true });
      return value;
    };
    Object.defineProperty(target, name, { ...open, set, get: () => set(load()) });
  }
}

module.exports = { exportLazily };
