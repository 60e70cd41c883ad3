// Saving a replayed game's files.

/** @import { Game } from "../types.js" */

import { button } from "../lib/dom.js";
import { download } from "../lib/download.js";

/** @type {(name: string, value: unknown) => void} */
export const save = (name, value) => download(name, JSON.stringify(value), "application/json");

/**
 * Saves the receipts without asking the server, which may have lost the game.
 * @param {Game} game
 */
export function receiptsButton({ id, saved }) {
  return (
    saved.read().receipts.length > 0 &&
    button("Save my receipts", () => save(`rummy-${id}-receipts.json`, saved.read().receipts))
  );
}
