/** One connection of a device that is passed round, with all that it has heard of the round. */

import { backend } from "../api.js";

/** @import { Greeting, Listener } from "../api.js" */
/** @import { TableInfo, Update, You } from "../protocol.js" */

export class Feed {
  /** As one update that leaves nothing out. It is there once `heard` is true. */
  whole = /** @type {Update & { table: TableInfo, you: You, story: string[] }} */ ({});
  heard = false;
  #heardAt = 0;

  /**
   * @param {string} code
   * @param {Greeting} greeting
   * @param {Listener} listener
   */
  constructor(code, greeting, listener) {
    this.secret = greeting.secret ?? "";
    this.line = backend.connect(code, greeting, {
      ...listener,
      update: (update) => {
        this.#take(update);
        listener.update(update);
      },
    });
  }

  get member() {
    return this.whole.table.members.find(({ id }) => id === this.whole.you.member);
  }

  /** `whole` as the table would send it now, with less time left. */
  replay() {
    const { seconds, awaited = [], requests = [], ...rest } = this.whole.waiting ?? {};
    const passed = (performance.now() - this.#heardAt) / 1000;
    const less = (/** @type {number | null | undefined} */ left) =>
      left ? Math.max(0, left - passed) : (left ?? null);
    const waiting = {
      ...rest,
      seconds: less(seconds),
      awaited: awaited.map((one) => ({ ...one, patience: less(one.patience) })),
      requests: requests.map((one) => ({ ...one, patience: less(one.patience) })),
    };
    return { ...this.whole, waiting };
  }

  /** @param {Update} update */
  #take(update) {
    const { table, you, rules, proposed, events = [], story, earlier } = this.whole;
    this.whole = {
      ...update,
      table: update.table ?? table,
      you: update.you ?? you,
      rules: update.exact_rules ?? update.rules ?? rules,
      exact_rules: null,
      proposed: update.rules ? update.proposed : proposed,
      announced: [],
      restart: true,
      earlier: update.restart ? update.earlier : earlier,
      events: [...(update.restart ? [] : events), ...(update.events ?? [])],
      story: [...(update.restart ? [] : story), ...(update.story ?? [])],
      reaction: null,
    };
    this.heard = true;
    this.#heardAt = performance.now();
  }
}
