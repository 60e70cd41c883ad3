// A browser gives a site six connections for all its tabs, and each long poll holds one.

const LONG_POLLS = 4;

/**
 * Runs `work`, and tells it whether it may long-poll. If not, it should poll briefly instead. Tabs
 * share the slots through Web Locks, and the last slot is reserved for a visible tab. Without Web
 * Locks, hidden tabs get no slot.
 * @template T
 * @param {string} server
 * @param {(mayWait: boolean) => Promise<T>} work
 * @returns {Promise<T>}
 */
export async function withPollSlot(server, work) {
  const { document, navigator } = globalThis;
  if (!document || !navigator.locks) return work(!document?.hidden);
  for (let slot = 0; slot < LONG_POLLS - Number(document.hidden); slot++) {
    const done = await navigator.locks.request(
      `rummy.poll.${server}.${slot}`,
      { ifAvailable: true },
      async (lock) => lock && { answer: await work(true) },
    );
    if (done) return done.answer;
  }
  return work(false);
}

/**
 * Takes a slot for a stream, until `signal` aborts. Returns false if there is none to be had.
 * @type {(server: string, signal: AbortSignal) => Promise<boolean>}
 */
export const holdPollSlot = (server, signal) =>
  new Promise((answer, fail) => {
    withPollSlot(server, async (mayWait) => {
      answer(mayWait);
      if (mayWait && !signal.aborted)
        await new Promise((release) => signal.addEventListener("abort", release));
    }).catch(fail);
  });
