/**
 * Keeps the site on the device. site/writing.py puts `EDITION`, `PAGES` and `FILES` above this script.
 *
 * Each edition has a cache of its own, which counts only once all of its files have arrived and are right.
 * A page that is open keeps its edition, and so does a round that is under way.
 */

/** @type {{ EDITION: string, PAGES: string[], FILES: Record<string, string> } & Record<string, any>} */
const scope = /** @type {any} */ (self);
const { EDITION, PAGES, FILES } = scope;

const SITE = new URL("./", location.href);
const NAME = `pesten ${SITE.pathname}`; // as in games.js
const RUNTIME = `${NAME} runtime`; // as in python.js
const ROUND_WAITS = 30 * 24 * 3600 * 1000; // after which its edition is no longer kept for it
const SERVER_PATIENCE = 4000;

const addressOf = (/** @type {string} */ path) => new URL(path, SITE).href;
const cacheOf = (/** @type {string} */ edition) => `${NAME} edition ${edition}`;

scope.addEventListener("install", (/** @type {any} */ event) => {
  event.waitUntil(keepAll().then(() => scope.skipWaiting()));
});

scope.addEventListener("activate", (/** @type {any} */ event) => {
  event.waitUntil(Promise.all([scope.clients.claim(), dropUnused()]));
});

scope.addEventListener("fetch", (/** @type {any} */ event) => {
  /** @type {Request} */
  const request = event.request;
  const url = new URL(request.url);
  if (request.method !== "GET" || url.origin !== SITE.origin) return;
  if (url.href.startsWith(SITE.href)) {
    event.respondWith(
      kept(request, url)
        .catch(() => undefined)
        .then((found) => found ?? fetch(request)),
    );
  } else if (request.mode === "navigate" && ["/", "/rules"].includes(url.pathname)) {
    event.respondWith(serverOrSite(request, url.pathname === "/" ? "./" : "rules.html"));
  }
});

async function keepAll() {
  // The pages go last, so that a cache which has a page has all that the page needs.
  const files = await Promise.all(Object.keys(FILES).map(rightFile));
  const pages = await Promise.all(PAGES.map(rightPage));
  const existed = await caches.has(cacheOf(EDITION));
  const cache = await caches.open(cacheOf(EDITION));
  try {
    for (const group of [files, pages])
      await Promise.all(group.map(([address, file]) => cache.put(address, file)));
  } catch (error) {
    if (!existed) await caches.delete(cacheOf(EDITION));
    throw error;
  }
}

/**
 * @param {string} path
 * @returns {Promise<[string, Response]>}
 */
async function rightFile(path) {
  const address = addressOf(path);
  const sources = [
    () => caches.match(address),
    () => fetch(address, { cache: "force-cache" }), // the page has just loaded most of them
    () => fetch(address, { cache: "reload" }),
  ];
  for (const source of sources) {
    const response = await source();
    const content = await response?.arrayBuffer();
    if (response && content && (await sha256(content)) === FILES[path])
      return [address, copy(response, content)];
  }
  throw new Error(`${path} is missing or damaged`);
}

/**
 * Some hosts add to a page, so it is not held to a hash.
 * @param {string} path
 * @returns {Promise<[string, Response]>}
 */
async function rightPage(path) {
  const response = await fetch(addressOf(path), { cache: "no-cache" });
  const text = await response.text();
  if (!text.includes(`static/${EDITION}/`)) throw new Error(`${path} is of another edition`);
  return [addressOf(path), copy(response, text)];
}

/**
 * Without the redirect that it may have come by, which a browser refuses for a page.
 * @param {Response} response
 * @param {BodyInit} content
 */
function copy(response, content) {
  const headers = new Headers(response.headers);
  for (const name of ["Content-Encoding", "Content-Length", "Vary"]) headers.delete(name);
  return new Response(content, { headers });
}

/** @param {ArrayBuffer} content */
async function sha256(content) {
  return btoa(String.fromCharCode(...new Uint8Array(await crypto.subtle.digest("SHA-256", content))));
}

/**
 * @param {Request} request
 * @param {URL} url
 */
async function kept(request, url) {
  const newest = { cacheName: cacheOf(EDITION) };
  if (request.mode !== "navigate") return (await caches.match(url.href, newest)) ?? caches.match(url.href);
  const name = url.pathname.slice(SITE.pathname.length) || "index.html";
  const page = addressOf(PAGES.includes(`${name}.html`) ? `${name}.html` : name);
  const code = url.searchParams.get("t");
  const round =
    code && (await editions()).length > 1 && (await roundsUnderWay()).find((game) => game.code === code);
  return (
    (round && (await caches.match(page, { cacheName: cacheOf(round.edition) }))) || caches.match(page, newest)
  );
}

/**
 * Only where a server has given this worker its own pages too.
 * @param {Request} request
 * @param {string} page
 */
async function serverOrSite(request, page) {
  /** @type {Promise<null>} */
  const tooSlow = new Promise((resolve) => setTimeout(resolve, SERVER_PATIENCE, null));
  const response = await Promise.race([fetch(request).catch(() => null), tooSlow]);
  return response && response.status < 500 ? response : Response.redirect(addressOf(page));
}

async function editions() {
  return (await caches.keys()).filter((name) => name.startsWith(cacheOf("")));
}

async function dropUnused() {
  const all = await editions();
  const before = all.filter((name) => name !== cacheOf(EDITION)).slice(-1); // for pages that are open
  const rounds = (await roundsUnderWay()).map(({ edition }) => cacheOf(edition));
  const needed = [cacheOf(EDITION), ...before, ...rounds];
  await Promise.all(all.map((name) => needed.includes(name) || caches.delete(name)));
  const runtime = await caches.open(RUNTIME);
  const current = Object.keys(FILES).map((path) => `${addressOf(path)}.unpacked`);
  current.push(addressOf(`static/${EDITION}/snapshot`));
  await Promise.all((await runtime.keys()).map(({ url }) => current.includes(url) || runtime.delete(url)));
}

/** @returns {Promise<import("./games.js").Game[]>} */
function roundsUnderWay() {
  /** @param {import("./games.js").Game} game */
  const underWay = ({ stage, updated }) => stage === "playing" && Date.now() - updated < ROUND_WAITS;
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(NAME);
    opening.onupgradeneeded = () => opening.transaction?.abort(); // there are no games yet
    opening.onerror = reject;
    opening.onsuccess = () => {
      const reading = opening.result.transaction("games").objectStore("games").getAll();
      reading.onsuccess = () => resolve(reading.result.filter(underWay));
      reading.onerror = reject;
      opening.result.close();
    };
  }).catch(() => []);
}
