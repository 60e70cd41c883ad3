// A lock on one entry of an asynchronous store, made from the store's `once`.

/** @import { Store } from "../types.js" */

import { sleep } from "../api.js";
import { randomHex } from "../proof/crypto.js";

/** A lock this old was left by a program that died. A living one holds it for two store calls. */
const LEASE_MS = 3000;
const LONGEST_PAUSE_SECONDS = 0.2;

/**
 * Runs `work` while no other program holds the entry's lock. Before it writes, `work` should ask
 * `isHeld`, because a program that was suspended may have lost the lock.
 * @template T
 * @param {Store} store
 * @param {string} name
 * @param {(isHeld: () => Promise<boolean>) => Promise<T>} work
 * @returns {Promise<T>}
 */
export async function withLock(store, name, work) {
  const lock = `${name}.lock`;
  const { id, at } = await acquire(store, lock);
  const isHeld = async () => Date.now() - at < LEASE_MS / 2 || (await store.get(lock))?.id === id;
  try {
    return await work(isHeld);
  } finally {
    if (await isHeld()) await store.remove(lock);
  }
}

/** @type {(store: Store, lock: string) => Promise<{ id: string, at: number }>} */
async function acquire(store, lock) {
  const id = randomHex(8);
  /** @type {{ id?: string, since: number }} */
  let awaited = { since: Date.now() };
  for (let tries = 0; ; tries++) {
    // The answer may be null if the holder let go during the call.
    const holder = await store.once(lock, { id, at: Date.now() });
    if (holder?.id === id) return holder;
    // The holder's clock may be ahead of this one, so the lease starts now at the latest.
    if (holder?.id !== awaited.id)
      awaited = { id: holder?.id, since: Math.min(Date.now(), holder?.at ?? Infinity) };
    if (Date.now() - awaited.since < LEASE_MS)
      await sleep(Math.min(0.005 * 2 ** tries, LONGEST_PAUSE_SECONDS));
    else if (holder?.id) await removeStale(store, lock, holder.id);
    else throw new TypeError("The store's once(name, value) must give the value that is stored.");
  }
}

/**
 * Programs take turns at this. Otherwise one could remove the lock that another had just taken. The
 * lock for those turns has none of its own, or each death could make the chain of locks longer.
 * @type {(store: Store, lock: string, id: string) => Promise<unknown>}
 */
const removeStale = async (store, lock, id) =>
  lock.endsWith(".lock.lock")
    ? store.remove(lock)
    : withLock(store, lock, async () => {
        if ((await store.get(lock))?.id === id) await store.remove(lock);
      });
