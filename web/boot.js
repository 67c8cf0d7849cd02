// Starts the page. It is a file, not an inline script, so that a strict Content-Security-Policy allows it.
import { fetchPackedWasm } from './packed-wasm.js';

/**
 * The page's wasm calls this. The code that draws pictures is downloaded for the first one.
 * @type {typeof import('./pictures/index.js').save}
 */
async function hexloopSavePicture(json, extension) {
  const { save } = await import(new URL('pictures.js', import.meta.url).href);
  await save(json, extension);
}
Object.assign(globalThis, { hexloopSavePicture });

const page = new URL('hexloop-web.js', import.meta.url);
const { default: start } = await import(page.href);
await start({ module_or_path: fetchPackedWasm(new URL('hexloop-web_bg.wasm.xz', import.meta.url)) });
// `recover.js` watches for failures until this event.
dispatchEvent(new Event('hexloop:started'));

/** The offline copy holds files that a visit may never need, so it waits for the search for other orders to pass. */
const OFFLINE_COPY_DELAY_MS = 3000;

function makeOfflineCopy() {
  // Where service workers are off, as in a private window, the page needs the network but works the same.
  navigator.serviceWorker?.register('service-worker.js').catch(() => {});
}

new PerformanceObserver((entries, observer) => {
  if (entries.getEntriesByName('hexloop:predict').length === 0) return;
  observer.disconnect();
  setTimeout(makeOfflineCopy, OFFLINE_COPY_DELAY_MS);
}).observe({ type: 'measure', buffered: true });
