// Following what no event announces, such as a name or a list.

/**
 * Returns a function that calls `look`, unless the page is hidden or the last call is unfinished.
 * Requests are retried for as long as the server is down, so they would otherwise pile up.
 * @type {(look: () => unknown) => () => Promise<void>}
 */
export function whenSeenAndIdle(look) {
  let isLooking = false;
  return async () => {
    if (document.hidden || isLooking) return;
    isLooking = true;
    try {
      await look();
    } finally {
      isLooking = false;
    }
  };
}

/**
 * Calls `look` every `ms` while the page is in sight, and whenever it comes back into sight.
 * @type {(look: () => unknown, ms: number, signal: AbortSignal) => void}
 */
export function poll(look, ms, signal) {
  if (signal.aborted) return;
  const lookNow = whenSeenAndIdle(look);
  const timer = setInterval(lookNow, ms);
  addEventListener("visibilitychange", lookNow, { signal });
  signal.addEventListener("abort", () => clearInterval(timer));
}
