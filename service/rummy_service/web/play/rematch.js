// Asking for a rematch, and the final sheet's offer of one.

/** @import { Child, Game, View } from "../types.js" */
/** @typedef {{ game: Game, view: View, signal: AbortSignal }} Setting */

import { call, client, me, stored } from "../lib/api.js";
import { seatNames } from "../lib/cards.js";
import { attempt, button, h, redraw } from "../lib/dom.js";
import { needsRedraw } from "../lib/drawn.js";
import { watchNotes } from "../lib/notes.js";
import { hasCode } from "../lib/plain.js";
import { poll } from "../lib/poll.js";
import { listed } from "../lib/rulings.js";

const REFRESH_MS = 2000;

/**
 * A table does not say whose rematch it is, so the browser remembers that of the latest.
 * @type {(id: string, of: string) => void}
 */
const remember = (id, of) => void stored.set("rematch", { id, of });

/**
 * The game before a rematch, with its players' names, which a reserved seat does not give.
 * @type {(id: string) => Promise<{ game: Game, names: string[] } | null>}
 */
export async function gameBefore(id) {
  const latest = stored.get("rematch");
  if (latest?.id !== id) return null;
  const view = await call(`/games/${latest.of}`).catch(() => null);
  return view && { game: client.game(latest.of), names: seatNames(view.seats) };
}

/**
 * Sits down at a game's rematch and opens it. One that has fallen through is replaced first.
 * @param {Game} game
 */
export async function openRematch(game) {
  if ((await game.look()).rematch)
    await call(`/games/${game.id}/rematch?renew=true`, undefined, { method: "POST" });
  const { id } = await game.rematch();
  remember(id, game.id);
  location.hash = `#/game/${id}`;
}

/**
 * Gives up the player's place at a table. Leaving a reserved seat keeps the reservation, for which
 * the others would wait, so that is declined too.
 * @param {Game} game
 */
export async function withdraw(game) {
  const { status, seats } = /** @type {View} */ (await game.leave());
  if (status === "waiting" && seats.some((seat) => seat.reserved_for === me()?.id))
    await game.leave();
}

/**
 * Like `withdraw`, except that a host takes the table away with them.
 * @type {(game: Game, view: View) => Promise<unknown>}
 */
export const callOff = (game, { host }) => (host === me()?.id ? game.cancel() : withdraw(game));

/**
 * @typedef {{ label: string, news?: Child, mayDecline?: boolean }} Offer
 * @type {(old: View, next: View | null) => Offer} `next` is null if it is hidden from the player.
 */
function offerOf(old, next) {
  const hasLostSomebody = old.seats.some(
    ({ player }) =>
      player && !next?.seats.some((seat) => [seat.player, seat.reserved_for].includes(player)),
  );
  if (!next || next.status === "cancelled" || hasLostSomebody)
    return { label: "Rematch", news: "The rematch is off. You can ask for another." };
  if (next.you) return { label: "Open the rematch" };
  const asking = next.seats.flatMap(({ seat, player }) => (player ? seat : []));
  if (!asking.length) return { label: "Rematch" };
  const verb = asking.length > 1 ? "ask" : "asks";
  return {
    label: "Accept the rematch",
    news: [listed(asking, seatNames(next.seats)), ` ${verb} for a rematch.`],
    mayDecline: true,
  };
}

/** @type {(setting: Setting, alert: HTMLElement) => Child} */
export function rematchButton({ game, view, signal }, alert) {
  const news = h("p", { class: "rematch-news", role: "status" });
  const buttons = h("span", { class: "rematch" });
  const accept = attempt(alert, () => openRematch(game));
  const decline = attempt(alert, async () => {
    const table = client.game(next?.id ?? "");
    await callOff(table, await table.look());
    await follow();
  });
  /** @type {View | null | undefined} */
  let next;
  let [reads, isSettled] = [0, !view.rematch];

  /** @param {Offer} offer */
  function draw({ label, news: text, mayDecline }) {
    const line = h("span", {}, text);
    if (!needsRedraw(news, [label, line.textContent])) return;
    redraw(news, text && line);
    redraw(
      buttons,
      button(label, accept, { class: "primary", "data-key": "rematch", "data-home": true }),
      mayDecline && button("Decline", decline),
    );
  }

  /** @type {(id: string) => Promise<View | null>} */
  const read = (id) =>
    call(`/games/${id}`, undefined, { signal }).catch((error) => {
      if (hasCode(error, "not_found")) return null;
      throw error;
    });

  async function follow() {
    const turn = ++reads;
    const id = (await read(game.id))?.rematch;
    const found = id ? await read(id) : undefined;
    if (turn !== reads) return;
    [next, isSettled] = [found, found?.status !== "waiting"];
    if (id && !isSettled) remember(id, game.id);
    if (found !== undefined) draw(offerOf(view, found));
  }

  const refresh = () => follow().catch(() => {});
  const known = new Set();
  draw({ label: "Rematch" });
  // No event of this game tells of a rematch, but an invitation to it comes by the feed.
  watchNotes((notes) => {
    const fresh = notes.filter(({ type, game: id }) => type === "invited" && !known.has(id));
    for (const note of fresh) known.add(note.game);
    if (!fresh.length) return;
    isSettled = false;
    refresh();
  }, signal);
  if (view.rematch) refresh();
  poll(() => isSettled || refresh(), REFRESH_MS, signal);
  return [news, buttons];
}
