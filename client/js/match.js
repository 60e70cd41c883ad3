// Quick matches: ask for a table and sit down, and repeat until a game is dealt.

/** @import { Client } from "./client.js" */
/** @import { Report, View } from "./types.js" */
/**
 * @typedef {{ onView?: (view: View, report: Report) => unknown,
 *   signal?: AbortSignal }} MatchOptions
 */

import { sleep } from "./api.js";
import { Problem } from "./errors.js";
import { setupAsked } from "./proof/setup.js";

const LOST_PLACE = ["game_full", "game_not_playing", "seat_freed"];
const MOST_CANCELLED = 3;

/**
 * @param {Client} client
 * @param {{ ruleset: string, seats?: number }} request
 * @param {MatchOptions} options
 */
export async function findMatch(client, request, { onView, signal }) {
  for (; ; await sleep(0.2)) {
    // Refuse before sitting down, because leaving a full table would cancel it for the others. The
    // reveal asks again, but only about the tables that are still waiting now.
    const cancelled = await client.reveals.cancelled();
    if (cancelled.length >= MOST_CANCELLED) {
      throw new Problem(
        "tables_cancelled",
        "These tables were each cancelled after you had added to the shuffle: " +
          `${cancelled.join(", ")}. Each counts for an hour, or until you are dealt a game.`,
      );
    }
    const offer = await client.call("/matches", request, { signal });
    const game = client.game(offer?.id);
    const over = `The server offered a game that is over, ${game.id}.`;
    await game.load();
    if (game.saved.read().isOver) throw new Problem("unexpected_reply", over);
    let wasTakenElsewhere = false;
    try {
      const view = await game.look({ signal });
      wasTakenElsewhere = Boolean(view.you) && !game.saved.read().sittings.length;
      // This device has nothing stored about a game that was played on another.
      if (view.you && view.status === "finished") throw new Problem("unexpected_reply", over);
      const usual = {
        ruleset: request.ruleset,
        seats: request.seats ?? view.seats.length,
        visibility: "public",
        rated: true,
      };
      await game.agreeTo(setupAsked(usual, view, "server"));
      if (!view.you) await game.sit();
      if ((await game.ready({ onView, signal })).status !== "cancelled") return game;
    } catch (error) {
      // On an abort, leave the table so that others do not wait for an absent player. If that
      // fails, the server frees the seat later.
      if (signal?.aborted) await game.leave().catch(() => {});
      if (!(error instanceof Problem && LOST_PLACE.includes(error.code))) throw error;
      // A seat that another device took is never taken again from here, unasked.
      if (error.code === "seat_freed" && wasTakenElsewhere) throw error;
    }
  }
}
