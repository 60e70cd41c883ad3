// A store in the browser's local storage.

/** @import { Store } from "../types.js" */

const ANNOUNCED_MS = 10_000;

/**
 * @param {string} [prefix]
 * @returns {Store}
 */
export function browserStore(prefix = "rummy.") {
  /** @type {Store} */
  const store = {
    room: 100,
    get: (name) => JSON.parse(localStorage.getItem(prefix + name) ?? "null"),
    set: (name, value) => localStorage.setItem(prefix + name, JSON.stringify(value)),
    remove: (name) => localStorage.removeItem(prefix + name),

    // A write to local storage reaches other tabs late, even under a lock. So the value is also put
    // in the name of a second lock for a while, because other tabs see locks at once.
    once: async (name, value) =>
      navigator.locks.request(prefix + name, async () => {
        const notice = `${prefix}${name}=`;
        const { held = [] } = await navigator.locks.query();
        const announced = held
          .find((lock) => lock.name?.startsWith(notice))
          ?.name?.slice(notice.length);
        const first = announced ? JSON.parse(announced) : store.get(name);
        store.set(name, first ?? value);
        if (first) return first;
        await new Promise((isHeld) => {
          navigator.locks.request(
            notice + JSON.stringify(value),
            () => new Promise((release) => isHeld(setTimeout(release, ANNOUNCED_MS))),
          );
        });
        return value;
      }),
  };
  return store;
}
