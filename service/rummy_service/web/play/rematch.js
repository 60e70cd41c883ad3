// The final sheet's offer of a rematch.

/** @import { Child, Game, View } from "../types.js" */
/** @typedef {{ game: Game, view: View, signal: AbortSignal }} Setting */

import { attempt, button } from "../lib/dom.js";
import { watchNotes } from "../lib/notes.js";

/** @type {(setting: Setting, alert: HTMLElement) => Child} */
export function rematchButton({ game, view, signal }, alert) {
  const again = button(
    "Rematch",
    attempt(alert, async () => (location.hash = `#/game/${(await game.rematch()).id}`)),
    { class: "primary" },
  );
  const known = new Set();
  // No event of this game says that another player asked for a rematch. So watch for the invitation
  // to it.
  watchNotes(async (notes) => {
    const fresh = notes.flatMap(({ type, game: id }) =>
      type === "invited" && !known.has(id) && known.add(id) ? id : [],
    );
    if (
      fresh.length &&
      fresh.includes(view.rematch ?? (await game.look().catch(() => view)).rematch ?? "")
    )
      again.textContent = "Accept the rematch";
  }, signal);
  return again;
}
