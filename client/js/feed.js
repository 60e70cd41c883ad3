// Reads the feed of notices for a player or an app, from a stored cursor.

/** @import { CallOptions } from "./api.js" */
/** @import { Notice, Store } from "./types.js" */
/** @typedef {{ afresh?: boolean, signal?: AbortSignal }} FeedOptions */

import { sleep } from "./api.js";
import { Problem } from "./errors.js";
import { isFeed } from "./proof/shapes.js";

const WAIT_SECONDS = 25;

/**
 * Yields notices without end. The cursor moves only after a whole page has been handled, so a crash
 * may repeat notices but loses none.
 * @param {{ store: Store, call(path: string, body: undefined,
 *   options: CallOptions): Promise<any> }} reader
 * @param {string} entry The store entry that holds the cursor.
 * @param {FeedOptions} options
 * @returns {AsyncGenerator<Notice, never>}
 */
export async function* notices(reader, entry, { afresh, signal }) {
  for (let after = afresh ? null : reader.store.get(entry); ;) {
    const query = after ? `?${new URLSearchParams({ after, wait: String(WAIT_SECONDS) })}` : "";
    const page = await reader.call(`/feed${query}`, undefined, { signal });
    if (!isFeed(page))
      throw new Problem("unexpected_reply", "The server sent a feed that cannot be read.");
    yield* page.items;
    if (page.next === after) await sleep(0.2);
    else reader.store.set(entry, (after = page.next));
  }
}
