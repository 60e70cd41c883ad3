// Playing one of a game's deals again, and recalling how it went the first time.

/** @import { Api, Child, Game, View } from "../types.js" */
/**
 * @typedef {{ dealt: Api["Frame"], points: number[], seat: number }} Deal
 *   A finished hand's first frame, what each seat scored in it, and the seat on show.
 */
/**
 * @typedef {{ game: string, points: number[], address: string }} FirstTime
 *   `game` is the practice game, and `points` are by its seats.
 */

import { call, client, signIn, stored } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { accessTo, withQuery } from "../lib/tournaments.js";
import { signed } from "../table/sheet.js";

/** A practice game's record does not say where its deck came from, so the browser keeps that. */
const ENTRY = "first-times";
const MOST_KEPT = 20;

/** @returns {FirstTime[]} */
const firstTimes = () => stored.get(ENTRY) ?? [];

/**
 * Starts one practice hand with the cards that a seat was dealt. Each bot keeps its level. A
 * person's cards go to a bot like the table's others.
 * @type {(game: Game, deal: Deal) => Promise<void>}
 */
export async function playAgain(game, { dealt, points, seat: shown }) {
  const { ruleset, hand, seats } = dealt.view;
  const { id: player } = await signIn();
  // Seats that were out of the game had no cards, and are left out of the new table.
  const dealtTo = seats.filter(({ card_count: count }) => count);
  const place = dealtTo.findIndex(({ seat }) => seat === shown);
  if (place < 0) throw new Error("That player was dealt no cards. Show another player's first.");
  const usual = seats.find(({ bot }) => bot)?.bot ?? "medium";
  /** @type {Api["GameRequest"]} */
  const asked = {
    ruleset,
    seats: dealtTo.length,
    options: { hands: 1 },
    players: [...Array(place).fill(null), player],
    bots: dealtTo.toSpliced(place, 1).map(({ bot }) => bot ?? usual),
    practice: { from: { game: game.id, hand } },
  };
  /** @type {Api["View"]} */
  const { id } = await call(withQuery("/games", accessTo(game)), asked);
  const first = {
    game: id,
    points: dealtTo.map(({ seat }) => points[seat]),
    address: withQuery(`#/replay/${game.id}`, { hand, seat: shown, ...accessTo(game) }),
  };
  stored.set(ENTRY, [first, ...firstTimes()].slice(0, MOST_KEPT));
  await client.game(id).sit();
  location.hash = `#/game/${id}`;
}

/**
 * What the same cards scored the first time, or nothing if the game is no deal played again.
 * @type {(view: View, names: string[]) => Child}
 */
export function firstResult({ id, you }, names) {
  const first = firstTimes().find(({ game }) => game === id);
  if (!first || !you) return null;
  const others = first.points.map(
    (points, seat) =>
      seat !== you.seat && [", ", h("bdi", {}, names[seat]), `'s ${signed(points)}`],
  );
  return h(
    "p",
    { role: "note", "aria-label": "The first time" },
    `The first time, your cards scored ${signed(first.points[you.seat])}`,
    others,
    ". ",
    h("a", { class: "whole", href: first.address }, "See how it went"),
  );
}
