/** Fetches Python and starts it, in the worker. What it has unpacked once, it keeps for the next time. */

import { NAME } from "./games.js";

/** @typedef {{ path: string, size: number }} Packed  as site/writing.py lists it in runtime.json */

const SITE = new URL("../../../", import.meta.url);
const download = fetch.bind(self);

/** The files did not arrive, as opposed to a browser that cannot run them. */
export class NotFetched extends Error {}

/**
 * Gives Pyodide.
 * @param {(share: number) => void} progress  of the download, if there is one
 * @returns {Promise<any>}
 */
export async function startPython(progress) {
  const files = await fetchAll(progress);
  const script = (/** @type {string} */ name) => import(addressOf(files[name], "text/javascript"));
  const [{ loadPyodide, version }, { default: createPyodideModule }, module] = await Promise.all([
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
  const pyodide = await loadPyodide({
    indexURL: SITE.href,
    lockFileContents: { info: { version }, packages: {} },
    createPyodideModule,
    env: { PYTHONPATH: "/pesten.zip:/packages.zip:/unpacked" },
  });
  for (const name of ["pesten.zip", "packages.zip"])
    pyodide.FS.writeFile(`/${name}`, new Uint8Array(files[name]));
  pyodide.unpackArchive(files["unpacked.zip"], "zip", { extractDir: "/unpacked" });
  return pyodide;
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
  const kept = await globalThis.caches?.open(`${NAME} runtime`).catch(() => undefined);
  let arrived = 0;

  /** @param {Packed} file */
  async function unpacked({ path, size }) {
    const address = new URL(path, SITE).href;
    const known = await kept?.match(`${address}.unpacked`).then(
      (found) => found?.arrayBuffer(),
      () => undefined,
    );
    if (known) {
      arrived += size;
      return known;
    }
    const packed = await fetchWhole(address, (bytes) => {
      arrived += bytes;
      progress(arrived / total);
    });
    if (packed.size !== size) throw new NotFetched(path);
    const content = await unpack(packed);
    // The packed one spares the service worker a second download. Without room, both are fetched again.
    await Promise.all([
      kept?.put(address, new Response(packed)),
      kept?.put(`${address}.unpacked`, new Response(content)),
    ]).catch(() => null);
    return content;
  }

  const entries = Object.entries(listed).map(async ([name, file]) => [name, await unpacked(file)]);
  return Object.fromEntries(await Promise.all(entries));
}

/**
 * @param {string} address
 * @param {(bytes: number) => void} [count]
 */
async function fetchWhole(address, count) {
  try {
    const response = await download(address);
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
