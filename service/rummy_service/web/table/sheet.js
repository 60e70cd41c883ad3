// A hand's score sheet, and what this browser found when it checked the hand.

import { client } from "../lib/api.js";
import { PACK, cardRow, prose } from "../lib/cards.js";
import { button, h } from "../lib/dom.js";
import { counted } from "../lib/time.js";

const ENDINGS = {
  stock_empty: "The stock ran out.",
  turn_limit: "The hand reached its limit of turns.",
  dropped: "All but one player dropped.",
  stopped: "The game was stopped, so the hand scores nothing.",
};
const REASONS = { tabled: "Played", collected: "Collected", held: "Held", deadwood: "Deadwood", gin: "Gin bonus", big_gin: "Big Gin", carried: "Carried from drawn hands", undercut: "Undercut", ending: "At the end",
  difference: "Difference in counts", bonus: "Bonus", penalty: "Penalty",
  clean: "Clean", dirty: "Dirty", red_three: "Red three", went_out: "Going out", concealed: "Concealed",
  rummy: "Doubled, all in one turn", spade: "Doubled by the spade", dropped: "Dropped", most: "Over the maximum", not_drawn: "Halved, with no turn yet", least: "Up to the minimum" };

const BIG_GIN_CARDS = 11;

export const signed = (points) => (points > 0 ? `+${points}` : String(points).replace("-", "−"));

// Every figure here comes from the events that were checked.
export function scoreSheet({ report, hand, names, resigned, book, options, byOffer }) {
  const { sheet, ...found } = report.hands[hand - 1];
  if (!sheet || found.verdict === "failed") return verdict(found, report, names);
  const { reason, lastMover, tabled, points, showdown, cardsLeft, dropped, eliminated, rejoined = [] } = sheet;
  const isBigGin = reason === "knock" && showdown[lastMover].melds.flat().length === BIG_GIN_CARDS;
  const isWonByOffer = byOffer && reason === "went_out";
  const rest = points.map((total, seat) => tabled.reduce((left, each) => left - (each.seat === seat ? each.points : 0), total));
  const lines = [
    ...tabled.map(({ cards, ...line }) => ({ ...line, reason: "tabled", card: cards.join(" ") })),
    ...rest.flatMap((left, seat) => (left && left !== points[seat] ? [{ seat, reason: "ending", points: left }] : [])),
    ...(reason === "knock" ? knockLines(showdown, points, isBigGin && options.big_gin_bonus) : []),
    ...(isWonByOffer ? [{ reason: "went_out", points: 1 }, { reason: "carried", points: points[lastMover] - 1 }].filter((line) => line.points).map((line) => ({ ...line, seat: lastMover })) : []),
    ...dropped.map((seat) => ({ seat, reason: "dropped", points: points[seat] })),
  ];
  const ending = reason === "resigned" ? `${resigned.map((seat) => `Seat ${seat}`).join(" and ")} resigned, so the hand scores nothing.` : ENDINGS[reason] ?? `Seat ${lastMover} ${{ went_out: byOffer ? "melded eleven cards" : "went out", knock: isBigGin ? "had Big Gin" : showdown?.[lastMover]?.deadwood.length ? "knocked" : "went gin", declared: "declared" }[reason] ?? "went out"}.`;
  const out = eliminated.map((seat) => ` Seat ${seat} is out of the game.`).join("");
  const back = rejoined.map((seat) => {
    const reached = (report.hands[hand - 2]?.sheet?.scores[seat] ?? 0) + points[seat];
    const left = options.rejoins - report.hands.slice(0, hand).filter((each) => each.sheet?.rejoined?.includes(seat)).length;
    return ` Seat ${seat} reached ${reached} and rejoins at ${sheet.scores[seat]}, with ${left ? counted(left, "rejoin") : "no rejoins"} left.`;
  }).join("");
  const drawn = byOffer && reason === "stock_empty" ? " The hand is drawn, and its point goes to the next one that is won." : "";
  const table = sheet.sides.length || sheet.bonuses.length ? sidesTable(sheet, names, resigned, book) : sheetTable({ ...sheet, score_sheet: lines }, names, showdown, cardsLeft, resigned);
  return [h("p", {}, prose(ending + drawn + out + back, names)), table, verdict(found, report, names)];
}

const faceValue = (cards) => cards.reduce((sum, card) => sum + Math.min(PACK.indexOf(card) % 13 + 1, 10), 0);

// Whatever the counts do not explain is a bonus, or the price of one.
function knockLines(showdown, points, bigGinBonus) {
  const counts = showdown.map(({ deadwood }) => faceValue(deadwood));
  const winner = points.indexOf(Math.max(...points));
  return points.flatMap((total, seat) => {
    const difference = seat === winner ? counts.reduce((sum, count) => sum + count - counts[winner], 0) : counts[winner] - counts[seat];
    const bigGin = (seat === winner && bigGinBonus) || 0;
    const lines = [{ seat, reason: "difference", points: difference }, { seat, reason: "big_gin", points: bigGin }, { seat, reason: total > difference ? "bonus" : "penalty", points: total - difference - bigGin }];
    return total ? lines.filter((line) => line.points) : [];
  });
}

export function finalScores({ seats }, sheet, names) {
  const hasBonus = sheet && seats.some(({ seat, score }) => score !== sheet.scores[seat]);
  return hasBonus && h("p", {}, prose(`With the bonuses: ${seats.map(({ seat, score }) => `Seat ${seat} ${score}`).join(", ")}.`, names));
}

export function sheetTable(record, names, showdown, cardsLeft, resigned = []) {
  const rows = names.map((name, seat) => {
    const lines = record.score_sheet.filter((line) => line.seat === seat);
    const left = !showdown && cardsLeft?.[seat].length > 0 && h("span", { class: "trace" }, "Left with ", prose(cardsLeft[seat].join(" ")));
    return h("tr", {},
      h("th", { scope: "row" }, h("bdi", {}, name), resigned.includes(seat) && h("span", { class: "aside" }, " resigned"), showdown && laidOpen(showdown[seat]), left, trace(lines)),
      h("td", {}, signed(record.points[seat])),
      h("td", { class: "total" }, String(record.scores[seat]).replace("-", "−"), record.rejoined?.includes(seat) && h("span", { class: "trace" }, "rejoined")));
  });
  const head = ["Player", "Hand", "Total"].map((title) => h("th", { scope: "col" }, title));
  return h("table", { class: "sheet" }, h("thead", {}, h("tr", {}, head)), h("tbody", {}, rows));
}

function sidesTable({ sides, tabled, bonuses, cardsLeft, feetLeft, points, scores, reason }, names, resigned, book) {
  const isScored = reason !== "resigned" && reason !== "stopped";
  const rows = (sides.length ? sides : names.map((_, seat) => [seat])).map((side) => {
    const own = (lines) => lines.filter(({ seat }) => side.includes(seat));
    const sum = (lines) => lines.reduce((total, each) => total + each.points, 0);
    const line = (title, total, ...more) => isScored && total !== 0 && h("span", { class: "trace" }, title, more, ` ${signed(total)}`);
    const held = side.map((seat) => [...cardsLeft[seat], ...(feetLeft[seat] ?? [])].join(" ")).filter(Boolean);
    return h("tr", {},
      h("th", { scope: "row" },
        side.map((seat, place) => [place > 0 && " and ", h("bdi", {}, names[seat]), resigned.includes(seat) && h("span", { class: "aside" }, " (resigned)")]),
        line("Cards melded", sum(own(tabled))),
        [...Map.groupBy(own(bonuses), (each) => each.reason)].map(([why, alike]) => line(`${REASONS[why] ?? "Bonus"}${why === "clean" || why === "dirty" ? ` ${book}` : ""}${alike.length > 1 ? ` ×${alike.length}` : ""}`, sum(alike))),
        line("Left with ", points[side[0]] - sum(own(tabled)) - sum(own(bonuses)), prose(held.join(" and ")))),
      h("td", {}, signed(points[side[0]])),
      h("td", { class: "total" }, String(scores[side[0]]).replace("-", "−")));
  });
  return h("table", { class: "sheet" }, h("thead", {}, h("tr", {}, [rows.length < names.length ? "Side" : "Player", "Hand", "Total"].map((title) => h("th", { scope: "col" }, title)))), h("tbody", {}, rows));
}

function trace(lines) {
  const groups = Map.groupBy(lines, ({ reason, points }) => `${reason} ${points > 0}`);
  return [...groups.values()].map((group) =>
    h("span", { class: "trace" },
      `${REASONS[group[0].reason]} `,
      prose(group.map(({ card }) => card ?? "").join(" ")),
      ` ${signed(group.reduce((sum, { points }) => sum + points, 0))}`));
}

function laidOpen({ melds, laid_off: laidOff, deadwood, count: stated }) {
  if (!melds.length && stated === 0) return null;
  const count = stated ?? faceValue(deadwood);
  return [
    h("span", { class: "laid-open" }, melds.map((meld) => cardRow(meld))),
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

const TITLES = {
  proved: "✓ Your browser verified this deal",
  unproved: "Nothing was found wrong, but this hand is not proved",
  unchecked: "This hand was not checked",
  failed: "✗ This game failed your browser's check",
};

function verdict({ verdict: found, caveat, checks }, { findings, unexpectedKeys }, names) {
  const told = { failed: findings.map(({ text }) => ({ ok: false, text })), unchecked: checks.slice(0, 1) }[found] ?? checks;
  const trust = async () => {
    await client.trustKeys();
    location.reload();
  };
  return h("details", { class: ["verdict", found === "failed" && "bad", found === "proved" && "good"], open: found !== "proved" },
    h("summary", {}, TITLES[found], found === "proved" && h("span", { class: "aside" }, `. ${caveat}`)),
    checkList(told.map(({ ok, text }) => ({ ok, text: prose(text, names) }))),
    found === "unproved" && unexpectedKeys.length > 0 && [
      h("p", {}, "No key that this browser trusts has vouched for the server's new one. The old key may have been lost or stolen, or this may be another server. Trust the new key only if the operator has told you of the change."),
      button("Trust the new key", trust, { class: "small" }),
    ]);
}
