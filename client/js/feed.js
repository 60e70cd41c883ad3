// What needs a player, or an app's players: notices, read on from a cursor that is kept.

/** @import { CallOptions } from "./api.js" */
/** @import { Notice, Store } from "./types.js" */
/** @typedef {{ afresh?: boolean, signal?: AbortSignal }} FeedOptions */

import { sleep } from "./api.js";
import { Problem } from "./errors.js";
import { isFeed } from "./proof/shapes.js";

const WAIT_SECONDS = 25;

/**
 * The cursor moves only once a whole page has been dealt with, so a crash repeats notices and loses none.
 * @param {{ store: Store, call(path: string, body: undefined, options: CallOptions): Promise<any> }} reader
 * @param {string} entry Where the cursor is kept.
 * @param {FeedOptions} options
 * @returns {AsyncGenerator<Notice, never>}
 */
export async function* notices(reader, entry, { afresh, signal }) {
  for (let after = afresh ? null : reader.store.get(entry); ; ) {
    const query = after ? `?${new URLSearchParams({ after, wait: String(WAIT_SECONDS) })}` : "";
    const page = await reader.call(`/feed${query}`, undefined, { signal });
    if (!isFeed(page)) throw new Problem("unexpected_reply", "The server sent a feed that cannot be read.");
    yield* page.items;
    if (page.next === after) await sleep(0.2);
    else reader.store.set(entry, (after = page.next));
  }
}
