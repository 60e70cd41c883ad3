// Quick matches: asking for a table and sitting down, until one is dealt.

/** @import { Client } from "./client.js" */
/** @import { Json, Report, View } from "./types.js" */
/** @typedef {{ onView?: (view: View, report: Report) => unknown, signal?: AbortSignal }} MatchOptions */

import { sleep } from "./api.js";
import { Problem } from "./errors.js";
import { setupAsked } from "./proof/setup.js";

const LOST_PLACE = ["game_full", "game_not_playing", "seat_freed"];
// Each table cancelled after a reveal is a deal that the operator may have seen and turned down.
const MOST_REVEALS = 3;

/**
 * @param {Client} client
 * @param {{ ruleset: string, seats?: number }} request
 * @param {Json | undefined} ruleset As `/v1/rulesets` lists it.
 * @param {MatchOptions} options
 */
export async function findMatch(client, request, ruleset, { onView, signal }) {
  const revealedAt = [];
  while (revealedAt.length < MOST_REVEALS) {
    const offer = await client.call("/matches", request, { signal });
    const game = client.game(offer?.id);
    try {
      const view = await game.look({ signal });
      const usual = { ruleset: request.ruleset, seats: request.seats ?? view.seats.length, visibility: "public", rated: true };
      await game.agreeTo(setupAsked(usual, ruleset, "server"), { addedBots: [] });
      if (!view.you) await game.sit();
      if ((await game.ready({ onView, signal })).status !== "cancelled") return game;
    } catch (error) {
      // Others would wait for a seat that nobody is in. If this fails, the server frees it in time.
      if (signal?.aborted) await game.leave().catch(() => {});
      if (!(error instanceof Problem && LOST_PLACE.includes(error.code))) throw error;
    }
    if (game.notebook.read().reveal) revealedAt.push(game.id);
    await sleep(0.2);
  }
  throw new Problem("tables_cancelled", `These tables were each cancelled after you had added to the shuffle: ${revealedAt.join(", ")}.`);
}
