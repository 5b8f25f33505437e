/** A chance through the round as a line, in the band of its uncertainty. A finger on it moves the board. */

import { fill, h, svg } from "../dom.js";

/** @import { CostlyMove, Point } from "./types.js" */

const LEVELS = [0, 50, 100];
const MARK = 22; // pixels from one mistake's number to the next

export class Graph {
  // It stretches to any shape, so what must stay round or readable is placed over it as HTML.
  #lines = svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" });
  #marks = h("div");
  #cursor = h("span", { class: "cursor" });
  #last;

  /**
   * @param {number} last  position
   * @param {(position: number) => void} go
   */
  constructor(last, go) {
    this.#last = Math.max(1, last);
    const levels = LEVELS.map((level) =>
      h("span", { class: "level", "--y": `${100 - level}%` }, h("span", {}, `${level}%`)),
    );
    const plot = h("div", { class: "plot" }, levels, this.#lines, this.#cursor, this.#marks);
    this.element = h("div", { class: "graph", role: "img" }, plot);
    const follow = (/** @type {MouseEvent} */ event) => {
      const mark = /** @type {HTMLElement} */ (event.target).dataset?.position;
      const { left, width } = plot.getBoundingClientRect();
      go(mark ? Number(mark) : Math.round(((event.clientX - left) / width) * last));
    };
    this.element.addEventListener("click", follow);
    this.element.addEventListener("pointermove", (event) => event.buttons && follow(event));
  }

  /**
   * @param {string} label
   * @param {Point[]} points
   * @param {CostlyMove[]} mistakes
   */
  draw(label, points, mistakes) {
    this.element.setAttribute("aria-label", label);
    const line = (/** @type {number} */ side) =>
      points.map(({ position, chance, margin }) => `${this.#x(position)},${y(chance + side * margin)}`);
    /** @type {(position: number, chance: number) => Record<string, string>} */
    const place = (position, chance) => ({ "--x": `${this.#x(position)}%`, "--y": `${y(chance)}%` });
    fill(
      this.#lines,
      svg("polygon", { class: "band", points: [...line(1), ...line(-1).reverse()].join(" ") }),
      svg("polyline", { class: "chance", points: line(0).join(" ") }),
      mistakes.map(({ position, chance, better_chance }) =>
        svg("path", { class: "gap", d: `M${this.#x(position)} ${y(chance)}V${y(better_chance)}` }),
      ),
    );
    fill(
      this.#marks,
      points.map(({ position, chance }) => h("span", { class: "dot", ...place(position, chance) })),
      mistakes.map(({ position, better_chance }, index) =>
        h(
          "span",
          {
            class: "rank",
            "data-position": position,
            "--x": this.#apart(position, mistakes),
            "--y": `${y(better_chance)}%`,
          },
          index + 1,
        ),
      ),
    );
  }

  /** @param {number} position */
  point(position) {
    this.#cursor.style.left = `${this.#x(position)}%`;
  }

  /**
   * Where a mistake's number stands: as near its move as the others leave room for. CSS knows the width.
   * @param {number} position
   * @param {CostlyMove[]} mistakes
   */
  #apart(position, mistakes) {
    const all = mistakes.map((one) => one.position).sort((one, other) => one - other);
    const at = all.indexOf(position);
    const least = all.slice(0, at + 1).map((one, index) => `${this.#x(one)}% + ${(at - index) * MARK}px`);
    return `min(max(${least.join()}), 100% - ${(all.length - 1 - at) * MARK}px)`;
  }

  /** @param {number} position */
  #x(position) {
    return (100 * position) / this.#last;
  }
}

/** @param {number} chance */
function y(chance) {
  return 100 - Math.max(0, Math.min(chance, 100));
}
