// The course of a game, without its cards: attendance, clocks, turns and the finish.

/** @import { GameEvent } from "../types.js" */
/** @import { Lobby } from "./lobby.js" */

import { Attendance } from "./attendance.js";
import { Clocks } from "./clocks.js";
import { checkFinish } from "./finish.js";
import { dealingOf, optionsOf } from "./rulesets.js";
import { Turns } from "./turns.js";

export class Referee {
  /** Those of the hand in play. @type {Turns | undefined} */
  #turns;
  /** The end of the last hand. @type {GameEvent | undefined} */
  #ended;

  /**
   * @param {Lobby} lobby
   * @param {GameEvent[]} chain
   */
  constructor(lobby, chain) {
    this.chain = chain;
    this.attendance = new Attendance(lobby);
    this.clocks = new Clocks(lobby.setup);
    this.rules = dealingOf(lobby.setup, 1);
    this.options = optionsOf(lobby.setup);
  }

  /** Of rules that are not known, only the attendance can be checked. @param {GameEvent[]} batch */
  check(batch) {
    const { rules, options, attendance } = this;
    for (const event of batch) {
      const { seq, type } = event;
      if (rules) this.clocks.follow(event, attendance);
      attendance.follow(event);
      if (!rules) continue;
      const followsHand = type === "hand_dealt" || type === "game_ended";
      if (followsHand && this.#ended) checkFinish(event, this.#ended, { rules, options, attendance });
      if (type === "hand_dealt") this.#turns = new Turns(event, rules, attendance);
      this.#turns?.follow(event, this.chain[seq - 2]);
      if (type === "hand_ended") [this.#ended, this.#turns] = [event, undefined];
    }
    this.#turns?.checkMayGoOn(batch[0].last);
  }
}
