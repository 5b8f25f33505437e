/** A file with all that this device keeps, for when the browser forgets it or the address changes. */

import { OFFLINE } from "./addresses.js";
import { Failure } from "./api.js";
import { button, fileInput, openDialog } from "./controls.js";
import { DEFAULTS, isLasting, prefer, recall, remember } from "./device.js";
import { h } from "./dom.js";
import { LEVELS, ownResults, restoreResults } from "./results.js";
import { saveFile } from "./save-file.js";
import { allRules, freeName, putRules, savedRules } from "./saved-rules.js";
import { lastVisit, myTables, randomText, rememberTable } from "./table/secrets.js";
import { toast } from "./toast.js";
import { t } from "./words.js";

/**
 * A server's page has `seats`, and a page with no server has `games`.
 * @typedef {object} Backup
 * @property {number} pesten  the version of this format
 * @property {{ code: string, secret: string, others?: string[], visit?: unknown }[]} seats
 * @property {{ id?: unknown, name: string, text: string }[]} rules
 * @property {Record<string, unknown>} settings
 * @property {Record<string, import("./results.js").Tally>} [results]
 * @property {import("./offline/games.js").WholeGame[]} games
 */

const VERSION = 1;
const MOST_MEGABYTES = 100;
const SECRET = /^.{22,200}$/;
const SHAPE = {
  seats: [{ code: /^[A-Z0-9]+$/, secret: SECRET }],
  rules: [{ name: "", text: "" }],
  settings: {},
  games: [{ code: /^\w{1,40}$/, checkpoint: 0, updated: 0, secrets: [SECRET], entries: [""] }],
};
const TOPIC = OFFLINE ? "offline" : "web";

const gameBackup = () => import("./offline/game-backup.js");

export function openBackup() {
  openDialog(backupTitle(), backupControls());
}

export function backupTitle() {
  return t(`${TOPIC}.backup.title`);
}

export function backupControls() {
  const file = fileInput(t("web.backup.restore"), (chosen) => restore(chosen).then(toast, toast));
  return [
    h("p", {}, t(`${TOPIC}.backup.why`)),
    button(t("web.backup.save"), () => save().catch(toast), { look: "go", icon: "download" }),
    !OFFLINE && h("p", { class: "soft" }, t("web.backup.private")),
    button(t("web.backup.restore"), () => file.click(), { icon: "up" }),
    file,
  ];
}

async function save() {
  const seats = (OFFLINE ? [] : myTables()).map((code) => ({
    code,
    secret: recall(`secret.${code}`, ""),
    others: recall(`seats.${code}`, undefined),
    visit: lastVisit(code),
  }));
  /** @type {Backup} */
  const backup = {
    pesten: VERSION,
    seats: seats.filter(({ secret }) => secret),
    rules: savedRules(),
    settings: recall("preferences", {}),
    results: ownResults(),
    games: OFFLINE ? await (await gameBackup()).allGames() : [],
  };
  saveFile("pesten.json", JSON.stringify(backup), "application/json");
}

/**
 * Adds to what is here, and takes nothing away. Gives the sentence that says how it went.
 * @param {File} file
 */
async function restore(file) {
  const { seats, rules, settings, games, results } = await read(file);
  if (OFFLINE) await (await gameBackup()).restoreGames(games);
  else restoreSeats(seats);
  restoreRules(rules);
  for (const level of LEVELS) {
    if (results && fits(results[level], { rounds: 0, won: 0, even: 0 }))
      restoreResults(level, results[level]);
  }
  // A setting that is null until it is chosen is a yes or no.
  const known = Object.entries(DEFAULTS).filter(([name, usual]) => fits(settings[name], usual ?? false));
  prefer(Object.fromEntries(known.map(([name]) => [name, settings[name]])));
  dispatchEvent(new Event("restored"));
  if (!["rules", "tables", "preferences"].every(isLasting)) return t("web.backup.not-kept");
  const done = t(`${TOPIC}.backup.restored`, {
    seats: seats.length,
    games: games.length,
    rules: rules.length,
  });
  return (OFFLINE ? seats : games).length ? `${done} ${t(`${TOPIC}.backup.left-out`)}` : done;
}

/** @param {Backup["rules"]} rules */
function restoreRules(rules) {
  for (const { id, name, text } of rules) {
    if (savedRules().some((saved) => saved.text === text)) continue;
    // The settings know the rules for solo play by their id.
    const free = typeof id === "string" && !allRules().some((one) => one.id === id);
    putRules({ id: free ? id : randomText(), name: freeName(name), text, revision: 0 });
  }
}

/** @param {Backup["seats"]} seats */
function restoreSeats(seats) {
  for (const { code, secret, others, visit } of [...seats].reverse()) {
    if (myTables().includes(code)) continue; // this device has sat down there since
    remember(`secret.${code}`, secret);
    if (fits(others, [SECRET])) remember(`seats.${code}`, others);
    if (fits(visit, { at: 0, member: 0 })) remember(`visit.${code}`, visit);
    rememberTable(code);
  }
}

/**
 * @param {File} file
 * @returns {Promise<Backup>}
 */
async function read(file) {
  /** @param {string} why */
  const refusal = (why) => new Failure(t(`web.backup.${why}`, { megabytes: MOST_MEGABYTES }), 400);
  if (file.size > MOST_MEGABYTES * 2 ** 20) throw refusal("too-large");
  const found = { settings: {}, games: [], ...(await new Response(file).json().catch(() => null)) };
  if (found.pesten > VERSION) throw refusal("newer");
  if (found.pesten !== VERSION || !fits(found, SHAPE)) throw refusal("not-ours");
  return found;
}

/**
 * Whether it has the shape of the example, in which a pattern stands for a text.
 * @param {any} value
 * @param {any} example
 * @returns {boolean}
 */
function fits(value, example) {
  if (example instanceof RegExp) return typeof value === "string" && example.test(value);
  if (Array.isArray(example)) return Array.isArray(value) && value.every((item) => fits(item, example[0]));
  if (value === null || typeof value !== typeof example) return false;
  return (
    typeof example !== "object" || Object.keys(example).every((name) => fits(value[name], example[name]))
  );
}
