// The screen for a tournament's table that was cancelled: why, and what comes next.

/** @import { Check, Child, Game, Screen, Tournament, View } from "../types.js" */
/** @import { Found } from "./games.js" */

import { h, redraw } from "../lib/dom.js";
import { needsRedraw } from "../lib/drawn.js";
import { forgetInvitations } from "../lib/notes.js";
import { watchResults } from "../lib/rulings.js";
import { roundTitle, wayOn, whenRecorded } from "./at-table.js";
import { directorsLine, directorsRuling } from "./game-ruling.js";
import { entriesListed, pointsCounted } from "./words.js";

/** @type {(view: Tournament, found: Found, game: Game, check: Check) => Child} */
function cause(view, { game: { absent, stop_ordered: wasOrdered } }, { events }, { cancelled }) {
  if (!absent.length) {
    if (cancelled?.by === "operator") return "the operator called it off. Nobody forfeits.";
    if (view.status === "cancelled") return "it was called off, and so was the tournament.";
    return `${wasOrdered ? "the director" : "a ruling"} called it off. Nobody forfeits.`;
  }
  const hasLeft = events.some(({ type }) => type === "seat_left" || type === "seat_freed");
  const waited = Date.parse(events.at(-1)?.at ?? "") - Date.parse(events[0]?.at ?? "");
  const what =
    cancelled?.by === "clock" && cancelled.withheld.length
      ? "did not add to the shuffle in time"
      : hasLeft || cancelled?.by === "player"
        ? "gave up their seat"
        : waited >= 1000 * view.show_seconds
          ? "did not sit down in time"
          : "left the tournament, or was removed from it";
  return [entriesListed(view, absent), ` ${what}. That is a forfeit.`];
}

/** @type {(view: Tournament, found: Found) => Child} */
function sequel({ you }, { table, game }) {
  const [place, latest] = [table.entries.indexOf(you.entry ?? -1), table.games.at(-1)];
  if (latest !== game && (place < 0 || latest?.entries.includes(table.entries[place])))
    return "A new table has been set in its place.";
  return place >= 0 && table.points && `You get ${pointsCounted(table.points[place])} this round.`;
}

/**
 * Follows the director's ruling, which may lift a forfeit.
 * @type {(game: Game, view: View, signal: AbortSignal) => HTMLElement}
 */
function rulingOn(game, view, signal) {
  const place = h("div", { role: "status" });
  async function read() {
    const ruling = await directorsRuling(game, signal);
    if (needsRedraw(place, ruling)) redraw(place, directorsLine(view, ruling));
  }
  watchResults({ game: game.id, signal }, read);
  read().catch(() => {});
  return place;
}

/** @type {(screen: Screen, game: Game, cancelled: View) => Promise<void>} */
export async function showCancelled({ main, signal }, game, cancelled) {
  const check = await game.check();
  const why = h("p", { role: "alert" }, "No cards were dealt.");
  forgetInvitations((id) => id === game.id);
  await whenRecorded(game, signal, (view, found) =>
    redraw(why, "The server says that ", cause(view, found, game, check), " ", sequel(view, found)),
  );
  main.replaceChildren(
    h(
      "section",
      { class: "page narrow" },
      h("h1", {}, "This table was cancelled"),
      h("p", { class: "lead" }, roundTitle(game)),
      why,
      rulingOn(game, cancelled, signal),
      h("div", { class: "row" }, wayOn(game, signal)),
    ),
  );
}
