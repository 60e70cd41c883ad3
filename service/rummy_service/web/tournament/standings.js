// A tournament's standings or, before it starts, its entries.

/** @import { Api, Child, Tournament } from "../types.js" */
/** @import { TournamentPage } from "./page.js" */

import { minus } from "../board/words.js";
import { alertLine, h } from "../lib/dom.js";
import { removeButton } from "./directing.js";
import { Portions } from "./portions.js";
import { WITHDRAWN_BY, entriesCounted, entryLabel, figure, hasEnded } from "./words.js";

const ROWS = 20;

/** @param {Tournament} view */
function tieBreaks({ format, game }) {
  const points =
    game.sides.length > 2
      ? "First at a table gets 1 and last gets 0. The others get the share of the table that " +
        "they beat, and bots do not count. A forfeit gets 0."
      : "A win or a bye gets 1, a tie a half, and a loss or a forfeit 0.";
  /** @type {([string, string] | false)[]} */
  const steps = [
    format === "knockout" && ["Round reached", "Whoever got further is ahead."],
    ["Points", points],
    [
      "Opponents (Opp.)",
      "How well those whom you met have done: their points added up, taking the average at a " +
        "larger table. A bye, or a win without play, adds your own points.",
    ],
    [
      "Forfeits (Forf.)",
      "Fewer is better. You forfeit by not sitting down, by leaving or resigning, or by letting " +
        "the clock play most of your turns.",
    ],
    ["Margin", "How far your scores were ahead of your best opponent's, over all your games."],
  ];
  return h(
    "details",
    {},
    h("summary", {}, "How places are decided"),
    h("p", { class: "aside" }, "Each counts only between entries that are level in those above."),
    h(
      "ol",
      { class: "tie-breaks" },
      steps.map((step) => step && h("li", {}, h("strong", {}, `${step[0]}. `), step[1])),
    ),
    h("p", { class: "aside" }, "Entries that are level in everything share a place."),
  );
}

/** @type {(view: Tournament, line: Api["TournamentStanding"]) => string} */
function remark({ entries, champion, round }, { entry, reached }) {
  const { withdrawn } = entries[entry];
  const stage = reached !== null && entry !== champion && `Reached round ${reached}`;
  return [entry === champion && "Champion", round && stage, withdrawn && WITHDRAWN_BY[withdrawn]]
    .filter(Boolean)
    .join(" · ");
}

/** @param {TournamentPage} page */
export function standingsPanel(page) {
  const [body, alert, help] = [h("div", { class: "stack" }), alertLine(), tieBreaks(page.view)];
  const portions = new Portions(page, ROWS);
  const mayRemove = () => page.view.you.may_rule && !hasEnded(page.view);
  /** @param {number} entry */
  const remove = (entry) =>
    mayRemove() && !page.view.entries[entry].withdrawn && removeButton(page, alert, entry);

  /** @type {(lines: Api["TournamentStanding"][]) => Child} */
  const entries = (lines) =>
    h(
      "ul",
      { class: "seats entries" },
      lines.map(({ entry }) =>
        h("li", {}, h("span", { class: "clipped" }, entryLabel(page.view, entry)), remove(entry)),
      ),
    );

  /** @param {Api["TournamentStanding"]} line */
  function row(line) {
    const { view } = page;
    const { entry, rank, points, opponents, forfeits, margin } = line;
    return h(
      "tr",
      { class: entry === view.you.entry && "yours" },
      h("td", {}, rank),
      h(
        "th",
        { scope: "row" },
        entryLabel(view, entry),
        h("span", { class: "trace" }, remark(view, line)),
      ),
      h("td", { class: "total" }, figure(points)),
      [figure(opponents), forfeits, minus(margin)].map((cell) => h("td", {}, cell)),
      mayRemove() && h("td", {}, remove(entry)),
    );
  }

  /** @type {(lines: Api["TournamentStanding"][]) => Child} */
  function table(lines) {
    const heads = [
      h("abbr", { title: "Place" }, "#"),
      "Entry",
      h("abbr", { title: "Points" }, "Pts"),
      h("abbr", { title: "Opponents" }, "Opp."),
      h("abbr", { title: "Forfeits" }, "Forf."),
      "Margin",
      ...(mayRemove() ? [h("span", { class: "unseen" }, "Remove")] : []),
    ];
    return h(
      "table",
      { class: "figures standings" },
      h(
        "thead",
        {},
        h(
          "tr",
          {},
          heads.map((head) => h("th", { scope: "col" }, head)),
        ),
      ),
      h("tbody", {}, lines.map(row)),
    );
  }

  page.onChange(() => {
    const { standings, round, you } = page.view;
    const found = standings.filter(({ entry }) => page.isSought(entry));
    const { shown, more } = portions.of("standings", found);
    const own = found.slice(shown.length).filter(({ entry }) => entry === you.entry);
    help.hidden = !round;
    page.put(
      body,
      h("h2", {}, round ? "Standings" : entriesCounted(standings.length)),
      found.length
        ? (round ? table : entries)([...shown, ...own])
        : h("p", { class: "aside" }, standings.length ? "No name fits." : "Nobody has entered."),
      more,
    );
  });
  return h("section", { class: "panel", "aria-label": "Standings" }, body, alert, help);
}
