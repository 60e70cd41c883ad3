// Counts the tables that were cancelled after this player had revealed. Once all seats have
// revealed, the server can work out a table's deals. If it could cancel unnoticed, it could retry
// until it liked the cards. So a deal that follows such a table is not proved.

/** @import { Client } from "./client.js" */
/** @typedef {{ game: string, at: number, isCancelled?: boolean }} Reveal */

import { Problem } from "./errors.js";

const COUNTED_MS = 60 * 60 * 1000;

/** @param {Reveal[] | null} reveals */
const recent = (reveals) => (reveals ?? []).filter(({ at }) => Date.now() - at < COUNTED_MS);

/**
 * The reveals of the last hour that have not led to a deal. They are stored, so they survive a
 * restart.
 */
export class Reveals {
  /** @param {Client} client */
  constructor(client) {
    this.client = client;
  }

  reload() {
    return this.client.cache.reload(["reveals"]);
  }

  /** Call this before the reveal is sent. @param {string} game */
  note(game) {
    this.#change((all) =>
      all.some((each) => each.game === game) ? all : [...all, { game, at: Date.now() }],
    );
  }

  /**
   * Marks the table as cancelled. A later deal at that table undoes the mark.
   * @param {string} game
   */
  noteCancelled(game) {
    if (this.#has(game))
      this.#change((all) =>
        all.map((each) => (each.game === game ? { ...each, isCancelled: true } : each)),
      );
  }

  /**
   * Returns the cancelled tables that came before this deal, and resets the count.
   * @param {string} game
   */
  noteDealt(game) {
    if (!this.#has(game)) return [];
    const cancelled = this.#knownCancelled().filter((each) => each !== game);
    this.#change((all) =>
      all.filter((each) => each.game !== game && !cancelled.includes(each.game)),
    );
    return cancelled;
  }

  /**
   * Returns the cancelled tables. It first asks the server about any whose outcome this client
   * missed, as after a reload.
   */
  async cancelled() {
    await this.reload();
    for (const { game } of this.#all().filter(({ isCancelled }) => !isCancelled)) {
      const status = await this.#statusOf(game);
      if (status === "playing" || status === "finished")
        this.#change((all) => all.filter((each) => each.game !== game));
      else if (status !== "waiting") this.noteCancelled(game);
    }
    await this.client.cache.flush();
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
    return this.#all().flatMap(({ game, isCancelled }) => (isCancelled ? [game] : []));
  }

  /** @param {string} game */
  #has(game) {
    return this.#all().some((each) => each.game === game);
  }

  #all() {
    return recent(this.client.cache.get("reveals"));
  }

  /** @param {(reveals: Reveal[]) => Reveal[]} change */
  #change(change) {
    this.client.cache.update("reveals", (reveals) => change(recent(reveals)));
  }
}
