// The middle of the table: the stock and the melds. `data-spot` marks what can be pressed.

/** @import { Child, View } from "../types.js" */

import { cardFace, cardName, cardRow } from "../lib/cards.js";
import { h } from "../lib/dom.js";
import { counted } from "../lib/time.js";

/** @param {View} view */
function cut({ cut: card, wilds }) {
  const wild = wilds.find((each) => each !== "JK");
  return (
    card &&
    h(
      "figure",
      { class: "cut" },
      cardFace(card, "span", { class: "wild" }),
      h("figcaption", {}, `${wild?.[0].replace("T", "10")} is wild`),
    )
  );
}

/** @type {(view: View, isLive: boolean) => Child} */
export function stock(view, isLive) {
  const own = isLive
    ? { type: "button", "data-spot": "stock", "data-key": "stock" }
    : { role: "img" };
  return [
    cut(view),
    h(
      "figure",
      { class: "stock" },
      h(isLive ? "button" : "span", {
        class: ["card", view.stock_count ? "back" : "gap"],
        "aria-label": `Stock, ${counted(view.stock_count, "card")}`,
        ...own,
      }),
      h("figcaption", { "aria-hidden": true }, `Stock ${view.stock_count}`),
    ),
  ];
}

/** @type {(view: View, names: string[], isLive: boolean) => Child} */
export function melds(view, names, isLive) {
  return view.melds.map(({ id, cards, owner }) => {
    const row = cardRow(cards, view);
    const own = {
      type: "button",
      "data-spot": "meld",
      "data-key": `meld-${id}`,
      "aria-label": `Lay off on ${cards.map(cardName).join(", ")}`,
    };
    return h(
      "li",
      { class: "meld", "data-meld": id, title: names[owner] },
      isLive ? h("button", own, row) : row,
    );
  });
}

/** @type {(view: View, seat: number) => Child} */
function sideNeeds({ seats }, seat) {
  const { first_meld: least, hand_points: points } = seats[seat];
  return least === null ? `melded ${points}` : [`needs ${least}`, h("span", {}, " to go down")];
}

const PERMISSIONS = { asked: "Go out?", given: "Go out? Yes", refused: "Go out? No" };

/** @type {(view: View, side: number[]) => Child} */
const partnersAnswer = ({ permission, turn }, side) =>
  permission &&
  permission !== "not_asked" &&
  side.includes(turn ?? -1) &&
  h("b", { class: ["permission", permission] }, PERMISSIONS[permission]);

/**
 * Draws a meld as a single card with a count.
 * @type {(meld: View["melds"][number], view: View, isOurs: boolean) => HTMLElement}
 */
function stack({ id, cards, book }, { wilds }, isOurs) {
  const wild = cards.filter((card) => wilds.includes(card)).length;
  const rank = cardName(cards[0]).split(" ")[0];
  const name =
    `${counted(cards.length, "card")} of rank ${rank}` +
    (wild ? `, ${wild} wild` : "") +
    (book ? `, complete and ${book}` : "");
  const own = isOurs
    ? {
        type: "button",
        "data-spot": "meld",
        "data-key": `meld-${id}`,
        "aria-label": `Lay off on ${name}`,
      }
    : { role: "img", "aria-label": name };
  return h(
    "li",
    { class: "meld", "data-meld": id },
    h(
      isOurs ? "button" : "span",
      { class: ["stack-of", book], title: name, ...own },
      h("b", {}, cards[0][0].replace("T", "10")),
      h("span", {}, `×${cards.length}`),
      h("i", {}, "★".repeat(wild)),
    ),
  );
}

/**
 * Draws each side's melds, with the player's own side nearest to their hand.
 * @type {(view: View, names: string[], from: number | undefined, isLive: boolean) => Child}
 */
export function sides(view, names, from, isLive) {
  return view.sides
    .toSorted((a, b) => Number(a.includes(from ?? 0)) - Number(b.includes(from ?? 0)))
    .map((side) => {
      const [isOurs, threes] = [
        isLive && side.includes(from ?? -1),
        side.flatMap((seat) => view.seats[seat].red_threes),
      ];
      const others =
        isLive && view.sides.length === 2 ? "Theirs" : side.map((x) => names[x]).join(" and ");
      const title = !isOurs ? others : side.length > 1 ? "Ours" : "Yours";
      const own = view.melds.filter(({ owner }) => side.includes(owner));
      return h(
        "li",
        { class: ["side-melds", !isOurs && "others"], "aria-label": title },
        h(
          "p",
          {},
          h("bdi", { class: "clipped" }, title),
          h("span", { class: "needs" }, sideNeeds(view, side[0])),
          threes.length > 0 &&
            h(
              "span",
              {
                class: "chip suit-H",
                role: "img",
                "aria-label": counted(threes.length, "red three"),
              },
              `3♥\uFE0E ×${threes.length}`,
            ),
          partnersAnswer(view, side),
        ),
        h(
          "ul",
          {},
          own
            .toSorted((a, b) => Number(!a.book) - Number(!b.book))
            .map((meld) => stack(meld, view, isOurs)),
        ),
      );
    });
}
