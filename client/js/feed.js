// Reads the feed of notices for a player or an app, from a stored cursor.

/** @import { CallOptions } from "./api.js" */
/** @import { Notice, Store } from "./types.js" */
/**
 * @typedef {{ afresh?: boolean, timeout?: number, signal?: AbortSignal }} FeedOptions
 *   The feed ends once no notice has come for `timeout` seconds.
 */

import { sleep } from "./api.js";
import { Problem } from "./errors.js";
import { isFeed } from "./proof/shapes.js";

const WAIT_SECONDS = 25;

/**
 * Yields notices. The cursor moves only after a whole page has been handled, so a crash may repeat
 * notices but loses none.
 * @param {{ store: Store, call(path: string, body: undefined,
 *   options: CallOptions): Promise<any> }} reader
 * @param {string} entry The store entry that holds the cursor.
 * @param {FeedOptions} options
 * @returns {AsyncGenerator<Notice, void>}
 */
export async function* notices(reader, entry, { afresh, timeout = Infinity, signal }) {
  if (typeof timeout !== "number" || !(timeout >= 0))
    throw new Problem("invalid_request", "A timeout is a number of seconds, from 0 up.");
  let after = afresh ? null : await reader.store.get(entry);
  for (let quietSince = performance.now(); ;) {
    const secondsLeft = () => Math.max(timeout - (performance.now() - quietSince) / 1000, 0);
    const wait = Math.min(secondsLeft(), WAIT_SECONDS).toFixed(3);
    const query = after ? `?${new URLSearchParams({ after, wait })}` : "";
    const page = await reader.call(`/feed${query}`, undefined, { signal });
    if (!isFeed(page))
      throw new Problem("unexpected_reply", "The server sent a feed that cannot be read.");
    yield* page.items;
    if (page.next === after) await sleep(Math.min(secondsLeft(), 0.2));
    else await reader.store.set(entry, (after = page.next));
    if (page.items.length) quietSince = performance.now();
    else if (!secondsLeft()) return;
  }
}
