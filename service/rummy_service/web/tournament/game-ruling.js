// A director's ruling on one game. It counts only in the tournament, so the game's view lacks it.

/** @import { Api, Child, Game, View } from "../types.js" */
/** @typedef {Api["GameRuling"] | undefined} Ruling */

import { everyPage } from "../lib/api.js";
import { seatNames } from "../lib/cards.js";
import { h } from "../lib/dom.js";
import { rulingWords } from "../lib/rulings.js";
import { accessTo, placeOf, withQuery } from "../lib/tournaments.js";

const LONGEST_REASONS = 120;

/**
 * Reads the director's latest ruling. There is none once the operator has overruled it.
 * @type {(game: Game, signal: AbortSignal) => Promise<Ruling>}
 */
export async function directorsRuling(game, signal) {
  if (!placeOf(game.id)) return undefined;
  const path = withQuery(`/games/${game.id}/rulings`, accessTo(game));
  /** @type {Ruling} */
  const last = (await everyPage(path, { signal })).at(-1);
  return last?.by === "director" ? last : undefined;
}

/**
 * The view with the result that counts in the tournament. A director cannot overrule the operator.
 * @type {(view: View, ruling: Ruling) => View}
 */
export const asRuled = (view, ruling) =>
  view.ruled || !ruling?.winners
    ? view
    : { ...view, ruled: ruling.effect, ruled_winners: ruling.winners };

/** Long reasons are cut, or they would push the scores out of sight. @param {string} note */
function reasons(note) {
  const letters = [...note];
  const isLong = letters.length > LONGEST_REASONS;
  return [
    h("q", {}, h("bdi", {}, letters.slice(0, LONGEST_REASONS).join(""), isLong && "…")),
    isLong && " The rest is on the tournament's page.",
  ];
}

/**
 * The ruling in words, or nothing if there is none. The brief form fits on one line. The server
 * gives the reasons only to those who may read them.
 * @type {(view: View, ruling: Ruling, how?: { isBrief?: boolean }) => Child}
 */
export function directorsLine({ seats, sides }, ruling, { isBrief } = {}) {
  if (!ruling) return null;
  const { effect, winners, note } = ruling;
  const result = { ruled: effect, ruled_winners: isBrief ? null : winners, sides };
  return h(
    "p",
    { class: "ruled" },
    h("strong", {}, "The director's ruling: "),
    effect.type === "void" ? "The game is void." : rulingWords(result, seatNames(seats)),
    " That counts in the tournament only. ",
    !isBrief && note && reasons(note),
  );
}
