/** Fetches Python and starts it, in the worker. What it has unpacked or worked out once, it keeps for the next time. */

import { NAME } from "./games.js";

/** @typedef {{ path: string, size: number }} Packed  as site/writing.py lists it in runtime.json */

const SITE = new URL("../../../", import.meta.url);
const SNAPSHOT = new URL("../snapshot", import.meta.url).href; // of Python's memory, after warm_up.py
const ARCHIVES = ["/pesten.zip", "/chardet.zip"];
const download = fetch.bind(self);
const cache = globalThis.caches?.open(`${NAME} runtime`).catch(() => undefined);

/** The files did not arrive, as opposed to a browser that cannot run them. */
export class NotFetched extends Error {}

/**
 * Gives Pyodide.
 * @param {(share: number) => void} progress  of the download, if there is one
 * @returns {Promise<any>}
 */
export async function startPython(progress) {
  const snapshot = recall(SNAPSHOT);
  const files = await fetchAll(progress);
  const script = (/** @type {string} */ name) => import(addressOf(files[name], "text/javascript"));
  const [{ loadPyodide }, { default: createPyodideModule }, module] = await Promise.all([
    script("pyodide.mjs"),
    script("pyodide.asm.mjs"),
    WebAssembly.compile(files["pyodide.asm.wasm"]),
  ]);
  // Pyodide wants to fetch these two by itself. This also leaves it no way to ask anything of any host.
  globalThis.fetch = async (address) =>
    new Response(String(address).endsWith(".zip") ? files["stdlib.zip"] : null);
  WebAssembly.instantiateStreaming = async (_, imports) => ({
    module,
    instance: await WebAssembly.instantiate(module, imports),
  });
  const lockFileContents = new TextDecoder().decode(files["pyodide-lock.json"]);
  const known = await snapshot;
  const memory = known ? { _loadSnapshot: known } : { _makeSnapshot: true };
  const pyodide = await loadPyodide({
    indexURL: SITE.href,
    lockFileContents,
    createPyodideModule,
    ...memory,
  });
  for (const name of ARCHIVES) pyodide.FS.writeFile(name, new Uint8Array(files[name.slice(1)]));
  pyodide.unpackArchive(files["packages.zip"], "zip");
  if (!known) {
    pyodide.runPython(`import sys; sys.path += ${JSON.stringify(ARCHIVES)}`);
    pyodide.runPython("from pesten.offline.warm_up import warm_up; warm_up()");
    await keep(SNAPSHOT, pyodide.makeMemorySnapshot());
  }
  pyodide.unpackArchive(files["msgspec.zip"], "zip");
  return pyodide;
}

/** After a start that failed, so that the next one does not lean on it. */
export async function forgetSnapshot() {
  await (await cache)?.delete(SNAPSHOT);
}

/** @param {string} address */
async function recall(address) {
  try {
    return await (await (await cache)?.match(address))?.arrayBuffer();
  } catch {
    return undefined;
  }
}

/**
 * Without room for it, the next start only takes longer.
 * @param {string} address
 * @param {BodyInit} content
 */
async function keep(address, content) {
  await (await cache)?.put(address, new Response(content)).catch(() => null);
}

/**
 * @param {(share: number) => void} progress
 * @returns {Promise<Record<string, ArrayBuffer>>}
 */
async function fetchAll(progress) {
  /** @type {Record<string, Packed>} */
  const listed = await (await fetchWhole(new URL("../runtime.json", import.meta.url).href))
    .text()
    .then(JSON.parse);
  const total = Object.values(listed).reduce((sum, { size }) => sum + size, 0);
  let arrived = 0;

  /** @param {Packed} file */
  async function unpacked({ path, size }) {
    const address = new URL(path, SITE).href;
    const known = await recall(`${address}.unpacked`);
    if (known) {
      arrived += size;
      return known;
    }
    /** @param {number} bytes */
    const count = (bytes) => {
      arrived += bytes;
      progress(arrived / total);
    };
    let packed = await fetchWhole(address, count);
    // The browser's cache would give a file that was cut short again and again.
    if (packed.size !== size) packed = await fetchWhole(address, count, "reload");
    if (packed.size !== size) throw new NotFetched(path);
    const content = await unpack(packed);
    // The packed one spares the service worker a second download.
    await Promise.all([keep(address, packed), keep(`${address}.unpacked`, content)]);
    return content;
  }

  const entries = Object.entries(listed).map(async ([name, file]) => [name, await unpacked(file)]);
  return Object.fromEntries(await Promise.all(entries));
}

/**
 * @param {string} address
 * @param {(bytes: number) => void} [count]
 * @param {RequestCache} [cache]
 */
async function fetchWhole(address, count, cache) {
  try {
    const response = await download(address, { cache });
    if (!response.ok || !response.body) throw new Error(response.statusText);
    const reader = response.body.getReader();
    const chunks = [];
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      chunks.push(chunk.value);
      count?.(chunk.value.length);
    }
    return new Blob(chunks);
  } catch {
    throw new NotFetched(address);
  }
}

/**
 * Static hosts compress WebAssembly poorly or not at all, so the site does it, with xz.
 * @param {Blob} packed
 */
async function unpack(packed) {
  const { XzReadableStream } = await import(new URL("../xz-decompress.js", import.meta.url).href).catch(
    () => {
      throw new NotFetched("xz");
    },
  );
  return new Response(new XzReadableStream(packed.stream())).arrayBuffer().catch(() => {
    throw new NotFetched("damaged");
  });
}

/**
 * @param {ArrayBuffer} content
 * @param {string} type
 */
function addressOf(content, type) {
  return URL.createObjectURL(new Blob([content], { type }));
}
