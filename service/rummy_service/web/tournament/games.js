// Finding a game in a tournament's view, and naming it.

/** @import { Api, Child, Tournament } from "../types.js" */
/**
 * @typedef {{ round: number, number: number, table: Api["TournamentTable"],
 *   game: Api["TournamentGame"] }} Found `number` is the table's, from 1.
 */

import { placeOf } from "../lib/tournaments.js";
import { entriesListed } from "./words.js";

/** @type {(view: Tournament, id: string) => Found | null} */
export function gameIn({ rounds }, id) {
  const place = placeOf(id);
  const table = place && rounds[place.round - 1]?.tables[place.table];
  const game = table?.games.find((each) => each.id === id);
  return place && table && game
    ? { round: place.round, number: place.table + 1, table, game }
    : null;
}

/** @type {(view: Tournament, found: Found) => Child} */
export const gameLabel = (view, { round, number, game }) => [
  `Round ${round}, table ${number}: `,
  entriesListed(view, game.entries),
];

/** @type {(view: Tournament, game: Api["TournamentGame"], effect: Api["Effect"]) => Child} */
export function effectWords(view, { entries }, { type, seat }) {
  if (type === "void") return "Void.";
  if (type === "stands") return "It stands.";
  const entry = entries[view.game.sides.findIndex((side) => side.includes(seat ?? -1))];
  return ["Forfeit by ", entry === undefined ? "a bot" : entriesListed(view, [entry]), "."];
}
