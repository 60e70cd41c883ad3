// Who is playing at one server: their token, their keys, and the server's keys.

/** @import { CallOptions, RetryOptions } from "./api.js" */
/** @import { HeldKey } from "./keyring.js" */
/** @import { RecoveryOptions } from "./recovery.js" */
/** @import { Json, KeyPair, Store } from "./types.js" */

import { Api, everyPage } from "./api.js";
import { Problem, SignedOut, demandSigning } from "./errors.js";
import { Keyring } from "./keyring.js";
import { Opponents } from "./opponents.js";
import { canSign, newKeyPair, randomHex } from "./proof/crypto.js";
import { isPlayer } from "./proof/shapes.js";
import { makeRecoveryCode, recover } from "./recovery.js";
import { SERVER_KEY_ENTRIES, ServerKeys } from "./server-keys.js";
import { StoreCache } from "./stores/cache.js";

/** @typedef {{ id: string, name: string | null, token: string }} Player */

/** @param {{ id: string }} player */
const signingOutEntry = ({ id }) => `signing-out.${encodeURIComponent(id)}`;

const ENTRIES = ["player", "former-players", "former-player", ...SERVER_KEY_ENTRIES];

export class Account {
  keysOfServer = new ServerKeys(this);
  /** @type {Promise<Player> | undefined} */
  #signingIn;
  #token;
  #derivedKey;
  /** Settles once a change of this device's token is over. @type {Promise<unknown>} */
  #tokenChange = Promise.resolve();

  /**
   * @param {string} server
   * @param {RetryOptions & { store: Store, name?: string, token?: string,
   *   derivedKey?: KeyPair }} options
   *   With a `token`, the client acts as that token's player and never creates one.
   */
  constructor(
    server,
    {
      store,
      token,
      derivedKey,
      name = `Guest ${100 + Math.floor(Math.random() * 900)}`,
      ...retryOptions
    },
  ) {
    this.api = new Api(server, retryOptions);
    this.store = store;
    this.cache = new StoreCache(store);
    this.name = name;
    this.#token = token;
    this.#derivedKey = derivedKey;
  }

  /** @returns {Player | null} */
  get player() {
    return this.cache.peek("player");
  }

  /** Reads what the getters need from an asynchronous store. Every request does this first. */
  async load() {
    await this.cache.load(ENTRIES);
    await this.keyring.load();
  }

  /** Stores the changes so far, which may have been to who the player is. */
  async #save() {
    await this.cache.flush();
    await this.load();
  }

  /** The token that this client's requests carry. */
  currentToken() {
    return this.#token ?? this.player?.token;
  }

  get keyring() {
    return new Keyring(this.cache, this.player?.id ?? "", this.#derivedKey);
  }

  get opponents() {
    return new Opponents(this.cache, this.player?.id ?? "");
  }

  /** Signs in as the stored player, or creates one. */
  signIn() {
    return (this.#signingIn ??= this.#findOrMakePlayer().finally(
      () => (this.#signingIn = undefined),
    ));
  }

  /** @returns {Promise<Player>} */
  async #findOrMakePlayer() {
    await this.load();
    if (this.player) await this.#finishSigningOut(this.player);
    if (this.#token) return this.#adopt(this.#token);
    if (this.player) await this.call("/players/me");
    await this.serverKeys();
    if (this.player) return this.player;
    const player = await this.call("/players", { name: this.name });
    // Another program may have made a player meanwhile, and its token must not be lost.
    this.cache.update("player", (first) => first ?? player);
    await this.#save();
    return this.player ?? player;
  }

  /** Sets the stored player aside among `formerPlayers`, so that `signIn` creates a new one. */
  forgetPlayer() {
    const { player } = this;
    if (player) this.#keepFormer([player, ...this.formerPlayers]);
    this.cache.remove("player");
    return this.#save();
  }

  /**
   * The other players who have used this store. Their tokens, keys and games are still in it.
   * Release 0.2.0 kept only one, in `former-player`.
   * @returns {Player[]}
   */
  get formerPlayers() {
    const { cache, player } = this;
    /** @type {Player[]} */
    const all = cache.get("former-players") ?? [cache.get("former-player") ?? []].flat();
    return all.filter(({ id }) => id !== player?.id);
  }

  /** @param {Player[]} players */
  #keepFormer(players) {
    if (players.length) this.cache.set("former-players", players);
    else this.cache.remove("former-players");
    this.cache.remove("former-player");
  }

  /**
   * Makes this the stored player, such as one of `formerPlayers`. Any other is set aside.
   * @param {Player} player
   * @param {HeldKey[]} [keys] Their keys from another device.
   */
  become({ id, name, token }, keys = []) {
    new Keyring(this.cache, id).add(keys);
    if (this.player && this.player.id !== id)
      this.#keepFormer([this.player, ...this.formerPlayers]);
    this.cache.set("player", { id, name, token });
    this.#token &&= token;
    return this.#save();
  }

  /** @param {string} token */
  async #adopt(token) {
    const player = { ...(await this.call("/players/me", undefined, { token })), token };
    // Do not overwrite another player's stored token: it may be the only one that they have.
    if (this.player && this.player.id !== player.id)
      throw new Problem(
        "other_player",
        "Another player is kept here. Use another folder or store.",
      );
    this.cache.update("player", () => player);
    await this.#save();
    await this.serverKeys();
    return player;
  }

  /**
   * Creates another token, for `connect` on another device. To take the key along too, use
   * `deviceLink`.
   * @param {string} [label]
   * @returns {Promise<{ id: string, token: string }>}
   */
  addToken(label) {
    return this.call("/players/me/tokens", { label });
  }

  tokens() {
    return this.everyPage("/players/me/tokens");
  }

  /** @param {string} id */
  async revokeToken(id) {
    await this.call(`/players/me/tokens/${encodeURIComponent(id)}`, undefined, {
      method: "DELETE",
    });
  }

  /** @type {(id: string, label: string) => Promise<void>} */
  async renameToken(id, label) {
    await this.call(`/players/me/tokens/${encodeURIComponent(id)}`, { label }, { method: "PATCH" });
  }

  /** Returns the key that this player's new seats are signed with, in hex. */
  async publicKey() {
    await demandSigning();
    await this.load();
    if (!this.player) await this.signIn();
    return (await this.keyring.current()).key;
  }

  /** Makes a code that brings back this player and their current key. It replaces the last one. */
  async recoveryCode() {
    await demandSigning();
    await this.signIn();
    return makeRecoveryCode(this);
  }

  /**
   * Signs in as the player of a recovery code.
   * @param {string} code
   * @param {RecoveryOptions} [options]
   */
  recover(code, options = {}) {
    return recover(this, code, options);
  }

  /**
   * Revokes every other token, and makes a new key for later games, since the other devices keep
   * the old one. The server drops the recovery code too, so offer a new one.
   */
  async signOutOthers() {
    const player = await this.signIn();
    const fresh = !this.#derivedKey && (await canSign()) && (await newKeyPair());
    // The request is stored first. If its reply is lost, it is the only way to the new token.
    this.cache.set(signingOutEntry(player), { key: randomHex(16), token: player.token, fresh });
    await this.cache.flush();
    await this.#finishSigningOut(player);
  }

  /** @param {Player} player */
  async #finishSigningOut(player) {
    await this.cache.reload([signingOutEntry(player)]);
    const { key, token, fresh } = this.store.get(signingOutEntry(player)) ?? {};
    if (token !== player.token) return;
    const change = this.api
      .call("/players/me/tokens", { revoke_others: true }, { token, key })
      .then(async (reply) => {
        const renewed = { ...player, token: reply?.token };
        if (!isPlayer(renewed))
          throw new Problem("unexpected_reply", "The server sent a token that cannot be read.");
        if (fresh) this.keyring.replaceWith(fresh);
        await this.become(renewed);
        this.cache.remove(signingOutEntry(player));
        await this.cache.flush();
      });
    this.#tokenChange = change.catch(() => {});
    await change.catch(async (error) => {
      if (!(error instanceof Problem)) throw error;
      // A request that is refused for good must not hold up every later sign-in.
      if (error.status === 403) this.cache.remove(signingOutEntry(player));
      await this.cache.flush();
      throw error.status === 401 ? new SignedOut() : error;
    });
  }

  /** Erases the player at the server, and then here. Evidence about their games stays. */
  async erase() {
    await this.load();
    if (!this.player && !this.#token) return;
    const { id } = await this.signIn();
    await this.call("/players/me", undefined, { method: "DELETE" });
    await this.forgetErased(id);
  }

  /**
   * Removes an erased player's name, token and keys from the store. It cannot be undone.
   * @param {string} id
   */
  forgetErased(id) {
    const { cache } = this;
    new Keyring(cache, id).forget();
    new Opponents(cache, id).forget();
    this.#keepFormer(this.formerPlayers.filter((each) => each.id !== id));
    cache.remove(signingOutEntry({ id }));
    cache.remove(`feed.${encodeURIComponent(id)}`);
    if (this.player?.id === id) cache.remove("player");
    return this.#save();
  }

  /**
   * Sends any request, as this player unless another `token` is given.
   * @param {string} path Under `/v1`.
   * @param {Json | Blob} [body]
   * @param {CallOptions} [options]
   * @returns {Promise<any>}
   */
  async call(path, body, options = {}) {
    await this.#save();
    if (options.token) return this.api.call(path, body, options);
    const { player } = this;
    const token = this.currentToken();
    const answer = this.api.call(path, body, { ...options, token });
    const error = await answer.then(
      () => null,
      (thrown) => thrown,
    );
    const isSignedOut = token && error instanceof Problem && error.status === 401;
    if (isSignedOut) await this.#tokenChange.then(() => this.cache.reload(["player"]));
    // Another tab may have signed in during the request, so a long poll may have answered for the
    // wrong player. If the token has changed, repeat the request where that is safe.
    const isRepeatable =
      (!body && !options.method) || (isSignedOut && player?.id === this.player?.id);
    if (isRepeatable && this.currentToken() !== token) return this.call(path, body, options);
    if (isSignedOut) throw new SignedOut();
    return answer;
  }

  /**
   * @param {string} path
   * @param {CallOptions} [options]
   * @returns {Promise<any[]>}
   */
  everyPage(path, options) {
    return everyPage(this, path, options);
  }

  /**
   * Returns the server keys whose receipts are trusted: those listed at the first visit or accepted
   * with `trustKeys`, and those that they have endorsed. Being listed later is not enough, because
   * anybody can list a new key beside an old one.
   */
  serverKeys() {
    return this.keysOfServer.trusted();
  }

  /** Accepts the keys that the server lists now, as after it has replaced a stolen one. */
  async trustKeys() {
    await this.keysOfServer.pinListed();
    return this.serverKeys();
  }
}
