// A player's signing keys: the one for new seats, and earlier ones for the games that they sit in.

/** @import { KeyPair, Store } from "./types.js" */
/**
 * @typedef {KeyPair & { isRetired?: boolean }} HeldKey
 *   A retired key may be on a lost device, so it is never used for a new seat again.
 */

import { newKeyPair } from "./proof/crypto.js";

export class Keyring {
  #store;
  #entry;
  #derived;

  /**
   * @param {Store} store
   * @param {string} player
   * @param {KeyPair} [derived] A key from an app's secret. It comes first, and is never stored.
   */
  constructor(store, player, derived) {
    this.#store = store;
    this.#entry = `signing-keys.${encodeURIComponent(player)}`;
    this.#derived = derived;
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
    return this.all()[0] ?? (await this.#store.once(this.#entry, [await newKeyPair()]))[0];
  }

  /**
   * Adds keys from another device. The first becomes the current key, unless it was retired here.
   * @param {HeldKey[]} keys
   */
  add(keys) {
    const both = [...keys, ...this.#stored()];
    const merged = both
      .filter(({ key }, place) => both.findIndex((each) => each.key === key) === place)
      .map(({ key, privateKey }) => ({
        key,
        privateKey,
        isRetired: both.some((each) => each.key === key && each.isRetired),
      }));
    if (merged.length)
      this.#store.set(
        this.#entry,
        merged.sort((a, b) => Number(a.isRetired) - Number(b.isRetired)),
      );
  }

  /**
   * Retires every key, in favour of a new one.
   * @param {KeyPair} fresh
   */
  replaceWith(fresh) {
    this.add([fresh, ...this.#stored().map((each) => ({ ...each, isRetired: true }))]);
  }

  forget() {
    this.#store.remove(this.#entry);
  }

  /** @returns {HeldKey[]} */
  #stored() {
    return this.#store.get(this.#entry) ?? [];
  }
}
