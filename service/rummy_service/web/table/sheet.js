// A hand's score sheet, and what this browser found when it checked the hand.

import { call } from "../lib/api.js";
import { PACK, cardRow, prose } from "../lib/cards.js";
import { h } from "../lib/dom.js";
import { checkedHand } from "../proof/check.js";

const ENDINGS = {
  stock_empty: "The stock ran out.",
  turn_limit: "The hand reached its limit of turns.",
  resigned: "Everyone else resigned, so the hand scores nothing.",
};
const REASONS = { tabled: "Played", collected: "Collected", held: "Held", deadwood: "Deadwood", gin: "Gin bonus", undercut: "Undercut" };

export const signed = (points) => (points > 0 ? `+${points}` : String(points).replace("-", "−"));

export async function scoreSheet({ id, hand, seat, events, names }) {
  const ended = events.find(({ type, data }) => type === "hand_ended" && data.hand === hand).data;
  const record = await call(`/games/${id}/hands/${hand}`);
  const checks = await checkedHand(events, hand, seat);
  const last = record.moves.findLast((move) => move.seat !== null);
  const ending = ENDINGS[record.reason] ?? `Seat ${last.seat} ${record.reason === "knock" ? "knocked" : "went out"}.`;
  return [h("p", {}, prose(ending, names)), sheetTable(record, names, ended.showdown), verdict(checks)];
}

export function sheetTable(record, names, showdown) {
  const rows = names.map((name, seat) => {
    // Deadwood is counted once against each rival. The hands laid open say it more briefly.
    const lines = record.score_sheet.filter((line) => line.seat === seat && !(showdown && line.reason === "deadwood"));
    return h("tr", {},
      h("th", { scope: "row" }, h("bdi", {}, name), showdown && laidOpen(showdown[seat]), trace(lines)),
      h("td", {}, signed(record.points[seat])),
      h("td", { class: "total" }, String(record.scores[seat]).replace("-", "−")));
  });
  const head = ["Player", "Hand", "Total"].map((title) => h("th", { scope: "col" }, title));
  return h("table", { class: "sheet" }, h("thead", {}, h("tr", {}, head)), h("tbody", {}, rows));
}

function trace(lines) {
  const groups = Map.groupBy(lines, ({ reason, points }) => `${reason} ${points > 0}`);
  return [...groups.values()].map((group) =>
    h("span", { class: "trace" },
      `${REASONS[group[0].reason]} `,
      prose(group.map(({ card }) => card ?? "").join(" ")),
      ` ${signed(group.reduce((sum, { points }) => sum + points, 0))}`));
}

function laidOpen({ melds, laid_off: laidOff, deadwood }) {
  const count = deadwood.reduce((sum, card) => sum + Math.min(PACK.indexOf(card) % 13 + 1, 10), 0);
  return [
    h("span", { class: "laid-open" }, melds.map(cardRow)),
    laidOff.length > 0 && h("span", { class: "trace" }, "Laid off ", prose(laidOff.join(" "))),
    h("span", { class: "trace" }, `Deadwood ${count} `, prose(deadwood.join(" "))),
  ];
}

export function checkList(checks) {
  return h("ul", { class: "checks" }, checks.map(({ ok, text }) => {
    const [look, mark, name] = ok ? ["good", "✓", "Passed"] : ok === false ? ["bad", "✗", "Failed"] : ["", "•", "Note"];
    return h("li", { class: look }, h("span", { class: "mark", role: "img", "aria-label": name }, mark), h("div", {}, text));
  }));
}

function verdict(checks) {
  const isBad = checks.some(({ ok }) => ok === false);
  const isGood = !isBad && checks.some(({ ok }) => ok);
  const title = isBad ? "✗ This hand failed your browser's check" : isGood ? "✓ Your browser verified this deal" : "This hand was not checked";
  return h("details", { class: ["verdict", isBad && "bad", isGood && "good"], open: !isGood },
    h("summary", {}, title), checkList(checks));
}
