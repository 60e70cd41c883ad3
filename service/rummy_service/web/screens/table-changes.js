// Asking a player to agree to a changed table, before their browser adds to its shuffle.

/** @import { Check, Game, Screen, View } from "../types.js" */

import { me } from "../lib/api.js";
import { ask } from "../lib/ask.js";

/**
 * Asks the player about changes made in the host's name. They may have come from another device,
 * or from the server.
 * @type {(screen: Screen, game: Game, view: View, check: Check) => Promise<void>}
 */
export async function askAboutChanges(screen, game, view, check) {
  if (
    !check.changes.length ||
    !view.to_reveal.includes(view.you?.seat ?? -1) ||
    game.whyNotMove(view) ||
    game.mustRevealElsewhere
  )
    return;
  if (view.host !== me()?.id) return askAboutReplacedBots(screen, game);
  const { main, signal } = screen;
  const told = check.changes.map(({ bot }) => (bot ? "a bot was added" : "a seat was freed"));
  const isAgreed = await ask(main, {
    title: "Did you change this table?",
    text:
      `The record says that ${[...new Set(told)].join(" and ")} in your name, ` +
      "but not from this browser. If it was not you, do not play here.",
    answers: [
      ["Yes, that was me", true],
      ["No, cancel the table", false],
    ],
    no: "Not now",
    signal,
  });
  if (isAgreed) game.acceptChanges();
  if (isAgreed === false) await game.cancel();
}

/** @type {(screen: Screen, game: Game) => Promise<void>} */
async function askAboutReplacedBots({ main, signal }, game) {
  const isAgreed = await ask(main, {
    title: "A bot has been replaced",
    text: "A bot that you saw at this table has gone, and the table has filled without it.",
    answers: [
      ["Play anyway", true],
      ["Leave", false],
    ],
    no: "Not now",
    signal,
  });
  if (isAgreed) game.acceptChanges();
  if (isAgreed === false) await game.leave();
}
