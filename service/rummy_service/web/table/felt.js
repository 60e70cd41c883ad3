// Drawing a view: the other seats, the stock and pile, and the melds. It judges no move.

import { cardBack, cardFace, cardName, cardRow } from "../lib/cards.js";
import { h } from "../lib/dom.js";

// `touch` makes parts pressable: {stock(), pile(count), meld(id), lit: {stock, pile, melds}, depth}.
export function felt(view, { names, from, touch, event }) {
  const { length } = view.seats;
  const others = view.seats.map((_, step) => view.seats[((from ?? -1) + 1 + step) % length]);
  return [
    h("ul", { class: "rivals", "aria-label": "Players" },
      others.filter(({ seat }) => seat !== from).map((seat) => rival(view, seat, names))),
    h("div", { class: "middle" },
      h("div", { class: "piles" }, cut(view), stock(view, touch), pile(view, touch, event)),
      h("ul", { class: "melds", "aria-label": "Melds on the table" },
        view.melds.map((each) => meld(each, touch, event, view.wilds)))),
  ];
}

export function plate(view, seat, names) {
  const isToAct = view.to_act.includes(seat.seat);
  const tags = [seat.eliminated && "out", seat.dropped && "dropped", seat.resigned && "resigned", seat.away && "away", seat.down && "down", view.dealer === seat.seat && "dealer"].filter(Boolean);
  return h("div", { class: ["plate", isToAct && "to-act"] },
    h("bdi", { class: "name" }, names[seat.seat]),
    h("span", { class: "score" },
      h("span", { class: "unseen" }, "score "), seat.score,
      seat.hand_points !== 0 && h("span", { class: "earned" }, ` +${seat.hand_points}`)),
    h("span", { class: "tags" },
      tags.join(" · ") || seat.bot),
    isToAct && h("span", { class: "unseen" }, " to play"));
}

function rival(view, seat, names) {
  const backs = Array.from({ length: Math.min(seat.card_count, 10) }, cardBack);
  return h("li", { class: ["rival", seat.cards && "open"] },
    plate(view, seat, names),
    seat.cards
      ? cardRow(seat.cards, view)
      : h("span", { class: "held", role: "img", "aria-label": `${seat.card_count} cards` },
          h("span", { class: "fan" }, backs), h("span", { class: "count" }, seat.card_count)));
}

function cut({ cut: card, wilds }) {
  const wild = wilds.find((each) => each !== "JK");
  return card && h("figure", { class: "cut" },
    cardFace(card, "span", { class: "wild" }), h("figcaption", {}, `Cut · ${wild[0].replace("T", "10")} is wild`));
}

function stock({ stock_count: count }, touch) {
  const look = ["card", count ? "back" : "gap", touch?.lit.stock && "lit"];
  const own = touch ? { type: "button", onclick: touch.stock, "data-key": "stock" } : { role: "img" };
  return h("figure", { class: "stock" },
    h(touch ? "button" : "span", { class: look, "aria-label": `Stock, ${count} cards`, ...own }),
    h("figcaption", { "aria-hidden": true }, `Stock · ${count}`));
}

// The whole pile is spread where cards may be taken from deep in it. Elsewhere its top will do.
function pile(view, touch, event) {
  const isSpread = view.pile_is_spread;
  const cards = view.discard_pile.slice(isSpread ? 0 : -3);
  const faces = cards.map((card, index) => {
    const count = cards.length - index;
    const look = [count === 1 && event?.type === "discarded" && "fresh", touch?.lit.pile.has(count) && "lit", view.wilds.includes(card) && "wild"];
    if (!touch || (count > 1 && !isSpread)) return cardFace(card, "span", { class: look });
    return cardFace(card, "button", {
      class: [...look, count <= touch.depth && "raised"],
      "aria-label": `Discard pile: ${cardName(card)}`,
      "data-key": `pile-${count}`,
      onclick: () => touch.pile(count),
    });
  });
  return h("figure", { class: "pile" },
    h("span", { class: "fan" }, faces.length ? faces : h("span", { class: "card gap" })),
    h("figcaption", {}, "Discards"));
}

function meld({ id, cards }, touch, event, wilds) {
  const look = ["meld", event?.meld === id && "fresh"];
  if (!touch) return h("li", { class: look }, cardRow(cards, { wilds }));
  return h("li", { class: look },
    h("button", {
      type: "button",
      class: touch.lit.melds.has(id) && "lit",
      "aria-label": `Lay off on ${cards.map(cardName).join(", ")}`,
      "data-key": `meld-${id}`,
      onclick: () => touch.meld(id),
    }, cardRow(cards, { wilds })));
}

export function heading(view, title) {
  const { contract } = view;
  const count = (number, noun) => number && `${number} ${noun}${number > 1 ? "s" : ""}`;
  const goal = contract
    ? [count(contract.sets, "set"), count(contract.runs, "run")].filter(Boolean).join(" and ") +
      (contract.uses_every_card ? ", using every card" : "")
    : view.options.target && !view.practice && `${view.lowest_wins ? "limit" : "to"} ${view.options.target}`;
  const minimum = view.first_meld && `go down with ${view.first_meld}`;
  const hand = `hand ${view.hand}${view.options.hands ? ` of ${view.options.hands}` : ""}`;
  return h("h1", { class: "game-title" }, title,
    h("small", {}, [hand, goal, minimum, view.lowest_wins && "lowest score wins", view.practice && "practice deck"].filter(Boolean).join(" · ")));
}
