// A store such as a function reaches over a network. Each call takes a moment, before and after it
// has its effect.

import { setTimeout as sleep } from "node:timers/promises";

export class RemoteStore {
  entries = new Map();
  #steps = 0;

  /** The values of the entries whose names match. */
  find(pattern) {
    return [...this.entries].flatMap(([name, text]) =>
      pattern.test(name) ? [JSON.parse(text)] : [],
    );
  }

  /** The store for one invocation. `onStep` is awaited before and after each write. */
  open(onStep = () => {}) {
    const { entries } = this;
    // An uneven pattern of pauses makes concurrent invocations overtake each other.
    const pause = async () => (++this.#steps % 7 < 2 ? sleep(1) : null);
    const slow =
      (act, onEach = onStep) =>
      async (name, value) => {
        const text = JSON.stringify(value);
        await pause().then(onEach);
        const result = act(name, text);
        await pause().then(onEach);
        return result;
      };
    const get = (name) => (entries.has(name) ? JSON.parse(entries.get(name)) : undefined);
    return {
      get: slow(get, () => {}),
      set: slow((name, text) => void entries.set(name, text)),
      remove: slow((name) => void entries.delete(name)),
      once: slow((name, text) => {
        if (!entries.has(name)) entries.set(name, text);
        return get(name);
      }),
    };
  }

  /**
   * Runs `invoke` with the store, and stops it for good at that step. Gives `{ result }` if it got
   * to its end first. The locks that it leaves are made old, so that no test waits for them.
   */
  async dieAt(step, invoke) {
    const death = {};
    const died = new Promise((resolve) => (death.tell = resolve));
    const store = this.open(() => --step <= 0 && new Promise(() => death.tell(null)));
    const outcome = await Promise.race([died, invoke(store).then((result) => ({ result }))]);
    for (const [name, text] of this.entries)
      if (name.endsWith(".lock"))
        this.entries.set(name, JSON.stringify({ ...JSON.parse(text), at: 0 }));
    return outcome;
  }
}
