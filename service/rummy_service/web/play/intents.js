// Works out which move a player means, from what they touched and the cards that they selected. It
// knows no rules: the legal moves come from the server.

/** @import { Command, Press, Target, View } from "../types.js" */
/**
 * `ways` are legal moves, and one of them is sent. The player is asked first if there are several,
 * or if `isGuess` is set. `literal` is not known to be legal, and is sent so that the server can
 * explain the refusal. A `remark` goes with the question.
 * @typedef {{ ways: Command[], isGuess?: boolean, remark?: string | null } | { literal: Command }
 *   | { why: string }} Intent
 */
/**
 * @typedef {{ view: View, cards: string[], known: Command[], reason?: string | null }} Position
 *   `known` holds the view's `legal` moves, plus those that the server found for `cards`.
 */

import { ownCount } from "../board/count.js";
import { hasOffers } from "../board/offer.js";
import { without } from "../lib/cards.js";
import { ownCards } from "./commands.js";
import { FIRST_TURN, dropWarning, isFirstTurn } from "./prompts.js";

/** @type {Record<string, string>} */
const DUE = {
  draw: "Draw a card first.",
  play: "You have drawn already. End your turn with a discard.",
  offer: "Take the upcard, or pass.",
  buy: "Buy the top discard, or pass.",
  ask: "Your partner is waiting for your Yes or No.",
};

/** @param {View} view */
function due(view) {
  const { phase, on_offer: card } = view;
  if (!hasOffers(view)) return DUE[phase ?? "draw"];
  if (phase === "play") return "You have used the card on offer. Now discard.";
  if (phase === "forced") return `${card} is forced on you, so you must meld it.`;
  if (phase === "turned") return `You turned up ${card}. Meld it, or pass it.`;
  if (!view.stock_count) return `The stock is empty. Meld ${card}, or pass to end the hand.`;
  return card ? `Meld ${card}, or turn up the next card.` : "Turn up a card first.";
}

/** @type {(position: Position, ...types: string[]) => Command[]} */
const ofType = ({ known }, ...types) => known.filter(({ type }) => types.includes(type));

/** @type {(commands: Command[], position: Position) => Command[]} */
const usingJust = (commands, { view, cards }) =>
  commands.filter((each) => without(ownCards(each, view), cards)?.length === 0);

/**
 * Returns the commands that use all the selected cards, longest first.
 * @type {(commands: Command[], position: Position) => Command[]}
 */
const usingAll = (commands, { view, cards }) =>
  commands
    .filter((each) => without(ownCards(each, view), cards))
    .sort((a, b) => ownCards(b, view).length - ownCards(a, view).length);

/** @param {Position} position */
const notNow = ({ view }) => ({ why: due(view) });

/** @type {(target: Target, position: Position) => Intent} */
export function intent(target, position) {
  switch (target.on) {
    case "stock":
      return drawing(position);
    case "pile":
      return position.view.phase === "play"
        ? throwing("discard", position)
        : taking(target, position);
    case "felt":
      return melding(position);
    case "meld":
      return layingOff(target.meld, position);
    case "draft":
      return { literal: { type: "arrange", melds: target.melds } };
    case "theirs":
      return forcing(position);
    case "button":
      return pressing(target.type, position);
  }
}

/** @type {(position: Position) => Intent} */
function drawing(position) {
  const ways = ofType(position, "draw_stock");
  if (ways.length) return { ways };
  if (position.view.phase !== "draw" || hasOffers(position.view)) return notNow(position);
  const orPass = ofType(position, "pass").length ? ", or pass to end the hand" : "";
  return {
    why: `The stock is empty. Take from the pile${orPass}.`,
  };
}

/** @type {(target: { count: number, onto?: number | "felt" }, position: Position) => Intent} */
function taking({ count, onto }, position) {
  const { view, cards, reason } = position;
  if (view.phase === "ask" || hasOffers(view)) return notNow(position);
  const toHand = { why: "To take that card, drag it to your hand." };
  if (view.phase === "buy") return onto ? toHand : { ways: ofType(position, "buy") };
  const takes = position.known.flatMap((each) =>
    each.type === "take_discard" && (each.count ?? 1) === count ? each : [],
  );
  const [free, played] = [takes.filter(({ play }) => !play), takes.filter(({ play }) => play)];
  if (free.length && !onto) return { ways: free };
  if (free.length && !played.length) return toHand;
  const aimed = played.filter(({ play }) =>
    play?.type === "lay_off" ? play.meld === onto : onto === "felt",
  );
  if (typeof onto === "number" && played.length && !aimed.length)
    return { why: "That card does not go on that meld." };
  const among = typeof onto === "number" ? aimed : played;
  const [ways, exact] = [usingAll(among, position), usingJust(among, position)];
  const isAstray = Boolean(onto) && !exact.every((way) => aimed.some((each) => each === way));
  if (exact.length && (cards.length || typeof onto === "number" || ways.length === 1))
    return { ways: exact, isGuess: count > 1 || isAstray };
  // The server's reason is about the top card with those selected, and two make it a whole meld.
  const remark = count === 1 && cards.length > 1 ? reason : null;
  if (ways.length) return { ways, isGuess: true, remark };
  if (among.length) return reason ? { why: reason } : { ways: among, isGuess: true };
  return remark ? { why: remark } : { literal: { type: "take_discard", count } };
}

/** @type {(position: Position) => Intent} */
function melding(position) {
  const { view, cards, reason } = position;
  if (hasOffers(view)) return notNow(position);
  if (!view.commands.includes("meld") && !view.commands.includes("go_down"))
    return { why: `Melds stay in your hand in this game. ${view.goal}` };
  if (view.phase !== "play") return notNow(position);
  const melds = ofType(position, "meld", "go_down");
  const [exact, wider, layOffs] = [
    usingJust(melds, position),
    usingAll(melds, position),
    usingJust(ofType(position, "lay_off"), position),
  ];
  if (exact.length) return { ways: exact };
  // Where melds belong to sides, a side has one open meld of each rank. So a natural card can only
  // be meant for that meld.
  if (layOffs.length)
    return {
      ways: [...layOffs, ...wider],
      isGuess: !view.melds_belong_to_sides || cards.every((card) => view.wilds.includes(card)),
    };
  if (wider.length) return { ways: wider, isGuess: true, remark: reason };
  if (cards.length) return reason ? { why: reason } : { literal: { type: "meld", cards } };
  const isDue = view.commands.includes("go_down") && !view.seats[view.you?.seat ?? 0].down;
  const needed = view.first_meld
    ? `That takes melds worth ${view.first_meld}. Select yours, and press again for their worth.`
    : view.goal;
  return {
    why: isDue ? `You cannot go down yet. ${needed}` : "You have no new meld that you may lay.",
  };
}

/** @type {(meld: number, position: Position) => Intent} */
function layingOff(meld, position) {
  const { view, cards } = position;
  if (view.phase !== "play") return notNow(position);
  const there = position.known.filter(
    (each) => (each.type === "lay_off" || each.type === "swap_joker") && each.meld === meld,
  );
  const [exact, wider] = [usingJust(there, position), usingAll(there, position)];
  // Where a freed joker must be played at once, the player has yet to say where.
  const freeing = wider.filter((each) => each.type === "swap_joker" && each.play);
  if (freeing.length) {
    const melds = freeing.filter((each) => "play" in each && each.play?.type === "meld");
    const ways = [...new Set([...exact, ...melds, ...freeing])];
    return { ways, isGuess: true, remark: "A freed joker must be played at once." };
  }
  if (exact.length) return { ways: exact };
  if (wider.length) return { ways: wider, isGuess: true };
  return cards.length
    ? { literal: { type: "lay_off", meld, cards } }
    : {
        why:
          "You have nothing that you may lay off on " +
          `${view.melds[meld - 1].cards.join(" ")} now.`,
      };
}

/** @type {(type: "discard" | "knock" | "declare", position: Position) => Intent} */
function throwing(type, position) {
  const { view, cards } = position;
  if (view.phase !== "play") return notNow(position);
  if (type === "knock" && isFirstTurn(view)) return { why: FIRST_TURN };
  if (cards.length > 1)
    return { why: `Select just one card to ${type === "discard" ? type : "throw"}.` };
  const ways = usingAll(ofType(position, type), position);
  if (cards.length) return ways.length ? { ways } : { literal: { type, card: cards[0] } };
  if (type === "discard") return { why: "Select a card to discard, or drag it to the pile." };
  return ways.length
    ? { ways, isGuess: true }
    : { why: `You cannot ${type} yet. ${ownCount(view)}${view.goal}` };
}

/** @type {(position: Position) => Intent} */
function forcing(position) {
  const { view, cards } = position;
  const [ways, isFromHand] = [ofType(position, "force"), view.phase === "play"];
  if (view.phase === "forced" || !(isFromHand || view.on_offer)) return notNow(position);
  if (!isFromHand && cards.length)
    return { why: "A card from your hand can be forced only in place of a discard." };
  if (cards.length > 1) return { why: "Select just one card to force." };
  const meant = usingAll(ways, position);
  if (meant.length) return { ways: meant, isGuess: isFromHand && !cards.length };
  const card = view.on_offer ?? cards[0];
  const fault = card ? `${card} does not extend` : "You hold no card that extends";
  return { why: `${fault} one of their melds.` };
}

/** @type {(position: Position) => Intent} */
function bigGin(position) {
  if (position.view.phase !== "play") return notNow(position);
  const ways = position.known.filter((each) => each.type === "knock" && !each.card);
  return ways.length ? { ways } : { why: "Big Gin needs all eleven of your cards in melds." };
}

/** @type {(type: Press, position: Position) => Intent} */
function pressing(type, position) {
  if (type === "draw_stock") return drawing(position);
  if (type === "force") return forcing(position);
  if (type === "big_gin") return bigGin(position);
  if (type === "yes" || type === "no") return { ways: [{ type: "answer", allow: type === "yes" }] };
  if (type === "ask")
    return ofType(position, type).length
      ? { ways: [{ type }] }
      : { why: "You may ask only once in a turn." };
  // A draft is made on the table, and is sent as a target of its own.
  if (type === "arrange") return notNow(position);
  if (type === "meld" || type === "go_down") return melding(position);
  if (type === "discard" || type === "knock" || type === "declare") return throwing(type, position);
  const [ways, { phase }] = [ofType(position, type), position.view];
  // Before the draw, a pass ends the hand and a drop leaves it, so ask first.
  const remark = type === "drop" ? dropWarning(position.view) : null;
  if (ways.length) return { ways, isGuess: phase === "draw", remark };
  if (type === "pass" && phase === "draw" && !position.view.stock_count)
    return { literal: { type } };
  if (hasOffers(position.view)) return notNow(position);
  if (type === "drop") return { why: "You may drop only in place of your draw." };
  return {
    why: `There is nothing to ${type === "buy" ? type : "pass on"} now. ${DUE[phase ?? "draw"]}`,
  };
}
