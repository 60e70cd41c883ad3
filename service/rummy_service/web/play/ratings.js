// What a rated game did to its people's ratings.

/** @import { Api, Child, View } from "../types.js" */

import { everyPage } from "../lib/api.js";
import { h, redraw } from "../lib/dom.js";
import { RATING_SCALE, figures, rated } from "../screens/figures.js";
import { signed } from "../table/sheet.js";

/**
 * Says why a game that was set up as rated changes no rating, if that is so.
 * @param {View} view
 */
function whyUnrated({ ruled, stopped_by: by, sides, seats }) {
  if (ruled?.type === "void") return "The game is void, so its win is taken back.";
  if (by && by !== "clock" && ruled?.type !== "forfeit") return "A stopped game changes no rating.";
  const withPeople = sides.filter((side) => side.some((seat) => seats[seat].player));
  return withPeople.length < 2 && "No rating changes, as people did not sit on two sides.";
}

/** @type {(player: string | null, ruleset: string) => HTMLElement} */
function ratingNow(player, ruleset) {
  const cell = h("span");
  everyPage(`/players/${player}/record`).then(
    (/** @type {Api["RecordLine"][]} */ lines) =>
      redraw(cell, rated(lines.find((line) => line.ruleset === ruleset)?.rating ?? null)),
    () => redraw(cell, rated(null)),
  );
  return cell;
}

/** @type {(view: View, names: string[]) => Child} */
export function ratingChanges(view, names) {
  if (!view.rated) return null;
  const why = whyUnrated(view);
  if (why) return h("p", { class: "aside" }, why);
  const rows = view.seats.flatMap(({ seat, player, rating_change: change }) =>
    player && typeof change === "number"
      ? [[h("bdi", {}, names[seat]), signed(change), ratingNow(player, view.ruleset)]]
      : [],
  );
  const people = view.seats.filter(({ player }) => player);
  const isWalkover =
    people.some(({ resigned, rating_change: change }) => !resigned && change === 0) &&
    people.every(({ resigned, rating_change: change }) => resigned || change === 0);
  return h(
    "section",
    { class: "closing", "aria-label": "Ratings" },
    figures(["Rating", "Change", "Now"], rows, "The changes in rating will appear here."),
    isWalkover &&
      h("p", {}, "A win gains nothing if the others all resign before they have had three turns."),
    h(
      "details",
      {},
      h("summary", {}, "How ratings work"),
      h("p", { class: "aside" }, RATING_SCALE),
    ),
  );
}
