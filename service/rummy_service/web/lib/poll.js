// Following what no event announces, such as a name or a list.

/**
 * Calls `look` every `ms` while the page is in sight, and whenever it comes back into sight.
 * @type {(look: () => unknown, ms: number, signal: AbortSignal) => void}
 */
export function poll(look, ms, signal) {
  if (signal.aborted) return;
  const lookIfSeen = () => document.hidden || look();
  const timer = setInterval(lookIfSeen, ms);
  addEventListener("visibilitychange", lookIfSeen, { signal });
  signal.addEventListener("abort", () => clearInterval(timer));
}
