// A browser gives a site six connections for all its tabs, and each long poll holds one.

const LONG_POLLS = 4;

/**
 * Tells `work` whether it may hold a connection. Otherwise it must ask again in a while.
 * The last place is for a tab in view, and with no locks to share, all are.
 * @template T
 * @param {string} server
 * @param {(mayWait: boolean) => Promise<T>} work
 * @returns {Promise<T>}
 */
export async function rationed(server, work) {
  const { document, navigator } = globalThis;
  if (!document || !navigator.locks) return work(!document?.hidden);
  for (let place = 0; place < LONG_POLLS - Number(document.hidden); place++) {
    const done = await navigator.locks.request(`rummy.poll.${server}.${place}`, { ifAvailable: true }, async (lock) => lock && { answer: await work(true) });
    if (done) return done.answer;
  }
  return work(false);
}
