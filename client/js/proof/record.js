// Reads and checks a game's events in order. It uses no player's evidence, so anyone can run it.

/** @import { GameEvent, Json, Occupant } from "../types.js" */
/** @import { Layout } from "./hand.js" */
/** @typedef {{ table: string, seats: (Occupant | null)[], layout?: Layout }} Moment */

import { fromHex, hashOf, sha256 } from "./crypto.js";
import { demand } from "./fault.js";
import { followHand } from "./hand.js";
import { Lobby } from "./lobby.js";
import { Movers } from "./movers.js";
import { Referee } from "./referee.js";
import { bonuses, dealingOf } from "./rulesets.js";
import { isEvent, isGivenUpOn, isKnown, isLast, isMove, isWhole } from "./shapes.js";
import { Timeline } from "./timeline.js";
import { transferIn } from "./transfers.js";
import { tableFingerprint } from "./fingerprints.js";

const NEWEST_FORMAT = 2;
/** Raise this when any part of a checkpoint changes. One of another version is ignored. */
const CHECKPOINT_VERSION = 2;
const LOBBY_EVENTS = [
  "seat_taken",
  "seat_left",
  "seat_freed",
  "entropy_revealed",
  "game_cancelled",
];

export class GameRecord {
  /** The events whose hashes have been verified. @type {GameEvent[]} */
  chain = [];
  /**
   * The state after each event that was understood. The cards are added when the hand ends.
   * @type {Moment[]}
   */
  moments = [];
  /** @type {Lobby | undefined} */
  lobby;
  /** Why the remaining events cannot be checked, if they cannot. @type {string | null} */
  unchecked = null;
  handsChecked = 0;
  /** @type {Referee | undefined} */
  referee;
  /**
   * The first event that is held. It is past 1 only in a record that was resumed from a checkpoint,
   * where `chain` and `moments` have holes before it.
   */
  from = 1;
  /**
   * All that is needed to check on from the latest deal, as JSON. The first hand has none.
   * @type {Json | undefined}
   */
  checkpoint;

  /** @type {Movers | undefined} */
  #movers;
  #timeline = new Timeline();
  #isStopped = false;
  /** The deal of the hand in play. @type {GameEvent | undefined} */
  #dealt;
  /** @type {number | undefined} */
  #lastDealer;
  #lastSeed = "";
  /** @type {number[]} */
  #eliminated = [];
  /** @type {number[]} */
  #handsWon = [];
  #table = {
    status: "waiting",
    hand: 0,
    scores: /** @type {number[]} */ ([]),
    winners: /** @type {number[]} */ ([]),
  };

  /** @param {string} game */
  constructor(game) {
    this.game = game;
  }

  /**
   * Makes an empty record go on from a checkpoint. Returns false if that is of another version.
   * @param {Json} saved
   */
  resume(saved) {
    if (saved.version !== CHECKPOINT_VERSION) return false;
    const [dealt] = saved.events;
    this.from = dealt.seq;
    this.chain.length = this.moments.length = dealt.seq - 1;
    this.chain.push(...saved.events);
    this.moments.push(...saved.moments);
    const created = { ...dealt, data: saved.lobby.setup };
    const lobby = (this.lobby = Object.assign(new Lobby(created), saved.lobby));
    this.#movers = new Movers(lobby, this.chain);
    this.#movers.restore(saved.movers);
    this.referee = new Referee(lobby, this.chain);
    this.referee.restore(saved.referee, dealt);
    this.#timeline.restore(saved.timeline);
    this.#dealt = dealt;
    this.#lastDealer = saved.lastDealer;
    this.#lastSeed = saved.lastSeed;
    this.#eliminated = saved.eliminated;
    this.#handsWon = saved.handsWon;
    this.#table = saved.table;
    this.handsChecked = dealt.data.hand - 1;
    return true;
  }

  /** @param {GameEvent} dealt */
  #save({ seq }) {
    return structuredClone({
      version: CHECKPOINT_VERSION,
      events: this.chain.slice(seq - 1),
      moments: this.moments.slice(seq - 1),
      lobby: { ...this.lobby },
      movers: this.#movers?.save(),
      referee: this.referee?.save(),
      timeline: this.#timeline.save(),
      lastDealer: this.#lastDealer,
      lastSeed: this.#lastSeed,
      eliminated: this.#eliminated,
      handsWon: this.#handsWon,
      table: this.#table,
    });
  }

  /**
   * Reads the events that are new since the last call, and throws at the first fault.
   * @param {unknown[]} events All of them, from the first.
   */
  async read(events) {
    const [first] = events;
    if (
      isEvent(first) &&
      Number.isInteger(first.data.format) &&
      first.data.format > NEWEST_FORMAT
    ) {
      this.unchecked = "This game is recorded in a newer format than this client knows.";
      return;
    }
    for (const each of events.slice(this.chain.length)) {
      const event = await this.#link(each);
      if (event.seq === event.last && !this.unchecked)
        await this.#readBatch(this.chain.slice(this.moments.length));
    }
    const head = this.chain.at(-1);
    demand(
      head && head.seq === head.last,
      "broken_chain",
      head?.seq ?? 1,
      "The record stops in the middle of a move.",
    );
  }

  /** @param {unknown} event */
  async #link(event) {
    const before = this.chain.at(-1);
    const seq = this.chain.length + 1;
    const text = `The record is broken at event ${seq}.`;
    demand(
      isEvent(event) && event.seq === seq && event.prev === (before?.hash ?? "0".repeat(64)),
      "broken_chain",
      seq,
      text,
    );
    demand(
      event.game === this.game,
      "broken_chain",
      seq,
      `Event ${seq} is from another game than the one that you were shown.`,
    );
    const isInOrder =
      before && before.last >= seq
        ? event.last === before.last && event.at === before.at
        : event.last >= seq && event.at >= (before?.at ?? "");
    demand(isInOrder && event.hash === (await hashOf(event)), "broken_chain", seq, text);
    this.chain.push(event);
    return event;
  }

  /** @param {GameEvent[]} batch */
  async #readBatch(batch) {
    const stranger = batch.find((event) => !isKnown(event));
    if (stranger) {
      this.unchecked =
        `Event ${stranger.seq} is of a kind that this client does not know, ` +
        "so the check stops there.";
      return;
    }
    for (const event of batch) {
      const { seq, type } = event;
      // Rules that this client does not know may deal, draw or score in any way.
      if (type === "hand_dealt" && this.lobby && !dealingOf(this.lobby.setup, 1)) {
        this.unchecked = "This client does not know these rules, so the check stops at the deal.";
        return;
      }
      demand(
        isWhole(event),
        "malformed",
        seq,
        `Part of event ${seq} (${type.replaceAll("_", " ")}) is missing or unreadable.`,
      );
      demand(
        this.#isInPlace(event),
        "out_of_place",
        seq,
        `Event ${seq} (${type.replaceAll("_", " ")}) cannot happen at that point of a game.`,
      );
      const lobby = (this.lobby ??= new Lobby(event));
      await this.#apply(event, lobby);
      this.moments.push({
        table: tableFingerprint({ ...this.#table, seats: lobby.seats }),
        seats: lobby.seats,
      });
      if (type === "hand_ended") await this.#checkCards(event, lobby);
    }
    const steps = batch.map((event) => this.#timeline.follow(event));
    await this.#movers?.check(steps);
    this.referee?.check(steps);
    const { type, seq } = batch[batch.length - 1];
    demand(
      this.#table.status !== "playing" || (this.#dealt && !this.#isStopped),
      "out_of_place",
      seq,
      `The game cannot stand still after event ${seq} (${type.replaceAll("_", " ")}).`,
    );
    if (this.handsChecked && this.#dealt?.last === seq) this.checkpoint = this.#save(this.#dealt);
  }

  /** @param {GameEvent} event */
  #isInPlace(event) {
    const { seq, type, data } = event;
    const { status, hand } = this.#table;
    if (seq === 1 || type === "game_created") return seq === 1 && type === "game_created";
    if (isLast(this.chain[seq - 2])) return false;
    if (LOBBY_EVENTS.includes(type)) return status === "waiting";
    if (this.#isStopped && type !== "hand_ended" && type !== "game_ended") return false;
    if (type === "clock_restarted") return status === "waiting" || Boolean(this.#dealt);
    if (type === "went_away") return status === "playing";
    if (isGivenUpOn(event)) return !this.#dealt && hand > 0;
    if (
      isMove(event) ||
      transferIn(event) ||
      type === "stock_reshuffled" ||
      type === "game_stopped"
    )
      return Boolean(this.#dealt);
    if (type === "hand_dealt") return !this.#dealt && data.hand === hand + 1;
    return type === "hand_ended"
      ? Boolean(this.#dealt) && data.hand === hand
      : !this.#dealt && hand > 0;
  }

  /**
   * @param {GameEvent} event
   * @param {Lobby} lobby
   */
  async #apply(event, lobby) {
    const { seq, type, data } = event;
    const table = this.#table;
    if (isMove(event) || transferIn(event))
      demand(
        lobby.seats[data.seat] && !this.#eliminated.includes(data.seat),
        "wrong_mover",
        seq,
        `The move at event ${seq} is by a seat that is not in the game.`,
      );
    switch (type) {
      case "game_created":
        this.#movers = new Movers(lobby, this.chain);
        this.referee = new Referee(lobby, this.chain);
        this.#lastSeed = data.commitment;
        table.scores = this.#handsWon = lobby.seats.map(() => 0);
        break;
      case "seat_taken":
        lobby.take(event);
        break;
      case "seat_left":
        lobby.leave(event);
        break;
      case "seat_freed":
        lobby.free(event);
        break;
      case "game_stopped":
        this.#isStopped = true;
        break;
      case "entropy_revealed":
        await lobby.reveal(event);
        break;
      case "game_cancelled":
        table.status = "cancelled";
        break;
      case "hand_dealt":
        demand(
          lobby.isReady,
          "wrong_deal",
          seq,
          "The cards were dealt before every seat had added its randomness.",
        );
        this.#dealt = event;
        Object.assign(table, { status: "playing", hand: data.hand });
        break;
      case "hand_ended":
        demand(
          this.#isStopped
            ? data.reason === "stopped" && !data.points.some(Boolean)
            : data.reason !== "stopped",
          "wrong_score",
          seq,
          `Hand ${data.hand} must end with no score if the game was stopped, ` +
            "and only then as stopped.",
        );
        // The referee checks who rejoins, and at what total.
        table.scores = table.scores.map((score, seat) =>
          data.rejoined?.includes(seat) ? data.scores[seat] : score + data.points[seat],
        );
        demand(
          data.points.length === table.scores.length &&
            String(table.scores) === String(data.scores),
          "wrong_score",
          seq,
          `The scores after hand ${data.hand} do not add up.`,
        );
        this.#handsWon = this.#handsWon.map((won, seat) => won + Number(data.points[seat] > 0));
        break;
      case "game_ended":
        demand(
          !this.#isStopped || !data.winners.length,
          "wrong_score",
          seq,
          "The game was stopped, and yet it has a winner.",
        );
        if (!this.#isStopped)
          table.scores = bonuses(lobby.setup.options, this.#handsWon, data.winners).map(
            (more, seat) => table.scores[seat] + more,
          );
        demand(
          String(table.scores) === String(data.scores),
          "wrong_score",
          seq,
          "The final scores are not those of the last hand.",
        );
        Object.assign(table, { status: "finished", winners: data.winners });
    }
  }

  /**
   * @param {GameEvent} ended
   * @param {Lobby} lobby
   */
  async #checkCards({ seq, data: { hand, seed, eliminated = [] } }, { setup, entropy }) {
    const dealt = /** @type {GameEvent} */ (this.#dealt);
    demand(
      (await sha256(fromHex(seed))) === this.#lastSeed,
      "broken_commitment",
      seq,
      `The seed of hand ${hand} is not the one that the server committed to.`,
    );
    const events = this.chain.slice(dealt.seq - 1, seq);
    const layouts = await followHand(events, { game: this.game, hand, seed, entropy }, setup, {
      lastDealer: this.#lastDealer,
      eliminated: this.#eliminated,
    });
    this.#eliminated = [...this.#eliminated, ...eliminated].sort((a, b) => a - b);
    layouts.forEach((layout, index) => (this.moments[dealt.seq - 1 + index].layout = layout));
    [this.#dealt, this.#lastDealer, this.#lastSeed, this.handsChecked] = [
      undefined,
      dealt.data.dealer,
      seed,
      hand,
    ];
  }
}
