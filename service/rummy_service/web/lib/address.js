// The address bar.

/**
 * Changes the address without adding a history entry. It does nothing once the player has left the
 * screen.
 * @type {(signal: AbortSignal, address: string) => void}
 */
export function readdress(signal, address) {
  if (!signal.aborted) history.replaceState(null, "", address);
}

/**
 * Loads the page afresh at `address`, so that nothing of a former player stays in its memory.
 * @param {string} address
 */
export function reloadAt(address) {
  history.replaceState(null, "", address);
  location.reload();
}
