/** The games on this device, in IndexedDB: a log of entries and a book for each, as a server's database has. */

/**
 * @typedef {object} Game
 * @property {string} code
 * @property {number} seq  of its last entry
 * @property {number} checkpoint  the entry from which it can be loaded
 * @property {number} updated
 * @property {string[]} secrets  of the seats beyond the first
 * @property {string[]} players
 * @property {string} [name]
 * @property {string} stage
 * @property {string} edition  that played it last. service-worker.js reads this and `stage`.
 *
 * @typedef {[page: number, line: number, text: string]} BookLine
 * @typedef {Pick<Game, "code" | "checkpoint" | "updated" | "secrets"> & { entries: string[] }} WholeGame
 */

const [, FOLDER, EDITION] = /^(.*\/)static\/(\w+)\//.exec(new URL(import.meta.url).pathname) ?? [];
/** One host can have the game in several folders. */
export const NAME = `pesten ${FOLDER}`;

/** A book's keys begin with the code and this. Text sorts after the numbers of the log. */
const BOOK = "book";

/** Tells the other tabs the code of a game that has changed. */
export const changes = new BroadcastChannel(NAME);

/** @type {Promise<IDBDatabase> | null} */
let opened = null;

/**
 * @param {string} code
 * @param {number} after
 * @param {string} entry
 * @param {boolean} checkpoint
 * @returns {Promise<boolean>} false if the log does not end at `after`
 */
export function append(code, after, entry, checkpoint) {
  return change(code, (game, entries) => {
    if (game.seq !== after) return null;
    const seq = after + 1;
    entries.add(entry, [code, seq]);
    return {
      ...game,
      seq,
      checkpoint: checkpoint ? seq : game.checkpoint,
      updated: Date.now(),
      edition: EDITION,
    };
  });
}

/**
 * The numbered entries that follow `after`, or by default those from the last checkpoint on.
 * @param {string} code
 * @param {number} [after]
 * @returns {Promise<[number, string][]>}
 */
export function read(code, after, until = Infinity) {
  return transaction("readonly", async (games, entries) => {
    const first = after === undefined ? ((await result(games.get(code)))?.checkpoint ?? 1) : after + 1;
    /** @type {string[]} */
    const found = await result(entries.getAll(from(code, first, Math.max(first, until))));
    return first > until ? [] : found.map((entry, index) => [first + index, entry]);
  });
}

/**
 * @param {string} code
 * @param {BookLine[]} lines
 */
export function writeBook(code, lines) {
  return transaction("readwrite", async (games, entries) => {
    if (await result(games.get(code)))
      for (const line of lines) entries.put(line, [code, BOOK, line[0], line[1]]);
  });
}

/**
 * @param {string} code
 * @param {number} first
 * @param {number} last
 * @returns {Promise<BookLine[]>}
 */
export function readBook(code, first, last) {
  return transaction("readonly", (_, entries) => result(entries.getAll(pages(code, first, last))));
}

/**
 * @param {string} code
 * @returns {Promise<Game | undefined>}
 */
export function find(code) {
  return transaction("readonly", (games) => result(games.get(code)));
}

/** The latest comes first. */
export async function list() {
  /** @type {Game[]} */
  const all = await transaction("readonly", (games) => result(games.getAll()));
  return all.sort((one, other) => other.updated - one.updated);
}

/**
 * Changes what is kept beside the log of a game that exists.
 * @param {string} code
 * @param {(game: Game) => Partial<Game>} notes
 */
export function note(code, notes) {
  return change(code, (game) => (game.seq ? { ...game, ...notes(game) } : null));
}

/**
 * Adds a game from a backup, or what this device lacks of it. False if another game has this code.
 * @param {WholeGame} whole
 * @param {Pick<Game, "players" | "stage" | "name">} notes
 */
export async function merge({ code, entries: theirs, secrets, checkpoint, updated }, notes) {
  let same = false;
  await change(code, async (game, entries) => {
    /** @type {string[]} */
    const ours = await result(entries.getAll(from(code, 1)));
    same = ours.slice(0, theirs.length).every((entry, index) => entry === theirs[index]);
    if (!same || ours.length >= theirs.length) return null;
    for (let index = ours.length; index < theirs.length; index++)
      entries.add(theirs[index], [code, index + 1]);
    return { ...game, ...notes, seq: theirs.length, checkpoint, updated, secrets, edition: "" };
  });
  return same;
}

/** @param {string} code */
export async function remove(code) {
  await transaction("readwrite", async (games, entries) => {
    games.delete(code);
    entries.delete(from(code, 1));
    entries.delete(pages(code, 0, Infinity));
  });
  changes.postMessage(code);
}

/**
 * As the key of its message.
 * @param {unknown} error
 */
export function trouble(error) {
  return /** @type {Error | null} */ (error)?.name === "QuotaExceededError" ? "full" : "refused";
}

/**
 * False if `edit` gives no game, and so changes nothing.
 * @param {string} code
 * @param {(game: Game, entries: IDBObjectStore) => Game | null | Promise<Game | null>} edit
 */
async function change(code, edit) {
  const blank = {
    code,
    seq: 0,
    checkpoint: 1,
    updated: 0,
    secrets: [],
    players: [],
    stage: "lobby",
    edition: "",
  };
  const changed = await transaction("readwrite", async (games, entries) => {
    const game = await edit((await result(games.get(code))) ?? blank, entries);
    if (game) games.put(game);
    return Boolean(game);
  });
  if (changed) changes.postMessage(code);
  return changed;
}

/**
 * Settles once all of it is on disk, or none of it.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(games: IDBObjectStore, entries: IDBObjectStore) => Promise<T>} work
 * @returns {Promise<T>}
 */
async function transaction(mode, work) {
  try {
    opened ??= open();
    const begun = (await opened).transaction(["games", "entries"], mode, { durability: "strict" });
    const complete = new Promise((resolve, reject) => {
      begun.oncomplete = resolve;
      begun.onabort = () => reject(begun.error);
    });
    const worked = work(begun.objectStore("games"), begun.objectStore("entries")).catch((error) => {
      if (!begun.error) begun.abort();
      throw error;
    });
    return (await Promise.all([worked, complete]))[0];
  } catch (error) {
    // A phone closes the database of a page that sleeps, so the next try opens it again.
    opened?.then((database) => database.close()).catch(() => null);
    opened = null;
    throw error;
  }
}

/** @returns {Promise<IDBDatabase>} */
async function open() {
  const request = indexedDB.open(NAME, 1);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("games", { keyPath: "code" });
    request.result.createObjectStore("entries");
  };
  const database = await result(request);
  database.onversionchange = database.onclose = () => {
    database.close();
    opened = null;
  };
  return database;
}

/**
 * @param {string} code
 * @param {number} seq
 */
function from(code, seq, until = Infinity) {
  return IDBKeyRange.bound([code, seq], [code, until]);
}

/**
 * @param {string} code
 * @param {number} first
 * @param {number} last
 */
function pages(code, first, last) {
  return IDBKeyRange.bound([code, BOOK, first, 0], [code, BOOK, last, Infinity]);
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
