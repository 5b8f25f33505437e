/** The choices beside "play against the computer", which the device remembers. */

import { ask } from "../api.js";
import { choice } from "../controls.js";
import { prefer, preferences } from "../device.js";
import { h, refill } from "../dom.js";
import { findRules, savedRules } from "../saved-rules.js";
import { botLevel } from "../settings.js";
import { t } from "../words.js";

/** @import { Description, Preset } from "../protocol.js" */

const MOST_OPPONENTS = 9;

/** For a new table. Saved rules that have since been deleted give the standard game. */
export function chosenRules() {
  const { preset, id } = preferences.rules;
  const saved = findRules(id);
  return preset ? { rules: preset } : saved ? { rules_text: saved.text } : {};
}

/** The numbers of opponents that the chosen rules have enough cards for. */
async function possibleOpponents() {
  const { rules_text: text } = chosenRules();
  /** @type {Description | null} */
  const described = text ? await ask("/api/rules/describe", { text }).catch(() => null) : null;
  const all = Array.from({ length: MOST_OPPONENTS }, (_, index) => index + 1);
  return described?.player_counts?.map((players) => players - 1) ?? all;
}

/** @param {number[]} possible */
function nearest(possible) {
  return possible.findLast((count) => count <= preferences.opponents) ?? possible[0];
}

export async function opponents() {
  return nearest(await possibleOpponents());
}

export function soloChoices() {
  const element = h("div", { class: "solo-choices" });
  /** @type {Pick<Preset, "id" | "name">[]} Until the list is there, the one that is chosen. */
  let presets = [{ id: "standaard", name: t("web.home.standard") }];
  if (!["", "standaard"].includes(preferences.rules.preset))
    presets.push({ id: preferences.rules.preset, name: preferences.rules.name });
  let possible = [preferences.opponents];

  function draw() {
    const sets = [
      ...presets.map(({ id, name }) => ({ preset: id, id: "", name })),
      ...savedRules().map(({ id, name }) => ({ preset: "", id, name })),
    ];
    const { preset, id } = preferences.rules;
    const chosen = sets.find((one) => (preset ? one.preset === preset : one.id === id)) ?? sets[0];
    /** @type {[typeof chosen, string][]} */
    const names = sets.map((one) => [one, one.name]);
    /** @type {[number, string][]} */
    const counts = possible.map((count) => [count, String(count)]);
    refill(
      element,
      choice(t("web.rules.title"), names, chosen, (rules) => prefer({ rules })),
      choice(t("web.home.opponents"), counts, nearest(possible), (count) => prefer({ opponents: count })),
      botLevel(t("web.home.level")),
    );
  }

  async function follow() {
    draw();
    possible = await possibleOpponents();
    draw();
  }

  for (const type of ["preferences", "restored"])
    addEventListener(type, () => element.isConnected && follow());
  ask("/api/rules/presets").then(
    (found) => {
      presets = found;
      draw();
    },
    () => null,
  );
  follow();
  return element;
}
