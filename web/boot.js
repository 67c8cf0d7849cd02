// Starts the page. It is a file, not an inline script, so that a strict Content-Security-Policy allows it.

const page = new URL('hexloop-web.js', import.meta.url);
const { default: start } = await import(page.href);
await start();

// Where service workers are off, as in a private window, the page works as before but needs the network.
navigator.serviceWorker?.register('service-worker.js').catch(() => {});
