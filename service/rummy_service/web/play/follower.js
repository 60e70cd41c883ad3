// Keeping up with a game: its events, its present view, and this browser's check of both.

/** @import { Check, Game, View } from "../types.js" */

import { Problem } from "/client/index.js";
import { sleep } from "../lib/dom.js";

const LONGEST_PAUSE_MS = 4000;

export class Follower {
  #isReading = false;

  /**
   * @param {Game} game
   * @param {{ present: View, check: Check, signal: AbortSignal, onChange: () => void, onFailure: (error: unknown) => void }} given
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
    this.#persist(() => this.game.follow(() => this.#read(), { signal: this.signal }));
  }

  /** A command's reply brings the view with it. @param {View} view */
  async replied(view) {
    await this.#persist(() => this.#accept(view));
    this.#read();
  }

  /** As far as the events go, which may be past the view. */
  checkAgain() {
    return this.#persist(async () => (this.check = await this.game.check()));
  }

  async #read() {
    this.onChange();
    if (this.#isReading) return;
    this.#isReading = true;
    await this.#persist(async () => {
      while (this.present.seq < this.game.events.length) {
        const { seq } = this.present;
        await this.#accept(await this.game.look({ signal: this.signal }));
        if (this.present.seq === seq) await sleep(200);
      }
    });
    this.#isReading = false;
  }

  /** No move is offered from a view until the check has reached it. @param {View} view */
  async #accept(view) {
    this.check = await this.game.check();
    if (view.seq >= this.present.seq) this.present = view;
    this.onChange();
  }

  /** The server's own trouble passes, so only a refusal or a finding ends the work. @param {() => Promise<unknown>} work */
  async #persist(work) {
    for (let pause = 250; !this.signal.aborted; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
      try {
        await work();
        return;
      } catch (error) {
        if (this.signal.aborted) return;
        const willPass = error instanceof Problem && (!error.status || error.status >= 500 || error.status === 429);
        if (!willPass) {
          // An older check must not go on showing its tick.
          this.check = await this.game.check().catch(() => this.check);
          this.onFailure(error);
          return;
        }
        await sleep(pause);
      }
    }
  }
}
