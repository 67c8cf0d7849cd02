// Keeps a whole copy of the site for when the network is gone. The network comes first, so a new release shows at once.

/* global RELEASE -- the build writes it in front of this file */
const { digest, files } = RELEASE;
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
// Several copies of the site may share one origin.
const cachePrefix = `hexloop ${scope} `;
const cacheName = cachePrefix + digest;

async function keepRelease() {
  const cache = await caches.open(cacheName);
  await cache.addAll(files.map((file) => new Request(file, { cache: 'no-cache' })));
  await worker.skipWaiting();
}

async function dropOlderReleases() {
  const older = (await caches.keys()).filter((name) => name.startsWith(cachePrefix) && name !== cacheName);
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * The file of this release that a request asks for.
 * @param {Request} request
 */
function fileFor(request) {
  const { origin, pathname } = new URL(request.url);
  const address = origin + pathname;
  if (request.method !== 'GET' || !address.startsWith(scope)) return undefined;
  const file = address.slice(scope.length) || 'index.html';
  // Only a snippet's requests go without credentials. Of those, the samples alone have a copy.
  const allowed = request.credentials !== 'omit' || file.startsWith('samples/');
  return allowed && files.includes(file) ? file : undefined;
}

/**
 * @param {Request} request
 * @param {string} file
 */
async function networkOrCopy(request, file) {
  try {
    // File names stay the same between releases, so the browser's own cache must ask before it answers.
    return await fetch(request, request.cache === 'default' ? { cache: 'no-cache' } : undefined);
  } catch {
    return (await caches.match(file, { cacheName, ignoreVary: true })) ?? Response.error();
  }
}

worker.addEventListener('install', (event) => event.waitUntil(keepRelease()));
worker.addEventListener('activate', (event) => event.waitUntil(dropOlderReleases()));
worker.addEventListener('fetch', (event) => {
  const file = fileFor(event.request);
  if (file) event.respondWith(networkOrCopy(event.request, file));
});
