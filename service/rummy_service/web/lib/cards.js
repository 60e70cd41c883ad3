// Cards on the page, and in words.

import { h } from "./dom.js";

const RANKS = "A23456789TJQK";
const SUITS = { C: ["♣", "clubs"], D: ["♦", "diamonds"], H: ["♥", "hearts"], S: ["♠", "spades"] };
const NAMES = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
const CARD = /\b([A2-9TJQK][CDHS]|JK)\b/;

export const PACK = [..."CDHS"].flatMap((suit) => [...RANKS].map((rank) => rank + suit));

export function cardName(card) {
  return card === "JK" ? "joker" : `${NAMES[card[0]] ?? card[0]} of ${SUITS[card[1]][1]}`;
}

// U+FE0E keeps phones from drawing a suit as an emoji.
const marks = (card) => (card === "JK" ? ["JK", "★"] : [card[0].replace("T", "10"), `${SUITS[card[1]][0]}\uFE0E`]);

export function cardFace(card, tag = "span", attributes = {}) {
  const [rank, suit] = marks(card);
  const own = tag === "button" ? { type: "button" } : { role: "img" };
  const isWild = card !== "JK" && [attributes.class].flat().includes("wild");
  return h(tag, { ...own, "aria-label": `${cardName(card)}${isWild ? ", wild" : ""}`, ...attributes, class: ["card", `suit-${card[1]}`, attributes.class] },
    h("span", { class: "corner" }, rank, h("br"), suit),
    h("span", { class: "pip" }, suit));
}

export const cardBack = () => h("span", { class: "card back" });

export const cardRow = (cards, { wilds = [] } = {}) => h("span", { class: "fan" }, cards.map((card) => cardFace(card, "span", { class: wilds.includes(card) && "wild" })));

// One of the server's sentences, with each `7H` shown as a card and each `Seat 2` by name.
export function prose(text, names = []) {
  return text.split(CARD).map((part, index) => {
    if (index % 2 === 0) return named(part, names);
    return h("span", { class: ["chip", `suit-${part[1]}`], role: "img", "aria-label": cardName(part) }, marks(part));
  });
}

export function spoken(text, names = []) {
  const parts = text.split(CARD).map((part, index) => (index % 2 ? cardName(part) : named(part, names).join("")));
  return parts.join("");
}

// Names go in last, so that a player called "7H" or "Seat 0" stays just that.
function named(text, names) {
  return text.split(/\b[Ss]eat (\d)\b(?: \(bot\))?/).map((part, index) => (index % 2 ? names[part] ?? `Seat ${part}` : part));
}

export function seatNames(seats) {
  return seats.map(({ seat, name, bot }) => name ?? `${bot ? "Bot" : "Player"} ${seat + 1}`);
}

export function sorted(cards, by) {
  const place = (card) => (card === "JK" ? 99 : PACK.indexOf(card));
  const rank = (card) => (card === "JK" ? 99 : RANKS.indexOf(card[0]));
  return [...cards].sort((a, b) => (by === "rank" && rank(a) - rank(b)) || place(a) - place(b));
}

// Removes one copy of each of `gone`. Null if one of them is not there.
export function without(cards, gone) {
  const rest = [...cards];
  for (const card of gone) {
    if (!rest.includes(card)) return null;
    rest.splice(rest.indexOf(card), 1);
  }
  return rest;
}
