// Following what no event announces, such as a name or a list.

/**
 * Calls `look` every `ms` while the page is in sight, and whenever it comes back into sight. It
 * skips a call while the last is unfinished. Requests are retried for as long as the server is
 * down, so they would otherwise pile up.
 * @type {(look: () => unknown, ms: number, signal: AbortSignal) => void}
 */
export function poll(look, ms, signal) {
  if (signal.aborted) return;
  let isLooking = false;
  async function lookIfSeen() {
    if (document.hidden || isLooking) return;
    isLooking = true;
    try {
      await look();
    } finally {
      isLooking = false;
    }
  }
  const timer = setInterval(lookIfSeen, ms);
  addEventListener("visibilitychange", lookIfSeen, { signal });
  signal.addEventListener("abort", () => clearInterval(timer));
}
