// Checks the flow of a game, apart from the cards: attendance, clocks, turns and the finish.

/** @import { GameEvent, Json } from "../types.js" */
/** @import { Lobby } from "./lobby.js" */
/** @import { Rules } from "./rulesets.js" */
/** @import { Step } from "./timeline.js" */

import { Attendance } from "./attendance.js";
import { Clocks } from "./clocks.js";
import { checkFinish, checkStanding } from "./finish.js";
import { dealingOf, optionsOf } from "./rulesets.js";
import { Turns } from "./turns.js";

export class Referee {
  /** The turns of the hand in play. @type {Turns | undefined} */
  #turns;
  /** The most recent `hand_ended` event. @type {GameEvent | undefined} */
  #ended;
  /** The scores after the most recent hand. @type {number[]} */
  #scores;

  /**
   * @param {Lobby} lobby
   * @param {GameEvent[]} chain
   */
  constructor(lobby, chain) {
    this.chain = chain;
    this.#scores = lobby.seats.map(() => 0);
    this.attendance = new Attendance(lobby);
    this.clocks = new Clocks(lobby.setup);
    this.rules = dealingOf(lobby.setup, 1);
    this.options = optionsOf(lobby.setup);
  }

  /** What a checkpoint keeps. */
  save() {
    const { attendance, clocks } = this;
    return {
      attendance: attendance.save(),
      clocks: clocks.save(),
      scores: this.#scores,
      turns: this.#turns?.save(),
    };
  }

  /** @type {(saved: Json, dealt: GameEvent) => void} */
  restore(saved, dealt) {
    this.attendance.restore(saved.attendance);
    this.clocks.restore(saved.clocks);
    this.#scores = saved.scores;
    this.#turns = this.rules && new Turns(dealt, this.rules, this.attendance);
    this.#turns?.restore(saved.turns);
  }

  /**
   * Under rules that this client does not know, it is given only the events before the first deal.
   * @param {Step[]} batch
   */
  check(batch) {
    for (const event of batch) {
      if (this.rules) this.#follow(event, this.rules);
      this.attendance.follow(event);
    }
    this.#turns?.checkMayGoOn(batch[batch.length - 1]);
  }

  /**
   * Runs before `attendance` has seen the event.
   * @type {(event: Step, rules: Rules) => void}
   */
  #follow(event, rules) {
    const [{ seq, type }, { options, attendance }] = [event, this];
    this.clocks.follow(event, attendance);
    const followsHand = type === "hand_dealt" || type === "game_ended";
    if (followsHand && this.#ended) checkFinish(event, this.#ended, { rules, options, attendance });
    if (type === "hand_dealt") this.#turns = new Turns(event, rules, attendance);
    this.#turns?.follow(event, this.chain[seq - 2]);
    if (type !== "hand_ended") return;
    checkStanding(event, this.#scores, { rules, options, attendance });
    [this.#ended, this.#scores, this.#turns] = [event, event.data.scores, undefined];
  }
}
