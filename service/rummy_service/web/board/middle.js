// The middle of the table: the stock, the discard pile and the melds. `data-spot` marks what can be pressed.

/** @import { Child, View } from "../types.js" */

import { cardFace, cardName, cardRow } from "../lib/cards.js";
import { h } from "../lib/dom.js";
import { counted } from "../lib/time.js";

/** @param {View} view */
function cut({ cut: card, wilds }) {
  const wild = wilds.find((each) => each !== "JK");
  return card && h("figure", { class: "cut" }, cardFace(card, "span", { class: "wild" }), h("figcaption", {}, `${wild?.[0].replace("T", "10")} is wild`));
}

/** @type {(view: View, isLive: boolean) => Child} */
export function stock(view, isLive) {
  const own = isLive ? { type: "button", "data-spot": "stock", "data-key": "stock" } : { role: "img" };
  return [
    cut(view),
    h("figure", { class: "stock" },
      h(isLive ? "button" : "span", { class: ["card", view.stock_count ? "back" : "gap"], "aria-label": `Stock, ${counted(view.stock_count, "card")}`, ...own }),
      h("figcaption", { "aria-hidden": true }, `Stock ${view.stock_count}`)),
  ];
}

/**
 * All of it is spread where cards may be taken from deep in it. Elsewhere its top will do.
 * @type {(view: View, isLive: boolean) => Child}
 */
export function pile(view, isLive) {
  const cards = view.discard_pile.slice(view.pile_is_spread ? 0 : -1);
  const own = (/** @type {number} */ count) => isLive && { "data-spot": "pile", "data-count": count, "data-key": `pile-${count}` };
  const tag = isLive ? "button" : "span";
  const faces = cards.map((card, index) => {
    const wild = view.wilds.includes(card) && "wild";
    return cardFace(card, tag, { class: wild, "aria-label": `Discard pile: ${cardName(card)}${wild && card !== "JK" ? ", wild" : ""}`, ...own(cards.length - index) });
  });
  return h("span", { class: "fan" }, faces.length ? faces : h(tag, { class: "card gap", "aria-label": "Discard pile: empty", role: !isLive && "img", ...own(1) }));
}

/** @type {(view: View, names: string[], isLive: boolean) => Child} */
export function melds(view, names, isLive) {
  return view.melds.map(({ id, cards, owner }) => {
    const row = cardRow(cards, view);
    const own = { type: "button", "data-spot": "meld", "data-key": `meld-${id}`, "aria-label": `Lay off on ${cards.map(cardName).join(", ")}` };
    return h("li", { class: "meld", "data-meld": id, title: names[owner] }, isLive ? h("button", own, row) : row);
  });
}
