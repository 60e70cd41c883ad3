// Fetches a replay's frames. The server keeps a replay for an hour, so an expired one is requested
// again.

/** @import { Api } from "../types.js" */

import { call, everyPage, finished, stored } from "../lib/api.js";
import { hasCode } from "../lib/plain.js";
import { withQuery } from "../lib/tournaments.js";

const FRESH_MS = 1_800_000;

export class Source {
  /** @type {Map<number, Promise<Api["Frame"][]>>} */
  #frames = new Map();
  #id = "";

  /**
   * @param {object} asked
   * @param {object | Blob} asked.body The body of the request for a replay.
   * @param {{ share?: string, invite?: string }} [asked.access]
   * @param {string} [asked.token]
   * @param {string} [asked.name] A cache key, equal for requests that give the same replay.
   * @param {boolean} [asked.isOver] Whether the game has ended, and so belongs in the public log.
   * @param {AbortSignal} signal
   */
  constructor(asked, signal) {
    this.asked = asked;
    this.signal = signal;
  }

  /** @type {(onProgress?: (share: number) => unknown) => Promise<Api["Replay"]>} */
  async open(onProgress) {
    const { body, access = {}, token, name, isOver } = this.asked;
    // Requests for replays are rate-limited, so reuse the last replay while it is fresh.
    const last = stored.get("replay");
    const isKept =
      name &&
      last?.wanted === name &&
      last.id !== this.#id &&
      Date.parse(last.expires_at) > Date.now() + FRESH_MS;
    /** @type {Api["Replay"]} */
    const { id, expires_at } = isKept
      ? last
      : await call(withQuery("/replays", access), body, { token });
    if (name) stored.set("replay", { wanted: name, id, expires_at });
    this.#id = id;
    /** @type {Api["Replay"]} */
    const replay = await finished(`/replays/${id}`, this.signal, { onProgress, token }).catch(
      (error) => {
        if (isKept && hasCode(error, "not_found")) return this.open(onProgress);
        throw error;
      },
    );
    // The last replay may have been made in the moment between the game's end and its entry.
    if (isKept && isOver && replay.report?.logged === null) return this.open(onProgress);
    if (replay.error) throw new Error(replay.error);
    return replay;
  }

  /** @param {number} hand */
  frames(hand) {
    /** @returns {Promise<Api["Frame"][]>} */
    const read = () =>
      everyPage(`/replays/${this.#id}/frames?hand=${hand}`, { token: this.asked.token });
    const frames =
      this.#frames.get(hand) ??
      read().catch((error) =>
        hasCode(error, "not_found") ? this.open().then(read) : Promise.reject(error),
      );
    this.#frames.set(hand, frames);
    frames.catch(() => this.#frames.delete(hand));
    return frames;
  }
}
