// The client for an app: it manages the app's players, hosts tables and reads their feed.

/** @import { CallOptions, RetryOptions } from "./api.js" */
/** @import { FeedOptions } from "./feed.js" */
/** @import { Json, Store, View } from "./types.js" */

import { Api } from "./api.js";
import { Client } from "./client.js";
import { Problem } from "./errors.js";
import { notices } from "./feed.js";
import { isId } from "./proof/shapes.js";

export class App {
  #token;

  /**
   * @param {string} server
   * @param {RetryOptions & { store: Store, token: string }} options
   */
  constructor(server, { store, token, ...retryOptions }) {
    this.api = new Api(server, retryOptions);
    this.store = store;
    this.#token = token;
  }

  /**
   * Sends any request with the app's token.
   * @param {string} path Under `/v1`.
   * @param {Json} [body]
   * @param {CallOptions} [options]
   */
  call(path, body, options) {
    return this.api.call(path, body, { ...options, token: this.#token });
  }

  /**
   * Returns a client for one of the app's users. The same user always gets the same player.
   * @param {string} externalId The app's own id for them.
   * @param {string} name
   */
  async player(externalId, name) {
    const player = await this.call(
      `/apps/me/players/${encodeURIComponent(externalId)}`,
      { name },
      { method: "PUT" },
    );
    if (!isId(player?.id))
      throw new Problem("unexpected_reply", "The server sent a player that cannot be read.");
    const store = partOf(this.store, player.id);
    store.set("player", player);
    return new Client(this.api.server, { ...this.api.retryOptions, store, token: player.token });
  }

  /**
   * Creates a table. The app has no seat, so its players check the terms, with `join`'s `expect`.
   * @param {Json} request The body of `POST /v1/games`.
   * @returns {Promise<View>}
   */
  create(request) {
    return this.call("/games", request);
  }

  /**
   * Cancels a table that the app created, or stops its game unless that is rated.
   * @param {string} id
   * @returns {Promise<View>}
   */
  stop(id) {
    return this.call(`/games/${encodeURIComponent(id)}`, undefined, { method: "DELETE" });
  }

  /**
   * Yields the notices of all the app's players.
   * @param {FeedOptions} [options]
   */
  feed(options = {}) {
    return notices(this, "app-feed", options);
  }
}

/**
 * Returns one player's part of the app's store. Two of the app's players may sit at one table, so
 * each needs separate entries. They all share the server's pinned keys.
 * @type {(store: Store, player: string) => Store}
 */
function partOf(store, player) {
  /** @param {string} name */
  const own = (name) => (name === "keys" ? name : `${player}.${name}`);
  return {
    room: store.room,
    get: (name) => store.get(own(name)),
    set: (name, value) => store.set(own(name), value),
    remove: (name) => store.remove(own(name)),
    once: (name, value) => store.once(own(name), value),
  };
}
