// A tournament's tables: one round at a time or, for a knockout, every round side by side.

/** @import { Api, Child } from "../types.js" */
/** @import { TournamentPage } from "./page.js" */

import { field, h, select } from "../lib/dom.js";
import { Portions } from "./portions.js";
import { tableCard } from "./table-card.js";
import { entryLabel } from "./words.js";

const TABLES = 12;

/** @param {Api["TournamentRound"] | undefined} round */
const isFinal = (round) => round?.tables.length === 1 && !round.byes.length;

/**
 * A round's tables and byes that fit the search, with the viewer's own first.
 * @type {(page: TournamentPage, portions: Portions, round: number) => Child}
 */
function cardsOf(page, portions, round) {
  const { view } = page;
  const { tables, byes } = view.rounds[round - 1];
  /** @type {<Item>(items: Item[], entriesOf: (item: Item) => number[]) => Item[]} */
  const sought = (items, entriesOf) => {
    const isOwn = (/** @type {(typeof items)[0]} */ item) =>
      Number(entriesOf(item).includes(view.you.entry ?? -1));
    return items
      .filter((item) => entriesOf(item).some((entry) => page.isSought(entry)))
      .sort((one, other) => isOwn(other) - isOwn(one));
  };
  const playing = portions.of(
    `tables ${round}`,
    sought([...tables.keys()], (number) => tables[number].entries),
  );
  const resting = portions.of(
    `byes ${round}`,
    sought(byes, (entry) => [entry]),
  );
  return [
    playing.shown.map((number) => tableCard(page, tables[number], `Table ${number + 1}`)),
    playing.more,
    resting.shown.length > 0 &&
      h(
        "div",
        { class: "pairing byes", role: "group", "aria-label": "Byes" },
        h("p", { class: "aside" }, byes.length > 1 ? "Byes, which count as wins" : "A bye"),
        h(
          "ul",
          { class: "opposed" },
          resting.shown.map((entry) =>
            h("li", {}, h("span", { class: "clipped" }, entryLabel(view, entry))),
          ),
        ),
        resting.more,
      ),
    !playing.shown.length && !resting.shown.length && h("p", { class: "aside" }, "No name fits."),
  ];
}

/**
 * Each round is seeded afresh, so no lines join the columns.
 * @type {(page: TournamentPage, portions: Portions) => Child}
 */
function bracket(page, portions) {
  const columns = h("div", {
    class: "bracket scrolls",
    tabindex: 0,
    role: "group",
    "aria-label": "Bracket",
  });
  let latest = 0;
  page.onChange(() => {
    const { round, rounds, status } = page.view;
    const count = status === "playing" && !isFinal(rounds[round - 1]) ? round + 1 : round;
    while (columns.childElementCount > count) columns.lastChild?.remove();
    while (columns.childElementCount < count)
      columns.append(h("section", { "aria-label": `Round ${columns.childElementCount + 1}` }));
    const sections = [...columns.querySelectorAll("section")];
    for (const [index, section] of sections.entries()) {
      page.put(
        section,
        h("h3", {}, isFinal(rounds[index]) ? "Final" : `Round ${index + 1}`),
        index < round
          ? cardsOf(page, portions, index + 1)
          : h("p", { class: "pairing byes aside" }, `Paired after round ${index}`),
      );
    }
    if (latest === round) return;
    latest = round;
    // At the first drawing the columns are not yet on the page, and have no width.
    setTimeout(() => columns.scrollTo({ left: sections[round - 1].offsetLeft }));
  });
  return [
    h("h2", {}, "Bracket"),
    h("p", { class: "aside" }, "Each round is paired afresh, keeping the best seeds apart."),
    columns,
  ];
}

/**
 * It follows the latest round, until the viewer chooses an earlier one.
 * @type {(page: TournamentPage, portions: Portions) => Child}
 */
function oneRound(page, portions) {
  const cards = h("div", { class: "pairings" });
  const choice = select([], undefined, { onchange: () => page.draw() });
  page.onChange(() => {
    const isAtLatest = choice.selectedIndex === choice.length - 1;
    while (choice.length < page.view.round) choice.add(new Option(`Round ${choice.length + 1}`));
    if (isAtLatest) choice.selectedIndex = choice.length - 1;
    page.put(cards, choice.length > 0 && cardsOf(page, portions, choice.selectedIndex + 1));
  });
  return [h("h2", {}, "Tables"), h("div", { class: "pairings" }, field("Show", choice)), cards];
}

/** @param {TournamentPage} page */
export function roundsPanel(page) {
  const draw = page.view.format === "knockout" ? bracket : oneRound;
  const panel = h(
    "section",
    { class: "panel", "aria-label": "Tables" },
    draw(page, new Portions(page, TABLES)),
  );
  page.onChange(() => (panel.hidden = !page.view.round));
  return panel;
}
