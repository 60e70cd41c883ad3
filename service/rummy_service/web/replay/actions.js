// Saving a replayed game's files.

/** @import { Game } from "../types.js" */

import { call } from "../lib/api.js";
import { attempt, button } from "../lib/dom.js";
import { download } from "../lib/download.js";
import { withQuery } from "../lib/tournaments.js";

export const exportName = (/** @type {string} */ id) => `rummy-${id}.json`;
export const receiptsName = (/** @type {string} */ id) => `rummy-${id}-receipts.json`;

/** @type {(name: string, value: unknown) => void} */
const save = (name, value) => download(name, JSON.stringify(value), "application/json");

/**
 * @param {string} id
 * @param {HTMLElement} alert
 * @param {{ access?: Parameters<typeof withQuery>[1], token?: string }} [reader]
 */
export function exportButton(id, alert, { access = {}, token } = {}) {
  const read = () => call(withQuery(`/games/${id}/export`, access), undefined, { token });
  return button(
    "Save the export",
    attempt(alert, async () => save(exportName(id), await read())),
  );
}

/**
 * Saves the receipts without asking the server, which may have lost the game.
 * @param {Game} game
 */
export function receiptsButton({ id, saved }) {
  return (
    saved.read().receipts.length > 0 &&
    button("Save my receipts", () => save(receiptsName(id), saved.read().receipts))
  );
}
