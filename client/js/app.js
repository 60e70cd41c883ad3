// The client for an app: it manages the app's players, hosts tables and reads their feed.

/** @import { CallOptions, RetryOptions } from "./api.js" */
/** @import { FeedOptions } from "./feed.js" */
/** @import { Json, Store, View } from "./types.js" */

import { Api, everyPage } from "./api.js";
import { Client } from "./client.js";
import { Problem } from "./errors.js";
import { notices } from "./feed.js";
import { hmac, keyPairOf } from "./proof/crypto.js";
import { isId } from "./proof/shapes.js";
import { ServerKeys } from "./server-keys.js";
import { StoreCache } from "./stores/cache.js";
import { Tournaments } from "./tournaments.js";

const SHORTEST_SECRET = 32;

export class App {
  keysOfServer = new ServerKeys(this);
  tournaments = new Tournaments(this);
  #token;
  #secret;

  /**
   * @param {string} server
   * @param {RetryOptions & { store: Store, token: string, secret?: string }} options
   */
  constructor(server, { store, token, secret, ...retryOptions }) {
    if (!token) throw new Problem("invalid_request", "An app needs the token that it was given.");
    // Public keys are in every record, so a short secret could be found by trying them offline.
    if (
      secret !== undefined &&
      (typeof secret !== "string" || [...secret].length < SHORTEST_SECRET)
    )
      throw new Problem(
        "invalid_request",
        `An app's secret must be text of at least ${SHORTEST_SECRET} characters.`,
      );
    this.api = new Api(server, retryOptions);
    this.store = store;
    this.cache = new StoreCache(store);
    this.#token = token;
    this.#secret = secret;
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
    const player = await this.call(pathOf(externalId), { name }, { method: "PUT" });
    const store = this.#storeOf(player);
    await store.set("player", player);
    const derivedKey = this.#secret
      ? await keyPairOf(await hmac(this.#secret, `rummy-app-key/1:${externalId}`))
      : undefined;
    const { server, retryOptions } = this.api;
    const client = new Client(server, { ...retryOptions, store, token: player.token, derivedKey });
    client.tournaments.chains = this.tournaments.chains;
    await client.load();
    return client;
  }

  /**
   * Lists all of the app's users.
   * @returns {Promise<Json[]>}
   */
  players() {
    return everyPage(this, "/apps/me/players");
  }

  /**
   * Returns one of the app's users, or null if there is none. Unlike `player`, it creates nobody.
   * @param {string} externalId
   * @returns {Promise<Json | null>}
   */
  async findPlayer(externalId) {
    return this.call(pathOf(externalId)).catch(unlessMissing);
  }

  /**
   * Erases one of the app's users at the server, and then their name, token and keys here. Returns
   * whether there was such a user.
   * @param {string} externalId
   */
  async erasePlayer(externalId) {
    const player = await this.findPlayer(externalId);
    if (!player) return false;
    // A retry finds nobody if the first try worked and its reply was lost.
    await this.call(pathOf(externalId), undefined, { method: "DELETE" }).catch(unlessMissing);
    const client = new Client(this.api.server, { store: this.#storeOf(player) });
    await client.load();
    await client.forgetErased(player.id);
    return true;
  }

  /** @param {Json} player */
  #storeOf(player) {
    if (!isId(player?.id))
      throw new Problem("unexpected_reply", "The server sent a player that cannot be read.");
    return partOf(this.store, player.id);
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
   * Yields the notices of all the app's players, and its own as a host or a director.
   * @param {FeedOptions} [options]
   */
  feed(options = {}) {
    return notices(this, "app-feed", options);
  }
}

/** @param {unknown} error */
function unlessMissing(error) {
  if (error instanceof Problem && error.code === "not_found") return null;
  throw error;
}

/** @param {string} externalId */
function pathOf(externalId) {
  // A notice's `external_id` may be null, and all such callers would share a user called "null".
  const isText = ["string", "number", "bigint"].includes(typeof externalId);
  // A URL drops these from its path, even when they are escaped, so another route would be called.
  if (!isText || ["", ".", ".."].includes(externalId))
    throw new Problem("invalid_request", `"${externalId}" cannot be a user's id.`);
  return `/apps/me/players/${encodeURIComponent(externalId)}`;
}

/**
 * Returns one player's part of the app's store. Two of the app's players may sit at one table, so
 * each needs separate entries. They all share the server's pinned keys, and the lock on those.
 * @type {(store: Store, player: string) => Store}
 */
function partOf(store, player) {
  /** @param {string} name */
  const own = (name) => (name.split(".")[0] === "keys" ? name : `${player}.${name}`);
  return {
    room: store.room,
    get: (name) => store.get(own(name)),
    set: (name, value) => store.set(own(name), value),
    remove: (name) => store.remove(own(name)),
    once: (name, value) => store.once(own(name), value),
  };
}
