// A player's signing keys: the one for new seats, and earlier ones for the games that they sit in.

/** @import { StoreCache } from "./stores/cache.js" */
/** @import { KeyPair } from "./types.js" */
/**
 * @typedef {KeyPair & { isRetired?: boolean }} HeldKey
 *   A retired key may be on a lost device, so it is never used for a new seat again.
 */

import { newKeyPair } from "./proof/crypto.js";

/**
 * Lists each key once, with the retired ones last.
 * @param {HeldKey[]} keys
 */
const merged = (keys) =>
  keys
    .filter(({ key }, place) => keys.findIndex((each) => each.key === key) === place)
    .map(({ key, privateKey }) => ({
      key,
      privateKey,
      isRetired: keys.some((each) => each.key === key && each.isRetired),
    }))
    .sort((a, b) => Number(a.isRetired) - Number(b.isRetired));

export class Keyring {
  #cache;
  #entry;
  #derived;

  /**
   * @param {StoreCache} cache
   * @param {string} player
   * @param {KeyPair} [derived] A key from an app's secret. It comes first, and is never stored.
   */
  constructor(cache, player, derived) {
    this.#cache = cache;
    this.#entry = `signing-keys.${encodeURIComponent(player)}`;
    this.#derived = derived;
  }

  load() {
    return this.#cache.load([this.#entry]);
  }

  reload() {
    return this.#cache.reload([this.#entry]);
  }

  /** Every key, with the current one first. @returns {HeldKey[]} */
  all() {
    return [...(this.#derived ? [this.#derived] : []), ...this.#stored()];
  }

  /**
   * Returns the key for new seats, and makes it on first need.
   * @returns {Promise<KeyPair>}
   */
  async current() {
    await this.reload();
    return this.all()[0] ?? (await this.#cache.once(this.#entry, [await newKeyPair()]))[0];
  }

  /**
   * Adds keys from another device. The first becomes the current key, unless it was retired here.
   * @param {HeldKey[]} keys
   */
  add(keys) {
    if (keys.length) this.#cache.update(this.#entry, (held) => merged([...keys, ...(held ?? [])]));
  }

  /**
   * Retires every key, in favour of a new one.
   * @param {KeyPair} fresh
   */
  replaceWith(fresh) {
    this.#cache.update(this.#entry, (/** @type {HeldKey[] | null} */ held) =>
      merged([fresh, ...(held ?? []).map((each) => ({ ...each, isRetired: true }))]),
    );
  }

  forget() {
    this.#cache.remove(this.#entry);
  }

  /** @returns {HeldKey[]} */
  #stored() {
    return this.#cache.get(this.#entry) ?? [];
  }
}
