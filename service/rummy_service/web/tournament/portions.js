// Shows a long list a portion at a time, so that a large tournament is as quick as a small one.

/** @import { TournamentPage } from "./page.js" */

import { button } from "../lib/dom.js";

export class Portions {
  /** How many items each list may show, by its name. @type {Map<string, number>} */
  #limits = new Map();

  /**
   * @param {TournamentPage} page
   * @param {number} size
   */
  constructor(page, size) {
    this.page = page;
    this.size = size;
  }

  /**
   * Returns the items to draw, and a button for more if there are any.
   * @template Item
   * @param {string} name
   * @param {Item[]} items
   */
  of(name, items) {
    const limit = this.#limits.get(name) ?? this.size;
    const showMore = () => {
      this.#limits.set(name, 2 * limit);
      this.page.draw();
    };
    const more =
      items.length > limit &&
      button(`Show more (${limit} of ${items.length})`, showMore, {
        class: "small more",
        "data-key": `more ${name}`,
      });
    return { shown: items.slice(0, limit), more };
  }
}
