/** Controls for one value. None of them knows what the value means. */

import { LANGUAGES, lang, t } from "../words.js";
import { icon } from "./pictures.js";
import { v } from "./view.js";

/** @import { Child } from "./view.js" */

/**
 * @param {string} className
 * @param {() => unknown} onclick
 * @param {Child[]} children
 */
export function button(className, onclick, ...children) {
  return v("button", { type: "button", class: className, onclick: () => void onclick() }, ...children);
}

/**
 * It keeps the focus while it can do nothing, which a disabled button would not.
 * @param {string} name
 * @param {string} label
 * @param {() => unknown} act
 */
export function iconButton(name, label, act, props = {}, idle = false) {
  const onclick = () => void (idle || act());
  const own = { key: name, type: "button", class: "tool", "aria-label": label, title: label, onclick };
  return v("button", { ...own, "aria-disabled": idle || null, ...props }, icon(name));
}

/**
 * The browser's own list, under a label that can wrap.
 * @param {string} label
 * @param {string[]} options
 * @param {number} chosen
 * @param {(index: number) => void} choose
 */
export function pick(label, options, chosen, choose) {
  /** @param {{ target: HTMLSelectElement }} event */
  const onchange = ({ target }) => choose(target.selectedIndex);
  return v(
    "span",
    { class: "pick", key: `pick ${label}` },
    v("span", { "aria-hidden": true }, options[chosen]),
    icon("down"),
    v(
      "select",
      { "aria-label": label, value: String(chosen), onchange },
      options.map((option, at) => v("option", { value: String(at) }, option)),
    ),
  );
}

/**
 * @param {string} label
 * @param {number} value
 * @param {{ least: number, most: number }} range
 * @param {(value: number, typingIn?: unknown) => void} set
 */
export function stepper(label, value, { least, most }, set) {
  /** @param {{ target: HTMLInputElement }} event */
  const oninput = ({ target }) => {
    if (target.value && target.validity.valid) set(target.valueAsNumber, target);
  };
  /** @param {{ target: HTMLInputElement }} event */
  const onchange = ({ target }) => {
    const nearest = target.value ? Math.min(most, Math.max(least, Math.round(target.valueAsNumber))) : value;
    target.value = String(nearest);
    if (nearest !== value) set(nearest, target);
  };
  const limits = { type: "number", inputmode: "numeric", min: least, max: most };
  const unseen = { tabindex: -1 }; // the arrow keys do the same
  return v(
    "span",
    { class: `stepper${value > 99 ? " wide" : ""}`, key: `stepper ${label}` },
    iconButton(
      "minus",
      t("editor.field.less", { name: label }),
      () => set(value - 1),
      unseen,
      value <= least,
    ),
    v("input", { ...limits, "aria-label": label, value: String(value), oninput, onchange }),
    iconButton("plus", t("editor.field.more", { name: label }), () => set(value + 1), unseen, value >= most),
  );
}

/**
 * @param {boolean} checked
 * @param {(checked: boolean) => void} set
 * @param {Record<string, any>} props
 */
export function toggle(checked, set, props) {
  /** @param {{ target: HTMLInputElement }} event */
  const onchange = ({ target }) => set(target.checked);
  return v("input", { type: "checkbox", role: "switch", class: "switch", checked, onchange, ...props });
}

/**
 * A name or saying. What is typed serves every reader, unless it is opened for each language.
 * @param {{ label: string, hint: string, longest: number, split: boolean, onsplit: () => void }} field
 * @param {Record<string, string> | null} versions
 * @param {(versions: Record<string, string>, typingIn: unknown) => void} set
 */
export function ownWords({ label, hint, longest, split, onsplit }, versions, set) {
  const all = versions ?? {};
  const each = Object.fromEntries(Object.keys(LANGUAGES).map((one) => [one, all[one] ?? all[""] ?? ""]));
  /**
   * @param {string} language
   * @param {string} name
   * @param {string} value
   */
  const input = (language, name, value) =>
    v("input", {
      key: language,
      class: "field",
      "aria-label": name,
      lang: language || null,
      placeholder: hint,
      maxlength: longest,
      autocomplete: "off",
      value,
      oninput: (/** @type {{ target: HTMLInputElement }} */ { target }) =>
        set({ ...(language ? each : {}), [language]: target.value }, target),
    });
  const fields = split
    ? Object.entries(LANGUAGES).map(([one, name]) => [
        v("small", { "aria-hidden": true }, name),
        input(one, `${label} (${name})`, each[one]),
      ])
    : input("", label, each[lang()] || (Object.values(all).find(Boolean) ?? ""));
  return v(
    "span",
    { class: "own-words" },
    v("span", {}, fields),
    iconButton("globe", t("editor.field.by-language", { name: label }), onsplit, { "aria-pressed": split }),
  );
}

/**
 * The pieces of a message, with a view in the place of each {name}.
 * @param {string} template
 * @param {(name: string) => import("./view.js").Leaf[]} viewOf
 */
export function filledIn(template, viewOf) {
  return template.split(/\{(\w+)\}/).flatMap((piece, at) => (at % 2 ? viewOf(piece) : piece));
}
