// Actions on a replayed game: saving its files, and playing one of its deals again.

/** @import { Api, Game } from "../types.js" */

import { call, client, signIn } from "../lib/api.js";
import { button } from "../lib/dom.js";
import { download } from "../lib/download.js";
import { accessTo, withQuery } from "../lib/tournaments.js";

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

/**
 * Starts one practice hand against bots, with the cards that a seat was dealt.
 * @type {(game: Game, dealt: Api["Frame"], own: number) => Promise<void>}
 */
export async function playAgain(game, { view: { ruleset, hand, seats } }, own) {
  const { id: player } = await signIn();
  // Seats that were out of the game had no cards, and are left out of the new table.
  const dealtTo = seats.filter(({ card_count: count }) => count).map(({ seat }) => seat);
  const place = Math.max(0, dealtTo.indexOf(own));
  /** @type {Api["GameRequest"]} */
  const asked = {
    ruleset,
    seats: dealtTo.length,
    options: { hands: 1 },
    players: [...Array(place).fill(null), player],
    bots: Array(dealtTo.length - 1).fill("medium"),
    practice: { from: { game: game.id, hand } },
  };
  /** @type {Api["View"]} */
  const view = await call(withQuery("/games", accessTo(game)), asked);
  await client.game(view.id).sit();
  location.hash = `#/game/${view.id}`;
}
