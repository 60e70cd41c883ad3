// Links a tournament's events into a chain, and keeps what an entry needs to know of them.

/** @import { GameEvent, Json, Receipt } from "../types.js" */
/**
 * @typedef {object} TournamentGame
 * @property {number[]} entries In the order of the game's sides.
 * @property {Json} [summary] How it ended, once the tournament has recorded that.
 * @property {boolean} [isDropped]
 */

import { canonical, hashOf } from "./crypto.js";
import { demand } from "./fault.js";
import { playersOf } from "./setup.js";

const GENESIS = "0".repeat(64);
const SHOWN_TERMS = ["director", "format", "revision", "game", "visibility", "show_seconds"];

/** @param {string} game */
export const tournamentOf = (game) => /^(t[0-9a-f]{16})(_\d+){3}$/.exec(game)?.[1];

/** The players of one app share a chain, so that each event is read once. */
export class TournamentChain {
  /** @type {GameEvent[]} */
  events = [];
  /** @type {{ players: string[], withdrawal?: { by: string, round: number } }[]} */
  entries = [];
  /** The players who have named partners, and wait for them to agree. @type {Set<string>} */
  proposers = new Set();
  /** @type {Map<string, TournamentGame>} */
  games = new Map();
  /** The entries that were there at the start, or came later. @type {number[]} */
  seeds = [];
  /** The entries in the latest round. @type {number[]} */
  paired = [];
  round = 0;
  hasEnded = false;

  /** @param {string} id */
  constructor(id) {
    this.id = id;
    this.stream = `tournament:${id}`;
  }

  get terms() {
    return this.events[0].data;
  }

  /** A game in play outlasts a cancellation. */
  get isOver() {
    return this.hasEnded && [...this.games.values()].every(({ summary }) => summary);
  }

  /**
   * Adds the events that follow event `after`, but for any that were added meanwhile.
   * @param {GameEvent[]} events
   * @param {number} after
   */
  async extend(events, after) {
    const hashes = await Promise.all(events.map(hashOf));
    for (const [index, event] of events.entries()) {
      const seq = after + index + 1;
      if (seq <= this.events.length) continue;
      demand(
        event.hash === hashes[index] &&
          event.prev === (this.events.at(-1)?.hash ?? GENESIS) &&
          event.seq === seq &&
          event.game === this.stream &&
          (event.type === "tournament_created") === (seq === 1),
        "broken_chain",
        seq,
        `The tournament's record is broken at event ${seq}.`,
      );
      this.#apply(event);
      this.events.push(event);
    }
  }

  /** @param {GameEvent} event */
  #apply({ seq, type, data }) {
    /** @type {<T>(found: T | undefined) => T} */
    const known = (found) => {
      demand(found, "malformed", seq, `Event ${seq} does not fit the tournament.`);
      return found;
    };
    if (type === "partners_named") {
      this.proposers[data.partners.length ? "add" : "delete"](data.player);
    } else if (type === "entered") {
      if (this.seeds.length) this.seeds.push(this.entries.length);
      this.entries.push({ players: data.players });
      for (const player of data.players) this.proposers.delete(player);
    } else if (type === "entry_withdrawn") {
      known(this.entries[data.entry]).withdrawal = { by: data.by, round: this.round };
    } else if (type === "entry_reinstated") {
      delete known(this.entries[data.entry]).withdrawal;
    } else if (type === "tournament_started") {
      this.seeds = [...data.seeds];
    } else if (type === "round_paired") {
      this.round++;
      this.paired = [...data.tables.flat(), ...data.byes];
    } else if (type === "game_set") {
      this.games.set(data.game, { entries: data.entries });
    } else if (type === "game_recorded") {
      known(this.games.get(data.summary.game)).summary = data.summary;
    } else if (type === "game_dropped") {
      known(this.games.get(data.game)).isDropped = true;
    } else if (type === "tournament_finished" || type === "tournament_cancelled") {
      this.hasEnded = true;
    }
  }

  /** @param {Receipt} receipt */
  compare({ seq, hash }) {
    demand(
      this.events[seq - 1]?.hash === hash,
      "contradicted_receipt",
      seq,
      `The tournament's record no longer matches your receipt for event ${seq}.`,
    );
  }

  /** @param {Json} view */
  checkTermsShown(view) {
    const name = SHOWN_TERMS.find((each) => canonical(view[each]) !== canonical(this.terms[each]));
    demand(!name, "wrong_setup", 1, `The tournament's ${name} is not the one that you were shown.`);
  }

  /**
   * Returns the player's latest entry, even if it has been withdrawn, or else -1.
   * @param {string} player
   */
  entryOf(player) {
    return this.entries.findLastIndex(({ players }) => players.includes(player));
  }

  /**
   * After the start, a withdrawn entry counts too, since nobody enters twice.
   * @param {string} player
   */
  hasEntered(player) {
    const entry = this.entryOf(player);
    return entry >= 0 && (this.seeds.includes(entry) || !this.entries[entry].withdrawal);
  }

  /**
   * Whether no more tables can be set for the player. Until the next round is paired, a ruling may
   * undo a loss or a forfeit.
   * @param {string} player
   */
  isOut(player) {
    const { format, rounds } = this.terms;
    const entry = this.entryOf(player);
    if (this.hasEnded) return true;
    // Only a Swiss takes late entries, and only until its middle round.
    if (this.proposers.has(player)) return this.round >= Math.ceil((rounds ?? 1) / 2);
    if (entry < 0) return true;
    const { withdrawal } = this.entries[entry];
    if (withdrawal) return withdrawal.by !== "forfeits" || withdrawal.round < this.round;
    return format === "knockout" && this.round > 0 && !this.paired.includes(entry);
  }

  /**
   * Returns the setup that a game of the tournament must have.
   * @param {TournamentGame} game
   */
  setupOf({ entries }) {
    const { sides, ...terms } = this.terms.game;
    /** @type {(string | null)[]} */
    const players = Array(terms.seats).fill(null);
    for (const [side, entry] of entries.entries())
      for (const [place, seat] of sides[side].entries())
        players[seat] = this.entries[entry].players[place];
    return {
      ...terms,
      format: 2,
      host: this.id,
      visibility: "private",
      hints: false,
      practice: null,
      played_as: null,
      players: playersOf(players),
      bots: players.flatMap((player) => (player ? [] : "medium")),
    };
  }
}
