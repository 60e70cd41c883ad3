// The players at the table.

/** @import { Child, Seat, View } from "../types.js" */

import { cardName, cardRow, sorted } from "../lib/cards.js";
import { h } from "../lib/dom.js";
import { counted } from "../lib/time.js";
import { signed } from "../table/sheet.js";
import { buysLeft, minus } from "./words.js";

/**
 * Returns only the seat's most important status, because there is little room.
 * @type {(view: View, seat: Seat) => Child}
 */
function standing(
  { sides, you, melds_belong_to_sides: isBySide },
  { seat, resigned, eliminated, away, dropped, hand_points: earned, down, bot },
) {
  const absence =
    (resigned && "resigned") || (eliminated && "out") || (away && "away") || (dropped && "dropped");
  const isPartner =
    you &&
    you.seat !== seat &&
    sides.some((side) => side.includes(seat) && side.includes(you.seat));
  if (absence || isBySide)
    return absence || (isPartner && h("span", { class: "earned" }, "partner")) || bot;
  return (
    (earned !== 0 &&
      h("span", { class: "earned", title: "Earned in this hand" }, signed(earned))) ||
    (down && "down") ||
    bot
  );
}

/** @type {(view: View, seat: number) => Child} */
export function buysChip(view, seat) {
  const left = buysLeft(view, seat);
  return left && h("span", { class: "count buys" }, left);
}

/** @type {(view: View, seat: Seat, names: string[], more?: Child) => HTMLElement} */
export function plate(view, seat, names, more) {
  const isToAct = view.to_act.includes(seat.seat);
  const rejoins = `${counted(seat.rejoins_left, "rejoin")} left`;
  const foot = `a foot of ${seat.foot?.map(cardName).join(", ") ?? seat.foot_count}`;
  return h(
    "div",
    {
      class: [
        "plate",
        isToAct && "to-act",
        (seat.away || seat.resigned || seat.eliminated || seat.dropped) && "absent",
      ],
      "data-seat": seat.seat,
    },
    h(
      "div",
      {},
      h("bdi", { class: "name", title: names[seat.seat] }, names[seat.seat]),
      view.dealer === seat.seat &&
        h("span", { class: "dealer", role: "img", "aria-label": "dealer", title: "Dealer" }, "D"),
    ),
    h(
      "div",
      {},
      h("span", { class: "score" }, h("span", { class: "unseen" }, "score "), minus(seat.score)),
      h(
        "span",
        { class: "count", role: "img", "aria-label": counted(seat.card_count, "card") },
        seat.card_count,
      ),
    ),
    h(
      "div",
      { class: "tags" },
      h("span", { class: "clipped" }, standing(view, seat)),
      isToAct && h("span", { class: "unseen" }, " to play"),
      Boolean(view.options.rejoins) &&
        !seat.eliminated &&
        !seat.resigned &&
        h(
          "span",
          { class: "count rejoins", role: "img", "aria-label": rejoins, title: rejoins },
          `↻${seat.rejoins_left}`,
        ),
      seat.foot_count > 0 &&
        h(
          "span",
          { class: "count foot", role: "img", "aria-label": foot, title: foot },
          `+${seat.foot_count}`,
        ),
      more,
    ),
  );
}

/**
 * Draws the other players, clockwise from the seat whose cards are in front.
 * @type {(view: View, from: number | undefined, names: string[]) => HTMLElement[]}
 */
export function rivals(view, from, names) {
  const [after, before] = [view.seats.slice((from ?? -1) + 1), view.seats.slice(0, from ?? 0)];
  return [...after, ...before].map((seat) =>
    h(
      "li",
      { class: ["rival", seat.cards && "open"] },
      plate(view, seat, names),
      seat.cards && cardRow(sorted(seat.cards, view.melds_belong_to_sides ? "rank" : "suit"), view),
    ),
  );
}
