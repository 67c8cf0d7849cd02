// The page's worker: the engine, and the parts of its JavaScript library as scripts/pack-library.js splits them.
/* global wasm_bindgen */

/** @type {Record<string, { size: number, source?: string, part?: string }>} */
const files = {};

Object.assign(self, {
  hexloopLibrary: {
    add: (/** @type {typeof files} */ more) => Object.assign(files, more),
    size: (/** @type {string} */ path) => files[path]?.size,
    /** A run cannot wait, so a part that is still missing is downloaded on the spot. */
    source(/** @type {string} */ path) {
      const { part } = files[path];
      if (part) importScripts(part);
      return files[path].source;
    },
  },
});

importScripts('worker.js');
// The page hears of an error, but not of a rejection.
wasm_bindgen({ module_or_path: 'worker_bg.wasm' }).catch(reportError);
importScripts('library-common.js');
