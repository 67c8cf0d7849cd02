// What `storage.withScope` gives: a store that lasts until it is disposed of.
'use strict';

class RunScope {
  /** @type {(() => void) | undefined} */
  #leave;

  /**
   * @param {{ getStore(): unknown, enterWith(store: unknown): void }} storage
   * @param {unknown} store
   */
  constructor(storage, store) {
    const outer = storage.getStore();
    this.#leave = () => storage.enterWith(outer);
    storage.enterWith(store);
  }

  dispose() {
    this.#leave?.();
    this.#leave = undefined;
  }

  [Symbol.dispose]() {
    this.dispose();
  }
}

module.exports = { RunScope };
