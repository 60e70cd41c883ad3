// Draws score sheets. Their lines and words are the rules' own, so nothing here knows a ruleset.

/** @import { Api, Child } from "../types.js" */
/**
 * @typedef {{ points: number[], scores: number[], rejoined?: number[], sides?: number[][],
 *   sheet?: Api["ScoreSheet"] }} Scored A hand of a replay, of a dispute or of the table.
 * @typedef {{ names: string[], wilds?: string[], rejoined?: number[], heads: string[] }} Layout
 */

import { minus } from "../board/words.js";
import { cardRow, prose } from "../lib/cards.js";
import { h } from "../lib/dom.js";
import { listed } from "../lib/rulings.js";

/** More cards than this are counted by their values, and not shown one by one. */
const MOST_SHOWN = 26;

/** @param {number} points */
export const signed = (points) => (points > 0 ? `+${points}` : minus(points));

/**
 * How a hand ended, and each side's lines. With no `sheet` it has only the points and the totals.
 * @type {(hand: Scored, names: string[]) => Child}
 */
export function scoreSheet({ sheet, points, scores, rejoined, sides }, names) {
  const rows =
    sheet?.rows ??
    (sides?.length ? sides : points.map((_, seat) => [seat])).map((seats) => ({
      seats,
      before: 0,
      lines: [],
      notes: [],
      melds: [],
      unscored: [],
      points: points[seats[0]],
      score: scores[seats[0]],
    }));
  const heads = ["Before", "Hand", "Total"].slice(rows.some(({ before }) => before) ? 0 : 1);
  const table = sheetTable(rows, { names, wilds: sheet?.wilds, rejoined, heads });
  return [
    sheet && h("p", { class: "ending" }, prose(sheet.ending, names)),
    table.querySelector(".wild") && h("p", { class: "aside" }, "★ marks a wild card."),
    table,
  ];
}

/**
 * Who won the game and why, and the final totals with any bonuses. It is nothing unless the hand
 * was the game's last.
 * @type {(hand: Pick<Scored, "sheet"> | undefined, names: string[]) => Child}
 */
export function finalSheet(hand, names) {
  const final = hand?.sheet?.final;
  return final && [h("p", {}, prose(final.ending, names)), finalTotals(final, names)];
}

/** @type {(final: Api["FinalSheet"], names: string[]) => HTMLElement} */
export function finalTotals({ rows }, names) {
  if (rows.some(({ lines }) => lines.length))
    return sheetTable(rows, { names, heads: ["Hands", "Bonuses", "Final"] });
  return h(
    "ul",
    { class: "final-totals", "aria-label": "Final totals" },
    rows.map(({ seats, score }) =>
      h("li", {}, listed(seats, names), " ", h("strong", {}, minus(score))),
    ),
  );
}

/** @type {(rows: Api["SheetRow"][], layout: Layout) => HTMLElement} */
function sheetTable(rows, layout) {
  const who = rows.some(({ seats }) => seats.length > 1) ? "Side" : "Player";
  const heads = [who, ...layout.heads].map((title) => h("th", { scope: "col" }, title));
  return h(
    "table",
    { class: "sheet" },
    h("thead", {}, h("tr", {}, heads)),
    rows.map((row) => side(row, layout)),
  );
}

/** @type {(row: Api["SheetRow"], layout: Layout) => HTMLElement} */
function side(row, { names, wilds = [], rejoined = [], heads }) {
  const { seats, notes, melds, unscored, lines } = row;
  const players = seats.map((seat, place) => [
    place > 0 && " and ",
    h("bdi", {}, names[seat]),
    notes[place] && h("span", { class: "aside" }, ` (${notes[place]})`),
  ]);
  const shown = [
    melds.length > 0 && laidOpen(melds, wilds),
    ...unscored.map((each) => [each.label, " ", valued(each, wilds)]),
  ];
  return h(
    "tbody",
    {},
    h(
      "tr",
      { class: "side-score" },
      h("th", { scope: "rowgroup" }, players),
      heads.length > 2 && h("td", { class: "before" }, minus(row.before)),
      h("td", { class: "points" }, signed(row.points)),
      h(
        "td",
        { class: "total" },
        minus(row.score),
        rejoined.includes(seats[0]) && h("span", { class: "trace" }, "rejoined"),
      ),
    ),
    shown.map((each) => each && h("tr", {}, h("td", { colspan: heads.length + 1 }, each))),
    lines.map((line) =>
      h(
        "tr",
        { class: "score-line" },
        h(
          "th",
          { scope: "row", colspan: heads.length - 1 },
          `${line.label} `,
          line.working ? h("span", { class: "working" }, `${line.working} `) : valued(line, wilds),
        ),
        h("td", { class: "points" }, signed(line.points)),
        h("td"),
      ),
    ),
  );
}

/** @type {(melds: Api["SheetCards"][], wilds: string[]) => HTMLElement} */
const laidOpen = (melds, wilds) =>
  h(
    "span",
    { class: "laid-open" },
    melds.map(({ label, cards }) => h("span", {}, cardRow(cards, { wilds }), label)),
  );

/**
 * Cards, each with what it is worth.
 * @type {(held: Api["SheetCards"], wilds: string[]) => Child}
 */
function valued({ cards, values }, wilds) {
  if (values.length > MOST_SHOWN) {
    const terms = [...new Set(values)]
      .sort((a, b) => b - a)
      .map((value) => `${values.filter((each) => each === value).length} × ${value}`);
    return h("span", { class: "working" }, `${terms.join(" + ")} `);
  }
  const shown = cards.map((card, place) => [
    h(
      "span",
      { class: ["valued", card !== "JK" && wilds.includes(card) && "wild"] },
      prose(card),
      values.length > 0 && h("small", {}, values[place]),
    ),
    " ",
  ]);
  return shown.length > 0 && h("span", { class: "valued-cards" }, shown);
}
