// What each command holds, and how a player would say it.

/** @import { Command, ForEach, Play, Press, View } from "../types.js" */

import { hasOffers } from "../board/offer.js";
import { without } from "../lib/cards.js";

const none = () => [];
/** @param {{ card?: string }} command */
const one = ({ card }) => (card ? [card] : []);

/** @type {ForEach<Command, View, string[]>} */
const OWN_CARDS = {
  take_discard: ({ count = 1, play }, view) =>
    play
      ? (without(ownCards(play, view), view.discard_pile.slice(-count, 1 - count || undefined)) ??
        [])
      : [],
  meld: ({ cards }) => cards,
  lay_off: ({ cards }) => cards,
  go_down: ({ melds }) => melds.flat(),
  swap_joker: ({ card, cards = [], play }) => [
    ...(card ? [card] : cards),
    ...(without(play?.cards ?? [], ["JK"]) ?? []),
  ],
  arrange: ({ melds }, { you }) => melds.flat().filter((card) => you?.cards.includes(card)),
  force: ({ card }, view) => (card === view.on_offer ? [] : [card]),
  discard: one,
  knock: one,
  declare: one,
  draw_stock: none,
  drop: none,
  pass: none,
  buy: none,
  ask: none,
  answer: none,
  resign: none,
  return: none,
  reveal: none,
};

/**
 * Returns the cards from the player's hand that a command uses.
 * @type {(command: Command | Play, view: View) => string[]}
 */
export const ownCards = (command, view) =>
  OWN_CARDS[command.type]?.(/** @type {never} */ (command), view) ?? [];

/** @param {string[]} cards */
const list = (cards) => cards.join(" ");

/** @type {(play: Play | undefined, view: View) => string} */
const andThen = (play, view) =>
  play ? ` and ${label(play, view).replace(/^./, (first) => first.toLowerCase())}` : "";

/** @type {(id: number, view: View) => string} */
function meldName(id, { melds }) {
  const { cards, kind } = melds[id - 1];
  if (cards.length <= 4) return list(cards);
  return kind === "run" ? `${cards[0]} to ${cards.at(-1)}` : `the set of ${cards[0]}`;
}

/** @type {ForEach<Command, View, string>} */
const LABELS = {
  draw_stock: (_, view) => (hasOffers(view) ? "Turn up a card" : "Draw from the stock"),
  take_discard: ({ count = 1, play }, view) => {
    const taken = view.pile_take_count ?? count;
    return `Take ${taken > 1 ? `${taken} cards` : view.discard_pile.at(-1)}${andThen(play, view)}`;
  },
  meld: ({ cards }) => `Meld ${list(cards)}`,
  lay_off: ({ cards, meld, end }, view) =>
    `Lay off ${list(cards)} ${end ? { low: "below", high: "above" }[end] : "on"} ` +
    meldName(meld, view),
  go_down: ({ melds }) => `Go down with ${melds.map(list).join(" + ")}`,
  swap_joker: (swap, view) =>
    `Swap ${swap.card ?? list(swap.cards ?? [])} for a joker${andThen(swap.play, view)}`,
  discard: ({ card }) => `Discard ${card}`,
  arrange(command, view) {
    const own = ownCards(command, view);
    return `Meld ${view.on_offer}${own.length ? ` with ${list(own)}` : ""}`;
  },
  force: ({ card }) => `Force ${card}`,
  ask: () => "Ask your partner",
  answer: ({ allow }) => (allow ? "Say yes" : "Say no"),
  knock: ({ card }) => (card ? `Knock with ${card}` : "Big Gin"),
  declare: ({ card }) => `Declare with ${card}`,
  drop: (_, { you }) => `Drop for ${you?.drop_points}`,
  pass: (_, { phase }) => (phase === "draw" ? "Pass, and end the hand" : "Pass"),
  buy: (_, view) => `Buy ${view.discard_pile.at(-1)}`,
  resign: () => "Resign",
  return: () => "I'm back",
  reveal: () => "Add to the shuffle",
};

/** @type {(command: Command | Play, view: View) => string} */
export const label = (command, view) =>
  LABELS[command.type]?.(/** @type {never} */ (command), view) ?? command.type.replaceAll("_", " ");

/**
 * Returns a string that is equal for two spellings of one move. Order matters only within a new
 * run, where it places the wild cards.
 * @type {(command: Command, view: View) => string}
 */
export function gist(command, { wilds }) {
  const spelt = (/** @type {string[]} */ cards) => {
    const ranks = new Set(cards.flatMap((card) => (wilds.includes(card) ? [] : card[0])));
    return list(ranks.size > 1 ? cards : cards.toSorted());
  };
  return JSON.stringify(command, function (name, part) {
    if (name === "melds" && part) return part.map(spelt).sort();
    if (name === "cards" && part) return this.type === "meld" ? spelt(part) : part.toSorted();
    return part;
  });
}

/**
 * The moves that have a button, from left to right. The others are made on the stock, the pile, a
 * meld or in the menu.
 * @type {Record<Press, string | null>}
 */
const BUTTONS = {
  draw_stock: "Turn up",
  drop: "Drop",
  pass: "Pass",
  buy: "Buy",
  ask: "Ask",
  yes: "Yes",
  no: "No",
  force: "Force",
  arrange: "Meld",
  go_down: "Go down",
  meld: "Meld",
  big_gin: "Big Gin",
  knock: "Knock",
  declare: "Declare",
  discard: "Discard",
  answer: null,
  take_discard: null,
  lay_off: null,
  swap_joker: null,
  resign: null,
  return: null,
  reveal: null,
};

/**
 * Whether a button is one that is allowed on almost every turn and seldom wise, so that lighting it
 * would mislead.
 * @type {(type: Press, view: View, selected: string[]) => boolean}
 */
export const isAside = (type, view, selected) =>
  type === "drop" ||
  type === "ask" ||
  (type === "knock" && view.knock_limit === null && !selected.length);

/**
 * Returns the type and name of each button. They keep their places for the whole game, except while
 * a partner waits for an answer.
 * @param {View} view
 */
export function buttonsFor(view) {
  const { commands, seats, you, options } = view;
  const isAsked = view.phase === "ask" && view.to_act.includes(you?.seat ?? -1);
  const shown = new Set(isAsked ? ["yes", "no"] : commands);
  if (shown.has("go_down") && shown.has("meld"))
    shown.delete(seats[you?.seat ?? 0].down ? "go_down" : "meld");
  if (!hasOffers(view)) shown.delete("draw_stock");
  if (typeof options.big_gin_bonus === "number") shown.add("big_gin");
  return Object.entries(BUTTONS).filter(([type, name]) => name && shown.has(type));
}
