/** The short moment at a seat when something is done to it. It goes by the event, so any rule gets one. */

import { effects } from "../cards/badges.js";
import { h, icon } from "../dom.js";
import { sound, vibrate } from "../sounds.js";
import { t } from "../words.js";

/** @import { Event } from "../protocol.js" */
/** @import { Sound } from "../sounds.js" */
/** @typedef {{ seat: number | null, kind: Sound, sign: string, words?: string }} Moment  without a seat, it is for all */

const SHOWS = 1700; // as in styles/moments.css
const HEAVY = 4; // cards
/** @type {Sound[]} Of several at once, the first of these is heard. */
const WEIGHTS = ["penalty", "hammer", "exchange", "draw", "skip", "reverse", "notice", "knock"];

/**
 * @param {Event} event
 * @returns {Moment[]}
 */
function momentsOf(event) {
  /** @type {(seat: number | null, kind: Sound, sign: string, words?: string) => Moment[]} */
  const one = (seat, kind, sign, words) => [{ seat, kind, sign, words: words && t(`web.moment.${words}`) }];
  switch (event.type) {
    case "Drew":
      if (event.cause === "turn" || !event.count) return [];
      if (event.cause !== "effect") return one(event.seat, "penalty", `+${event.count}`, event.cause);
      return one(event.seat, event.count < HEAVY ? "draw" : "hammer", `+${event.count}`);
    case "Threatened":
      return one(event.seat, event.draw < HEAVY ? "notice" : "hammer", event.draw ? `+${event.draw}?` : "⊘");
    case "Skipped":
      return one(event.seat, "skip", "⊘", "skipped");
    case "Reversed":
      return one(null, "reverse", "⇄", "reversed");
    case "Gave":
      return one(event.to, "exchange", "⇉");
    case "Cancelled":
      return one(event.seat, "notice", "⊣");
    case "TurnGiven":
      return one(event.seat, "notice", "↦");
    case "Revealed":
      return one(event.seat, "notice", "◉");
    case "Told":
      return event.seats.flatMap((seat) => one(seat, "notice", "!"));
    case "ThrewIn":
      return one(event.seat, "reverse", "↯", "threw-in");
    case "Challenged":
      return event.cheated ? [] : one(event.seat, "notice", "⊣", "honest");
    case "DroppedOut":
      return one(event.seat, "penalty", "✗", "dropped");
    case "Knocked":
      return one(event.seat, "knock", "knock");
    default:
      return [];
  }
}

export class Moments {
  /** The story says the same to a screen reader. */
  element = h("div", { class: "moments", "aria-hidden": true });
  /** @type {Map<number | null, HTMLElement>} */
  #showing = new Map();
  #placeOf;

  /** @param {(seat: number | null) => Element | null | undefined} placeOf */
  constructor(placeOf) {
    this.#placeOf = placeOf;
  }

  /**
   * Nothing waits for them, and a tap goes through them.
   * @param {Event[]} events
   * @param {number | null | undefined} you
   * @param {boolean} ownKnockHeard  it has sounded at the tap
   */
  show(events, you, ownKnockHeard) {
    const moments = events
      .flatMap(momentsOf)
      .sort((a, b) => WEIGHTS.indexOf(a.kind) - WEIGHTS.indexOf(b.kind));
    for (const seat of new Set(moments.map((moment) => moment.seat))) {
      const here = moments.filter((moment) => moment.seat === seat);
      this.#stamp(seat, here, seat !== null && seat === you);
    }
    const heard = moments.find(({ kind }) => kind !== "knock");
    if (heard) sound(heard.kind);
    if (moments.some(({ kind, seat }) => kind === "knock" && !(seat === you && ownKnockHeard)))
      sound("knock");
    const felt = moments.find(({ seat, kind }) => seat === you || seat === null || kind === "knock");
    if (felt) vibrate(felt.kind);
  }

  /**
   * @param {number | null} seat
   * @param {Moment[]} moments  the weightiest first
   * @param {boolean} mine
   */
  #stamp(seat, moments, mine) {
    const box = this.#placeOf(seat)?.getBoundingClientRect();
    if (!box?.width) return;
    const [{ kind, words }] = moments;
    const signs = [...new Set(moments.map(({ sign }) => sign))].slice(0, 2).map(picture);
    const stamp = h(
      "div",
      { class: `moment moment-${kind}${mine ? " mine" : ""}`, "data-seat": seat },
      h("span", { class: "signs" }, signs),
      words && h("b", {}, words),
    );
    this.#showing.get(seat)?.remove();
    this.#showing.set(seat, stamp);
    this.element.append(stamp);
    const [frame, half] = [this.element.getBoundingClientRect(), stamp.offsetWidth / 2 + 4];
    const middle = Math.max(half, Math.min(frame.width - half, box.x + box.width / 2 - frame.x));
    Object.assign(stamp.style, {
      left: `${middle}px`,
      top: `${box.y + (mine ? 0 : box.height / 2) - frame.y}px`,
    });
    setTimeout(() => stamp.remove(), SHOWS);
  }
}

/** @param {string} sign */
function picture(sign) {
  if (sign === "knock") return icon("knock");
  return sign.startsWith("+") ? h("span", {}, sign) : effects(sign)[0];
}
