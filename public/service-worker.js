/// <reference lib="webworker" />
// Keeps the site for use with no network. Each version has its own cache, and each page is tied to the version that it
// began with, so a page that is open during an update goes on as it was.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** @type {{ version: string, files: Record<string, string> }} The build's version, and the hash of each of its files. */
// @ts-expect-error: the build defines it.
const { version, files } = BUILD; // eslint-disable-line no-undef

const { scope } = worker.registration;
// Every site on a host shares one set of caches.
const PREFIX = `bannerfall ${new URL(scope).pathname} `;
/** The cache that holds the version of each open page and worker, under its id. */
const TIES = `${PREFIX}ties`;

worker.addEventListener("install", (event) => event.waitUntil(stock()));

worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET" && event.request.url.startsWith(scope)) event.respondWith(answer(event));
});

worker.addEventListener("message", (event) => {
  const page = /** @type {Client} */ (event.source);
  event.waitUntil(event.data === "take over" ? worker.skipWaiting() : greet(page, event.data.version));
});

/** Fetches the files that are not kept yet. It fails if the host gives any that is not this version's. */
async function stock() {
  const cache = await caches.open(PREFIX + version);
  const keep = async (/** @type {[string, string]} */ [path, integrity]) => {
    if (await cache.match(path)) return;
    const response = await fetch(path, { cache: "reload", integrity });
    // A copy, because a page may not be opened from a response that was redirected.
    await cache.put(path, new Response(response.body, response));
  };
  await Promise.all(Object.entries(files).map(keep));
}

/** @param {FetchEvent} event */
async function answer({ request, clientId, resultingClientId }) {
  const wanted = request.mode === "navigate" ? version : await versionOf(clientId);
  // A full disk must not stop a page from opening. The newest version is the one that an untied page gets.
  if (resultingClientId) await tie(resultingClientId, wanted).catch(() => {});
  const path = new URL(request.url).pathname.replace(/\/$/, "/index.html");
  return (await caches.match(path, { cacheName: PREFIX + wanted, ignoreVary: true })) ?? fetch(request);
}

/** @param {string} id */
async function versionOf(id) {
  return (await caches.match(id, { cacheName: TIES }))?.text() ?? version;
}

/** @param {string} id @param {string} itsVersion */
async function tie(id, itsVersion) {
  await (await caches.open(TIES)).put(id, new Response(itsVersion));
}

/**
 * Takes a page in, and tells it which version is kept whole.
 * @param {Client} page
 * @param {string} itsVersion
 */
async function greet(page, itsVersion) {
  await tie(page.id, itsVersion);
  await worker.clients.claim();
  await stock();
  await tidy();
  page.postMessage(version);
}

/** Forgets the pages that have closed, and the versions that no open page uses. */
async function tidy() {
  const ties = await caches.open(TIES);
  const names = await caches.keys();
  const used = new Set([TIES, PREFIX + version]);
  for (const { url } of await ties.keys()) {
    const id = url.slice(scope.length);
    if (await worker.clients.get(id)) used.add(PREFIX + (await versionOf(id)));
    else await ties.delete(id);
  }
  if (worker.registration.installing || worker.registration.waiting) return;
  await Promise.all(names.filter((name) => name.startsWith(PREFIX) && !used.has(name)).map((name) => caches.delete(name)));
}
