// Counts the tables that were cancelled after this player had revealed. Once all seats have
// revealed, the server can work out a table's deals. If it could cancel unnoticed, it could retry
// until it liked the cards. So a deal that follows such a table is not proved.

/** @import { Client } from "./client.js" */
/** @typedef {{ game: string, at: number, isCancelled?: boolean }} Reveal */

import { Problem } from "./errors.js";

const COUNTED_MS = 60 * 60 * 1000;

/**
 * The reveals of the last hour that have not led to a deal. They are stored, so they survive a
 * restart.
 */
export class Reveals {
  /** @param {Client} client */
  constructor(client) {
    this.client = client;
  }

  /** Call this before the reveal is sent. @param {string} game */
  note(game) {
    if (!this.#has(game)) this.#save([...this.#load(), { game, at: Date.now() }]);
  }

  /**
   * Marks the table as cancelled. A later deal at that table undoes the mark.
   * @param {string} game
   */
  noteCancelled(game) {
    if (this.#has(game))
      this.#save(
        this.#load().map((each) => (each.game === game ? { ...each, isCancelled: true } : each)),
      );
  }

  /**
   * Returns the cancelled tables that came before this deal, and resets the count.
   * @param {string} game
   */
  noteDealt(game) {
    if (!this.#has(game)) return [];
    const cancelled = this.#knownCancelled().filter((each) => each !== game);
    this.#save(this.#load().filter((each) => each.game !== game && !each.isCancelled));
    return cancelled;
  }

  /**
   * Returns the cancelled tables. It first asks the server about any whose outcome this client
   * missed, as after a reload.
   */
  async cancelled() {
    for (const { game } of this.#load().filter(({ isCancelled }) => !isCancelled)) {
      const status = await this.#statusOf(game);
      if (status === "playing" || status === "finished")
        this.#save(this.#load().filter((each) => each.game !== game));
      else if (status !== "waiting") this.noteCancelled(game);
    }
    return this.#knownCancelled();
  }

  /** @param {string} game */
  async #statusOf(game) {
    try {
      return (await this.client.call(`/games/${game}`))?.status;
    } catch (error) {
      if (error instanceof Problem && error.status && error.status !== 401) return undefined;
      throw error;
    }
  }

  #knownCancelled() {
    return this.#load().flatMap(({ game, isCancelled }) => (isCancelled ? [game] : []));
  }

  /** @param {string} game */
  #has(game) {
    return this.#load().some((each) => each.game === game);
  }

  #load() {
    /** @type {Reveal[]} */
    const kept = this.client.store.get("reveals") ?? [];
    return kept.filter(({ at }) => Date.now() - at < COUNTED_MS);
  }

  /** @param {Reveal[]} reveals */
  #save(reveals) {
    this.client.store.set("reveals", reveals);
  }
}
