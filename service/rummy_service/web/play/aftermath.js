// Follows what can still change once a game has ended: the rulings on it, and its ratings.

/** @import { Follower } from "./follower.js" */
/** @import { Ruling } from "../tournament/game-ruling.js" */
/** @import { View } from "../types.js" */

import { h, redraw } from "../lib/dom.js";
import { needsRedraw } from "../lib/drawn.js";
import { rulingNotice, watchResults } from "../lib/rulings.js";
import { firstResult } from "../replay/again.js";
import { asRuled, directorsLine, directorsRuling } from "../tournament/game-ruling.js";
import { ending } from "./prompts.js";
import { ratingChanges } from "./ratings.js";
import { retitle } from "./results.js";

export class Aftermath {
  /** Its part of the final score sheet. */
  element = h("div", { class: "stack", "aria-live": "polite" });
  #isWatching = false;

  /**
   * @param {Follower} follower
   * @param {Ruling} ruling The director's, as it stood when the table opened.
   * @param {() => void} onChange
   */
  constructor(follower, ruling, onChange) {
    this.follower = follower;
    this.ruling = ruling;
    this.onChange = onChange;
  }

  /** @type {(ended: View, names: string[], sheet: HTMLDialogElement | null) => void} */
  draw(ended, names, sheet) {
    const { element, ruling } = this;
    const { signal } = this.follower;
    if (!this.#isWatching)
      watchResults({ game: ended.id, isChanging: ended.rated, signal }, () => this.#read());
    this.#isWatching = true;
    const ruled = asRuled(ended, ruling);
    if (needsRedraw(element, [ended.ruled, ruling, ended.seats]))
      redraw(
        element,
        ended.stopped_by && h("p", {}, ending(ruled)),
        rulingNotice(ended, names),
        directorsLine(ended, ruling),
        ratingChanges(ended, names),
        firstResult(ended, names),
      );
    if (sheet?.contains(element)) retitle(sheet, ruled, names);
  }

  async #read() {
    const { game, signal } = this.follower;
    [this.ruling] = await Promise.all([directorsRuling(game, signal), this.follower.readAgain()]);
    this.onChange();
  }
}
