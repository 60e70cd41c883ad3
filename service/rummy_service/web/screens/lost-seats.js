// Telling a player that a seat at which they waited has gone, or that another player has.

/** @import { Child, Game, View } from "../types.js" */

import { call, client, me, stored } from "../lib/api.js";
import { button, h, redraw } from "../lib/dom.js";
import { needsRedraw } from "../lib/drawn.js";
import { rulesetName } from "../lib/games.js";
import { hasCode } from "../lib/plain.js";
import { poll } from "../lib/poll.js";

const REFRESH_MS = 5000;
const MOST_KEPT = 8;

/**
 * The tables at which this browser waits, until they start or the player is told why not.
 * @returns {{ id: string, ruleset: string }[]}
 */
const waitedAt = () => stored.get("waiting") ?? [];

/** @param {View} view */
export function rememberSeat({ id, ruleset }) {
  if (!waitedAt().some((each) => each.id === id))
    stored.set("waiting", [{ id, ruleset }, ...waitedAt()].slice(0, MOST_KEPT));
}

/** @param {string} id */
export function forgetSeat(id) {
  const others = waitedAt().filter((each) => each.id !== id);
  if (others.length < waitedAt().length) stored.set("waiting", others);
}

/** Whether the player sat down from this browser, and did not leave from it. @param {Game} game */
export function hadSeat({ saved }) {
  const { sittings, hasLeft } = saved.read();
  return sittings.length > 0 && !hasLeft;
}

/**
 * Says who took the player's seat from them, if anybody did.
 * @type {(game: Game, view: View) => string | false}
 */
export function removal({ events }, { you }) {
  const sat = events.findLast(
    (each) => each.type === "seat_taken" && each.data.player && each.data.player === me()?.id,
  );
  if (you || sat?.type !== "seat_taken") return false;
  const end = events
    .slice(sat.seq)
    .find(
      (each) =>
        (each.type === "seat_freed" || each.type === "seat_left") &&
        each.data.seat === sat.data.seat,
    );
  if (end?.type !== "seat_freed") return false;
  return end.data.by === "host"
    ? "The host has removed you from this table."
    : "Your seat was freed while you were away.";
}

/**
 * The seats that are free because the people for whom they were reserved gave them up.
 * @type {(game: Game, view: View) => { seat: number, hadSat: boolean }[]}
 */
export function declinedSeats({ events }, { seats }) {
  const invited = events[0]?.type === "game_created" ? events[0].data.players : [];
  return events.flatMap((event) => {
    if (event.type !== "seat_freed" || event.data.by !== "player") return [];
    const { seat, player, bot } = seats[event.data.seat];
    if (player || bot || invited?.[seat] === me()?.id) return [];
    const hadSat = events.some((each) => each.type === "seat_left" && each.data.seat === seat);
    return { seat, hadSat };
  });
}

/**
 * Whether the host sat down and has since got up. The table stays open, and is still theirs.
 * @type {(game: Game, view: View) => boolean}
 */
export const hasHostLeft = ({ events }, { host, seats }) =>
  events.some((each) => each.type === "seat_taken" && each.data.player === host) &&
  !seats.some(({ player }) => player === host);

/** @type {(table: { id: string, ruleset: string }) => Promise<string | null>} */
async function lossAt({ id, ruleset }) {
  /** @type {View | null} */
  const view = await call(`/games/${id}`).catch((error) => {
    if (hasCode(error, "not_found")) return null;
    throw error;
  });
  if (view?.you && view.status === "waiting") return null;
  const [game, name] = [client.game(id), await rulesetName(ruleset)];
  await game.load();
  if (hadSeat(game) && !view?.you) return `You no longer have your seat at a table of ${name}.`;
  if (hadSeat(game) && view?.status === "cancelled") return `Your table of ${name} was cancelled.`;
  forgetSeat(id);
  return null;
}

/**
 * The seats that the player lost while they were not in the waiting room.
 * @param {AbortSignal} signal
 */
export function lostSeats(signal) {
  const list = h("div", { class: "stack", role: "status" });

  /** @type {(id: string, text: string) => Child} */
  const row = (id, text) =>
    h(
      "div",
      { class: "panel offer lost-seat" },
      h("p", {}, text),
      h("a", { class: "button small", href: `#/game/${id}` }, "See why"),
      button("Dismiss", () => (forgetSeat(id), refresh()), { class: "small" }),
    );

  async function refresh() {
    const tables = me() ? waitedAt() : [];
    const losses = await Promise.all(tables.map((table) => lossAt(table).catch(() => null)));
    const lost = tables.flatMap(({ id }, index) => (losses[index] ? [[id, losses[index]]] : []));
    if (!needsRedraw(list, lost)) return;
    redraw(
      list,
      lost.map(([id, text]) => row(id, text)),
    );
  }

  refresh();
  poll(refresh, REFRESH_MS, signal);
  return list;
}
