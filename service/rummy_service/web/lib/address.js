// The address bar.

/** The address changes at once when a link is followed, but the router hears of it only later. */
let shown = location.hash;
addEventListener("hashchange", () => (shown = location.hash));

/**
 * Changes the address without adding a history entry. It does nothing once the player has left the
 * screen, or has asked for another.
 * @type {(signal: AbortSignal, address: string) => void}
 */
export function readdress(signal, address) {
  if (signal.aborted || location.hash !== shown) return;
  history.replaceState(null, "", address);
  shown = location.hash;
}

/**
 * Loads the page afresh at `address`, so that nothing of a former player stays in its memory.
 * @param {string} address
 */
export function reloadAt(address) {
  history.replaceState(null, "", address);
  location.reload();
}
