// The page's worker: starts the engine, and gives it the JavaScript library as `scripts/site/library.js` divides it.
/* global wasm_bindgen */
import { fetchPackedWasm } from '../../../web/packed-wasm.js';

/** @type {Record<string, { size: number, source?: string, part?: string }>} A file has its source or names its part. */
const files = {};

/**
 * A run cannot be suspended, so the request is synchronous. The page is told, and waits longer for the answer.
 * @param {string} part
 */
function download(part) {
  const request = new XMLHttpRequest();
  postMessage('downloading');
  request.open('GET', part, false);
  request.send();
  if (request.status !== 200) throw new Error(`${part} could not be downloaded`);
  Object.assign(files, JSON.parse(request.responseText));
  postMessage('downloaded');
}

const hexloopLibrary = {
  /** @param {typeof files} more */
  add: (more) => Object.assign(files, more),
  /** @param {string} path */
  size: (path) => files[path]?.size,
  /** @param {string} path */
  source(path) {
    const { part } = files[path];
    if (part) download(part);
    return files[path].source;
  },
};
Object.assign(self, { hexloopLibrary });

importScripts('worker.js');
// The page hears of an error, but not of a rejection.
wasm_bindgen({ module_or_path: fetchPackedWasm('worker_bg.wasm.xz') }).catch(reportError);
importScripts('library.js');
