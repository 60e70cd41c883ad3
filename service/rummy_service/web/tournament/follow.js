// Keeps a tournament's view up to date, without asking more of the server than its size warrants.

/** @import { Tournament } from "../types.js" */

import { Problem } from "/client/index.js";
import { call } from "../lib/api.js";
import { sleep } from "../lib/dom.js";
import { withQuery } from "../lib/tournaments.js";

const SHORTEST_PAUSE_MS = 1000;
const LONGEST_PAUSE_MS = 15_000;
/** A change of name causes no event, so even a quiet tournament is read again after this many
 * pauses. */
const QUIET_PAUSES = 5;

/** @typedef {{ invite?: string, token?: string, signal?: AbortSignal }} Access */

/**
 * @type {(id: string, access: Access, waiting?: { after: number, wait: number })
 *   => Promise<Tournament>}
 */
export const readTournament = (id, { invite, token, signal }, waiting) =>
  call(withQuery(`/tournaments/${id}`, { invite, ...waiting }), undefined, { token, signal });

/** Each entry and each table adds a millisecond. @param {Tournament} view */
function pauseAfter({ entries, rounds }) {
  const size = rounds.reduce((sum, { tables }) => sum + tables.length, entries.length);
  return Math.min(SHORTEST_PAUSE_MS + size, LONGEST_PAUSE_MS);
}

/** The server waits for no event once nothing but a ruling can come. @param {Tournament} view */
const isOver = ({ status, rounds }) =>
  status === "finished" ||
  (status === "cancelled" &&
    !rounds.at(-1)?.tables.some(({ games }) => games.some((game) => game.status === "open")));

/**
 * Calls `onView` with each later view until `signal` aborts. It rejects if the server refuses.
 * @type {(first: Tournament, access: Access & { signal: AbortSignal },
 *   onView: (view: Tournament) => unknown) => Promise<void>}
 */
export async function followTournament(first, access, onView) {
  const { signal } = access;
  for (let view = first; !signal.aborted;) {
    const pause = pauseAfter(view);
    await sleep(isOver(view) ? QUIET_PAUSES * pause : pause);
    if (document.hidden)
      await new Promise((resolve) =>
        document.addEventListener("visibilitychange", resolve, { once: true, signal }),
      );
    try {
      const wait = Math.min(30, Math.round((QUIET_PAUSES * pause) / 1000));
      view = await readTournament(view.id, access, { after: view.seq, wait });
    } catch (error) {
      const status = error instanceof Problem ? (error.status ?? 500) : 0;
      if (signal.aborted || status >= 500 || status === 429) continue;
      throw error;
    }
    await onView(view);
  }
}
