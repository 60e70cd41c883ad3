// Keeps a game's events, its latest view and this browser's check of both up to date.

/** @import { Check, Game, View } from "../types.js" */

import { Problem } from "/client/index.js";
import { sleep } from "../lib/dom.js";

const LONGEST_PAUSE_MS = 4000;

export class Follower {
  #isReading = false;

  /**
   * @param {Game} game
   * @param {{ present: View, check: Check, signal: AbortSignal, onChange: () => void,
   *   onFailure: (error: unknown) => void }} given
   */
  constructor(game, { present, check, signal, onChange, onFailure }) {
    this.game = game;
    this.present = present;
    this.check = check;
    this.signal = signal;
    this.onChange = onChange;
    this.onFailure = onFailure;
  }

  start() {
    this.#read();
    this.#retry(() => this.game.follow(() => this.#read(), { signal: this.signal }));
  }

  /** Accepts the view that came in a command's reply. @param {View} view */
  async replied(view) {
    await this.#retry(() => this.#accept(view));
    this.#read();
  }

  /** Reads an ended game's view again, since a ruling or a rating changes it with no event. */
  async readAgain() {
    const view = await this.game.look({ signal: this.signal });
    if (JSON.stringify(view) !== JSON.stringify(this.present)) await this.#accept(view);
  }

  /** Checks all the events received, which may be newer than the view. */
  checkAgain() {
    return this.#retry(async () => (this.check = await this.game.check()));
  }

  async #read() {
    this.onChange();
    if (this.#isReading) return;
    this.#isReading = true;
    await this.#retry(async () => {
      while (this.present.seq < this.game.events.length) {
        const { seq } = this.present;
        await this.#accept(await this.game.look({ signal: this.signal }));
        if (this.present.seq === seq) await sleep(200);
      }
    });
    this.#isReading = false;
  }

  /**
   * Checks the game before adopting the view, so that no move is offered from an unchecked view.
   * @param {View} view
   */
  async #accept(view) {
    this.check = await this.game.check();
    if (view.seq >= this.present.seq) this.present = view;
    this.onChange();
  }

  /**
   * Retries `work` after network errors, server errors and rate limits. Any other error, such as a
   * refusal or a finding, goes to `onFailure`.
   * @param {() => Promise<unknown>} work
   */
  async #retry(work) {
    for (let pause = 250; !this.signal.aborted; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
      try {
        await work();
        return;
      } catch (error) {
        if (this.signal.aborted) return;
        const willPass =
          error instanceof Problem &&
          (!error.status || error.status >= 500 || error.status === 429);
        if (!willPass) {
          // Check again, so that the page does not keep showing the tick of an older check.
          this.check = await this.game.check().catch(() => this.check);
          this.onFailure(error);
          return;
        }
        await sleep(pause);
      }
    }
  }
}
