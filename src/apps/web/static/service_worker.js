// Caches the app for offline use, and its files for books once a book has been opened. precache.js
// fills in the first two constants, so a change to any file changes this script, which makes the
// browser install a new version.

const VERSION = '@VERSION@';
/** @type {Map<string, string>} the Subresource Integrity hash of each file, by relative URL */
const FILE_HASHES = new Map(/* @FILE_HASHES@ */);
const BOOK_DIRECTORY = 'books/';
/** Every book loads this file, so its presence in a cache shows that the user opens books. */
const BOOK_WORKER = `${BOOK_DIRECTORY}worker.js`;

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
// One origin may have several copies of the app, and other sites' caches.
const CACHE_PREFIX = `ninesight ${scope} `;
const CACHE_NAME = CACHE_PREFIX + VERSION;

/** @param {string} file a key of FILE_HASHES */
const findCachedFile = (file) => caches.match(file, { cacheName: CACHE_NAME, ignoreVary: true });

/**
 * Downloads `file` into the cache. Rejects, and stores nothing, unless its hash matches.
 * @param {string} file a key of FILE_HASHES
 */
async function cacheFile(file) {
  /** @param {string} query */
  const download = (query) =>
    fetch(`${file}?${query}`, { cache: 'reload', integrity: FILE_HASHES.get(file) });
  // The version bypasses a CDN's copy of an earlier release. The random query bypasses a copy that
  // it stored while this release was partly uploaded.
  const response = await download(VERSION).catch(() => download(crypto.randomUUID()));
  await (await caches.open(CACHE_NAME)).put(file, response);
}

/**
 * Caches every missing file that it can, and then rejects if any is still missing.
 * @param {boolean} [isBookOpen]
 */
async function fillCache(isBookOpen) {
  const usesBooks = isBookOpen || (await caches.match(BOOK_WORKER, { ignoreVary: true }));
  const files = [...FILE_HASHES.keys()].filter(
    (file) => usesBooks || !file.startsWith(BOOK_DIRECTORY),
  );
  const results = await Promise.allSettled(
    files.map(async (file) => (await findCachedFile(file)) ?? cacheFile(file)),
  );
  const failedFiles = files.filter((_, i) => results[i].status === 'rejected');
  if (failedFiles.length) {
    throw new Error(`cannot download, verify or store ${failedFiles.join(', ')} of ${VERSION}`);
  }
}

/** If this rejects, the previous version and its cache stay in use. */
async function installVersion() {
  await fillCache();
  await worker.skipWaiting();
}

async function activateVersion() {
  const staleNames = (await caches.keys()).filter(
    (name) => name.startsWith(CACHE_PREFIX) && name !== CACHE_NAME,
  );
  await Promise.all(staleNames.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function handleRequest(request) {
  const url = request.url.replace(/[?#].*/, '').replace(/\/index\.html$/, '/');
  const file = url.slice(scope.length) || './';
  if (!url.startsWith(scope) || !FILE_HASHES.has(file)) return fetch(request);
  // If the host no longer has this version of a missing file, its current one is passed on
  // uncached.
  if (!(await findCachedFile(file))) await cacheFile(file).catch(() => {});
  return (await findCachedFile(file)) ?? fetch(request);
}

worker.addEventListener('install', (event) => event.waitUntil(installVersion()));
worker.addEventListener('activate', (event) => event.waitUntil(activateVersion()));
worker.addEventListener('fetch', (event) => event.respondWith(handleRequest(event.request)));
// offline.js sends 'fill-cache' or 'cache-books'.
worker.addEventListener('message', (event) =>
  event.waitUntil(fillCache(event.data === 'cache-books')),
);
