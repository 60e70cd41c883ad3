// Follows whose turn it is, once, for all the checks that depend on it.

/** @import { GameEvent, Json } from "../types.js" */
/** @typedef {{ turn: number | null, phase: string | null, to_act: number[] }} Next */
/**
 * @typedef {GameEvent & { before: Next, after: Next }} Step
 *   An event, with what the table was waiting for before it and after it.
 */

/** @type {Next} */
export const NOBODY = { turn: null, phase: null, to_act: [] };

export const TURN_ENDS = ["discarded", "forced", "knocked", "big_gin_shown", "declared", "dropped"];

/** It believes each event's `next`. `Turns` checks that the rules allow it. */
export class Timeline {
  #now = NOBODY;

  /** What a checkpoint keeps. */
  save() {
    return { now: this.#now };
  }

  /** @param {Json} saved */
  restore(saved) {
    this.#now = saved.now;
  }

  /** @type {(event: GameEvent) => Step} */
  follow(event) {
    const before = this.#now;
    this.#now = event.data.next ?? before;
    return { ...event, before, after: this.#now };
  }
}
