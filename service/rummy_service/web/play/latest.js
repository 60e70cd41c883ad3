// The line about what has just happened, where the last event's text would leave too much out.

/** @import { GameEvent, View } from "../types.js" */

import { buysLeft } from "../board/words.js";

/** @type {(event: GameEvent, seat: number | undefined) => boolean} */
const isMoveOf = ({ data }, seat) => "by" in data && "seat" in data && data.seat === seat;

/**
 * Says who won the latest buy, which two draws follow at once. That is told until the turn ends, or
 * to a player who asked for the card, until their own next move.
 * @type {(view: View, events: GameEvent[]) => string | null}
 */
export function purchase(view, events) {
  if (!view.commands.includes("buy")) return null;
  const shown = events.slice(0, view.seq);
  const bought = shown.findLast(
    (each) => each.type === "discard_taken" && each.data.seat !== each.data.next.turn,
  );
  if (bought?.type !== "discard_taken") return null;
  const [{ seat: buyer, cards }, own] = [bought.data, view.you?.seat];
  const offered = shown.findLastIndex(
    ({ type, seq }) => type === "discard_declined" && seq < bought.seq,
  );
  const hasAsked = shown
    .slice(offered, bought.seq)
    .some((each) => each.type === "buy_asked" && each.data.seat === own);
  // The next event is the buyer's extra card, which is part of the buy.
  const isOver = shown
    .slice(bought.seq + 1)
    .some(
      (each) =>
        each.type === "hand_ended" || (hasAsked ? isMoveOf(each, own) : each.type === "discarded"),
    );
  if (isOver) return null;
  if (hasAsked && buyer !== own)
    return `Seat ${buyer} bought ${cards[0]}, being ahead of you in turn.`;
  const left = buysLeft(view, buyer);
  const [who, has] = buyer === own ? ["You", "have"] : [`Seat ${buyer}`, "has"];
  return `${who} bought ${cards[0]}${left ? `, and ${has} ${left}` : ""}.`;
}

/**
 * A draw of two cards is two events, which are told as one move.
 * @type {(view: View, events: GameEvent[]) => string}
 */
export function latestMove({ seq }, events) {
  const [first, last] = [events[seq - 2], events[seq - 1]];
  const text = last?.text ?? "";
  if (first?.type !== "stock_drawn" || last?.type !== "stock_drawn") return text;
  if (first.data.seat !== last.data.seat) return text;
  const [one, other] = [first.private?.card, last.private?.card];
  return other ? text.replace(other, `${one} and ${other}`) : text.replace("a card", "two cards");
}
