// The client for one player at one server. It holds their token, their keys and the server's, and
// opens games.

/** @import { CallOptions, RetryOptions } from "./api.js" */
/** @import { FeedOptions } from "./feed.js" */
/** @import { HeldKey } from "./keyring.js" */
/** @import { RecoveryOptions } from "./recovery.js" */
/** @import { MatchOptions } from "./match.js" */
/** @import { Instant, Json, KeyPair, Store } from "./types.js" */

import { Api, everyPage } from "./api.js";
import { Problem, SignedOut, demandSigning } from "./errors.js";
import { notices } from "./feed.js";
import { Game } from "./game.js";
import { makeLink, readLink, takeOver } from "./handover.js";
import { Keyring } from "./keyring.js";
import { findMatch } from "./match.js";
import { Opponents } from "./opponents.js";
import { canSign, newKeyPair } from "./proof/crypto.js";
import { firstDifference, playersOf, practiceOf, setupAsked, setupShown } from "./proof/setup.js";
import { isKey, isPlayer } from "./proof/shapes.js";
import { makeRecoveryCode, recover } from "./recovery.js";
import { Reveals } from "./reveals.js";

/** @typedef {{ id: string, name: string | null, token: string }} Player */

/** @param {unknown} text */
const plain = (text) =>
  String(text ?? "")
    .replace(/\p{White_Space}+/gu, " ")
    .trim()
    .normalize();

export class Client {
  /** @type {Promise<Player> | undefined} */
  #signingIn;
  #token;
  #derivedKey;
  /** Settles once a change of this device's token is over. @type {Promise<unknown>} */
  #tokenChange = Promise.resolve();
  reveals = new Reveals(this);
  /**
   * When this client sent the request that caused an event, by game and `seq`. This is never
   * stored, because monotonic times mean nothing after a restart.
   * @type {Map<string, Map<number, Instant>>}
   */
  sentAt = new Map();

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
    this.name = name;
    this.#token = token;
    this.#derivedKey = derivedKey;
  }

  /** @returns {Player | null} */
  get player() {
    return this.store.get("player");
  }

  get keyring() {
    return new Keyring(this.store, this.player?.id ?? "", this.#derivedKey);
  }

  get opponents() {
    return new Opponents(this.store, this.player?.id ?? "");
  }

  /** Signs in as the stored player, or creates one. */
  signIn() {
    return (this.#signingIn ??= this.#findOrMakePlayer().finally(
      () => (this.#signingIn = undefined),
    ));
  }

  /** @returns {Promise<Player>} */
  async #findOrMakePlayer() {
    if (this.#token) return this.#adopt(this.#token);
    if (this.player) await this.call("/players/me");
    await this.serverKeys();
    if (this.player) return this.player;
    const player = await this.call("/players", { name: this.name });
    this.store.set("player", player);
    return player;
  }

  /** Sets the stored player aside among `formerPlayers`, so that `signIn` creates a new one. */
  forgetPlayer() {
    const { player } = this;
    if (player) this.#keepFormer([player, ...this.formerPlayers]);
    this.store.remove("player");
  }

  /**
   * The other players who have used this store. Their tokens, keys and games are still in it.
   * Release 0.2.0 kept only one, in `former-player`.
   * @returns {Player[]}
   */
  get formerPlayers() {
    const { store, player } = this;
    /** @type {Player[]} */
    const all = store.get("former-players") ?? [store.get("former-player") ?? []].flat();
    return all.filter(({ id }) => id !== player?.id);
  }

  /** @param {Player[]} players */
  #keepFormer(players) {
    if (players.length) this.store.set("former-players", players);
    else this.store.remove("former-players");
    this.store.remove("former-player");
  }

  /**
   * Makes this the stored player, such as one of `formerPlayers`. Any other is set aside.
   * @param {Player} player
   * @param {HeldKey[]} [keys] Their keys from another device.
   */
  become({ id, name, token }, keys = []) {
    new Keyring(this.store, id).add(keys);
    if (this.player && this.player.id !== id)
      this.#keepFormer([this.player, ...this.formerPlayers]);
    this.store.set("player", { id, name, token });
    this.#token &&= token;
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
    this.store.set("player", player);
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
    if (!this.player) await this.signIn();
    return (await this.keyring.current()).key;
  }

  /**
   * Returns secret text that signs one other device in, with this player's keys. Put it only in a
   * link's fragment, which is never sent to a server.
   * @param {string} [label] The other device's name in `tokens`.
   */
  deviceLink(label) {
    return makeLink(this, label);
  }

  /** @param {string} text What `deviceLink` gave on another device. */
  async useLink(text) {
    return takeOver(this, await readLink(text));
  }

  /** Makes a code that brings back this player and their current key. It replaces the last one. */
  async recoveryCode() {
    await this.publicKey();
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
   * the old one. An earlier recovery code does not bring back the new key, so offer a new code.
   */
  async signOutOthers() {
    const player = await this.signIn();
    const label = (await this.tokens()).find(({ current }) => current)?.label ?? undefined;
    const fresh = !this.#derivedKey && (await canSign()) && (await newKeyPair());
    const change = this.api
      .call("/players/me/tokens", { label, revoke_others: true }, { token: player.token })
      .then((reply) => {
        const renewed = { ...player, token: reply?.token };
        if (!isPlayer(renewed))
          throw new Problem("unexpected_reply", "The server sent a token that cannot be read.");
        this.become(renewed);
        if (fresh) this.keyring.replaceWith(fresh);
      });
    this.#tokenChange = change.catch(() => {});
    await change.catch((error) => {
      throw error instanceof Problem && error.status === 401 ? new SignedOut() : error;
    });
  }

  /** Erases the player at the server, and then here. Evidence about their games stays. */
  async erase() {
    await this.call("/players/me", undefined, { method: "DELETE" });
    this.forgetErased();
  }

  /** Removes an erased player's name, token and keys from the store. It cannot be undone. */
  forgetErased() {
    const { store, player } = this;
    if (!player) return;
    this.keyring.forget();
    this.opponents.forget();
    this.#keepFormer(this.formerPlayers);
    for (const entry of [`feed.${encodeURIComponent(player.id)}`, "player"]) store.remove(entry);
  }

  /**
   * Yields this player's notices, from where the last reading stopped.
   * @param {FeedOptions} [options]
   */
  async *feed(options = {}) {
    const { id } = await this.signIn();
    yield* notices(this, `feed.${encodeURIComponent(id)}`, options);
  }

  /**
   * Sends any request, as this player unless another `token` is given.
   * @param {string} path Under `/v1`.
   * @param {Json | Blob} [body]
   * @param {CallOptions} [options]
   * @returns {Promise<any>}
   */
  async call(path, body, options = {}) {
    if (options.token) return this.api.call(path, body, options);
    const { player } = this;
    const ownToken = () => this.#token ?? this.player?.token;
    const token = ownToken();
    const answer = this.api.call(path, body, { ...options, token });
    const error = await answer.then(
      () => null,
      (thrown) => thrown,
    );
    const isSignedOut = token && error instanceof Problem && error.status === 401;
    if (isSignedOut) await this.#tokenChange;
    // Another tab may have signed in during the request, so a long poll may have answered for the
    // wrong player. If the token has changed, repeat the request where that is safe.
    const isRepeatable =
      (!body && !options.method) || (isSignedOut && player?.id === this.player?.id);
    if (isRepeatable && ownToken() !== token) return this.call(path, body, options);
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
   * Returns the server keys whose receipts are trusted: those listed at the first visit, and those
   * accepted since with `trustKeys`. Being listed later is not enough, because anybody can list a
   * new key beside an old one.
   * @returns {Promise<string[]>}
   */
  async serverKeys() {
    const pinned = this.store.get("keys");
    return pinned?.length ? pinned : this.trustKeys();
  }

  /** Accepts the keys that the server lists now, as after a rotation. */
  async trustKeys() {
    const listed = (await this.everyPage("/keys")).map((each) => each?.key).filter(isKey);
    const keys = [...new Set([...listed, ...(this.store.get("keys") ?? [])])];
    this.store.set("keys", keys);
    return keys;
  }

  /**
   * Opens a game and the evidence stored about it, to resume, watch or dispute it.
   * @param {string} id
   * @param {string | null} [invite]
   */
  game(id, invite) {
    return new Game(this, id, invite);
  }

  /**
   * Opens a game that somebody has shared.
   * @param {string} id
   * @param {string} share
   */
  watch(id, share) {
    return Object.assign(this.game(id), { shareCode: share });
  }

  /**
   * Finds a public, rated table with the default terms. Returns its game once the cards are dealt.
   * @param {{ ruleset: string, seats?: number }} request
   * @param {MatchOptions} [options]
   */
  async match(request, options = {}) {
    await this.signIn();
    return findMatch(this, request, options);
  }

  /**
   * Creates a table and sits down at it.
   * @param {Json} request The body of `POST /v1/games`.
   */
  async create(request) {
    const { id: host } = await this.signIn();
    const view = await this.call("/games", request);
    const game = this.game(view?.id);
    // The name and series are not in the record, and the host may change them later. So this reply
    // is the only place to check them.
    const changed = ["name", "series"].find(
      (label) => plain(view[label]) !== plain(request[label]),
    );
    if (changed)
      throw new Problem(
        "unexpected_reply",
        `The table's ${changed} is not the one that you asked for.`,
      );
    await game.host(setupAsked(request, view, host), view);
    return game;
  }

  /**
   * Sits down at somebody's table, if its record format allows proofs and it has the terms in
   * `expect`.
   * @param {string} id
   * @param {{ invite?: string, expect?: Json }} [options]
   */
  async join(id, { invite, expect } = {}) {
    await this.signIn();
    const game = this.game(id, invite);
    const view = await game.look();
    if (view.you) return game;
    const shown = {
      ...setupShown(view),
      hints: view.hints,
      bots: view.seats.flatMap((/** @type {Json} */ { bot }) => bot ?? []),
    };
    const { players, ...terms } = expect ?? {};
    const wanted = {
      format: 2,
      ...terms,
      practice: practiceOf(expect?.practice),
      options: { ...shown.options, ...expect?.options },
    };
    const difference = firstDifference(wanted, shown);
    if (difference)
      throw new Problem("unwanted_table", `This table's ${difference} is not what you expected.`);
    // Check the invited players against the record, because a view omits a reservation that was
    // given up.
    if (players) await game.agreeTo({ players: playersOf(players) });
    await game.sit();
    return game;
  }
}
