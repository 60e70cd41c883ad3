// The address bar.

/**
 * Changes the address with no new visit. A screen that has been left no longer may.
 * @type {(signal: AbortSignal, address: string) => void}
 */
export function readdress(signal, address) {
  if (!signal.aborted) history.replaceState(null, "", address);
}
