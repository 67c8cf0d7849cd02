// Starts the page. It is a file, not an inline script, so that a strict Content-Security-Policy allows it.

const page = new URL('hexloop-web.js', import.meta.url);
const { default: start } = await import(page.href);
await start();
// `recover.js` watches for failures until this event.
dispatchEvent(new Event('hexloop:started'));

// The offline copy is made after the first prediction, so that its downloads do not hold that up. Where service workers
// are off, as in a private window, the page works as before but needs the network.
new PerformanceObserver((entries, observer) => {
  if (entries.getEntriesByName('hexloop:predict').length === 0) return;
  observer.disconnect();
  navigator.serviceWorker?.register('service-worker.js').catch(() => {});
}).observe({ type: 'measure', buffered: true });
