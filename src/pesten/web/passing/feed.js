/** One connection of a device that is passed round, with all that it has heard of the round. */

import { backend } from "../api.js";

/** @import { Greeting, Listener } from "../api.js" */
/** @import { TableInfo, Update, You } from "../protocol.js" */

export class Feed {
  /** As one update that leaves nothing out. It is there once `heard` is true. */
  whole = /** @type {Update & { table: TableInfo, you: You, story: string[] }} */ ({});
  heard = false;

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

  /** @param {Update} update */
  #take(update) {
    const { table, you, rules, events = [], story } = this.whole;
    this.whole = {
      ...update,
      table: update.table ?? table,
      you: update.you ?? you,
      rules: update.rules ?? rules,
      restart: true,
      events: [...(update.restart ? [] : events), ...(update.events ?? [])],
      story: [...(update.restart ? [] : story), ...(update.story ?? [])],
      reaction: null,
    };
    this.heard = true;
  }
}
