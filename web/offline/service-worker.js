// Keeps a whole copy of the site for when its server cannot be reached, and the copies of the releases just before it
// for tabs that are still open on them.

/* global RELEASE -- the build writes it in front of this file */
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
// Several copies of the site may share one origin.
const cachePrefix = `hexloop ${scope} `;
const cacheName = cachePrefix + RELEASE.folder;

const EARLIER_RELEASES_KEPT = 2;
/** How long the server may take to answer before the copy does. */
const SERVER_TIMEOUT_MS = 3000;
/** Such a file is the same at every visit, since its folder is named after its contents. */
const IMMUTABLE = /^release-\w+\//;

async function keepRelease() {
  const requests = RELEASE.files.map(
    (file) => new Request(file, { cache: IMMUTABLE.test(file) ? 'default' : 'reload' }),
  );
  const cache = await caches.open(cacheName);
  try {
    await cache.addAll(requests);
    const page = await (await cache.match('index.html'))?.text();
    if (!page?.includes(RELEASE.folder)) throw new Error('the server gave the page of another release');
  } catch (error) {
    // The browser tries again at the next visit. Until then, the earlier copy serves.
    await caches.delete(cacheName);
    throw error;
  }
  await worker.skipWaiting();
}

/** The names of the other releases' caches, the latest first. */
async function earlierCaches() {
  const names = await caches.keys();
  return names.filter((name) => name.startsWith(cachePrefix) && name !== cacheName).reverse();
}

async function takeOver() {
  const unwanted = (await earlierCaches()).slice(EARLIER_RELEASES_KEPT);
  await Promise.all(unwanted.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * The file of the site that a request asks for, if it may come from a copy.
 * @param {Request} request
 */
function fileFor(request) {
  const { origin, pathname } = new URL(request.url);
  const address = origin + pathname;
  if (request.method !== 'GET' || !address.startsWith(scope)) return undefined;
  const file = address.slice(scope.length) || 'index.html';
  // Only a snippet's requests go without credentials. Of those, the samples alone have a copy.
  if (request.credentials === 'omit' && !file.startsWith('samples/')) return undefined;
  // Another site may live in a folder under this one.
  if (request.mode === 'navigate' && !RELEASE.files.includes(file)) return undefined;
  return file;
}

/**
 * For the page and the samples. The server comes first, so that a new release shows at once.
 * @param {Request} request
 * @param {string} file
 */
async function fromServerOrCopy(request, file) {
  // The browser's own cache must ask before it answers: the server no longer has the files that an old page names.
  const fresh = fetch(request, request.cache === 'default' ? { cache: 'no-cache' } : undefined);
  /** @type {Promise<undefined>} */
  const timeout = new Promise((resolve) => setTimeout(resolve, SERVER_TIMEOUT_MS));
  const response = await Promise.race([fresh, timeout]).catch(() => undefined);
  if (response && response.status < 400) return response;
  return (await caches.match(file, { cacheName, ignoreVary: true })) ?? fresh;
}

/**
 * For the files of this release, and of any other that a tab has open. One that was not fetched ahead is kept now.
 * @param {Request} request
 * @param {string} file
 */
async function fromCopyOrServer(request, file) {
  for (const name of [cacheName, ...(await earlierCaches())]) {
    const copy = await caches.match(file, { cacheName: name, ignoreVary: true });
    if (copy) return copy;
  }
  const response = await fetch(request);
  if (response.ok && file.startsWith(`${RELEASE.folder}/`)) {
    await (await caches.open(cacheName)).put(file, response.clone());
  }
  return response;
}

worker.addEventListener('install', (event) => event.waitUntil(keepRelease()));
worker.addEventListener('activate', (event) => event.waitUntil(takeOver()));
worker.addEventListener('fetch', (event) => {
  const file = fileFor(event.request);
  if (file === undefined) return;
  // Waiting for the server over `recover.js` would hold the page up a second time, and any release's copy will do.
  const changesBetweenReleases = file === 'index.html' || file.startsWith('samples/');
  const answer = changesBetweenReleases ? fromServerOrCopy : fromCopyOrServer;
  event.respondWith(answer(event.request, file));
});
