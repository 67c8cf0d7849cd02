// The page's worker: the engine and its JavaScript library. scripts/split-engine.js leaves a part of each for later.
/* global wasm_bindgen */

/** How long after the first request the late parts are fetched, so that they do not compete with its answer. */
const PREFETCH_PAUSE_MS = 1000;

/** @type {Map<string, ArrayBuffer | undefined>} Each late part by its name, with its bytes once they have come. */
const lateParts = new Map();
/** @type {Record<string, { size: number, source?: string }>} */
const files = {};
let lateLibrary = '';

// A download does not count towards a run's limit on real time.
let downloadMillis = 0;
const realNow = performance.now.bind(performance);
performance.now = () => realNow() - downloadMillis;

/** @type {(state: { downloading: boolean }) => void} The page waits longer for a worker that is downloading. */
const tellPage = ({ downloading }) => postMessage(downloading);

/**
 * A run cannot wait, so a part that is still missing is downloaded on the spot.
 * @param {string} name
 * @returns {ArrayBuffer}
 */
function bytesOf(name) {
  const prefetched = lateParts.get(name);
  if (prefetched) return prefetched;
  const [began, request] = [realNow(), new XMLHttpRequest()];
  tellPage({ downloading: true });
  request.open('GET', name, false);
  request.responseType = 'arraybuffer';
  request.send();
  if (request.status !== 200) throw new Error(`${name} could not be downloaded`);
  lateParts.set(name, request.response);
  downloadMillis += realNow() - began;
  tellPage({ downloading: false });
  return request.response;
}

function prefetch() {
  for (const [name, bytes] of lateParts) {
    if (bytes) continue;
    // After a failure, the run that needs the part tries again.
    fetch(name)
      .then(async (response) => response.ok && lateParts.set(name, await response.arrayBuffer()))
      .catch(() => {});
  }
}

Object.assign(self, {
  hexloopLibrary: {
    /** @type {(first: typeof files, rest?: string) => void} */
    add(first, rest) {
      Object.assign(files, first);
      if (rest) lateParts.set((lateLibrary = rest), undefined);
    },
    size: (/** @type {string} */ path) => files[path]?.size,
    source(/** @type {string} */ path) {
      if (!files[path].source) Object.assign(files, JSON.parse(new TextDecoder().decode(bytesOf(lateLibrary))));
      return files[path].source;
    },
  },

  /**
   * Stands in for the functions of a late wasm file. Linking that file puts the real ones in the last exported table.
   * @type {(name: string, engine: () => WebAssembly.Exports) => object}
   */
  standInsFor(name, engine) {
    lateParts.set(name, undefined);
    /** @type {(slot: number, args: unknown[]) => unknown} */
    function linkAndCall(slot, args) {
      const primary = engine();
      new WebAssembly.Instance(new WebAssembly.Module(bytesOf(name)), { primary });
      const table = Object.values(primary).findLast((it) => it instanceof WebAssembly.Table);
      return table?.get(slot)(...args);
    }
    return new Proxy({}, { get: (_, slot) => (/** @type {unknown[]} */ ...args) => linkAndCall(Number(slot), args) });
  },
});

addEventListener('message', () => setTimeout(prefetch, PREFETCH_PAUSE_MS), { once: true });
importScripts('worker.js');
// The page hears of an error, but not of a rejection.
wasm_bindgen({ module_or_path: 'worker_bg.wasm' }).catch(reportError);
importScripts('library.js');
