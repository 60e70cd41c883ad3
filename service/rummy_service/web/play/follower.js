// Keeps a game's events, its latest view and this browser's check of both up to date.

/** @import { Check, Command, Game, View } from "../types.js" */

import { Problem } from "/client/index.js";
import { sleep } from "../lib/dom.js";
import { advanceWithoutView } from "./advance.js";

const LONGEST_PAUSE_MS = 4000;

export class Follower {
  #isReading = false;
  #commandsOnTheirWay = 0;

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
    /** @param {View} [view] */
    const onEvents = async (view) => {
      if (view) await this.#retry(() => this.#accept(view));
      this.#read();
    };
    this.#retry(() => this.game.follow(onEvents, { signal: this.signal }));
  }

  /**
   * Sends a command, and accepts the view in its reply once `onReply` has run.
   * @type {(command: Command, view: View, onReply: () => void) => Promise<void>}
   */
  async send(command, view, onReply) {
    this.#commandsOnTheirWay++;
    try {
      const reply = await this.game.send(command, view);
      onReply();
      await this.#retry(() => this.#accept(reply.view));
    } finally {
      this.#commandsOnTheirWay--;
      this.#read();
    }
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
        const { seq, you } = this.present;
        const news = this.game.events.slice(seq);
        const hasOwnMove = news.some(
          ({ data }) =>
            "by" in data && data.by === "player" && "seat" in data && data.seat === you?.seat,
        );
        // The stream can be quicker than the reply, which has the view.
        if (hasOwnMove && this.#commandsOnTheirWay) break;
        const advanced = advanceWithoutView(this.present, news);
        if (advanced) await this.#accept(advanced, advanced.seq - 1);
        else await this.#accept(await this.game.look({ signal: this.signal }));
        if (this.present.seq === seq) await sleep(200);
      }
    });
    this.#isReading = false;
  }

  /**
   * Checks the game before adopting the view, so that no move is offered from an unchecked view.
   * @param {View} view
   * @param {number} [replaces] The `seq` of the newest view that this one may take the place of.
   */
  async #accept(view, replaces = view.seq) {
    this.check = await this.game.check();
    if (replaces >= this.present.seq) this.present = view;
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
