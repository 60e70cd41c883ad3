// A tournament's disputes, its rulings and its files.

/** @import { Api, Child } from "../types.js" */
/** @import { TournamentPage } from "./page.js" */

import { everyPage, fetchFile, me } from "../lib/api.js";
import { alertLine, attempt, button, h } from "../lib/dom.js";
import { download } from "../lib/download.js";
import { forgetNotes } from "../lib/notes.js";
import { watchResults } from "../lib/rulings.js";
import { dated } from "../lib/time.js";
import { disputeRow } from "../screens/disputes.js";
import { effectWords, gameIn, gameLabel } from "./games.js";
import { Portions } from "./portions.js";
import { showRulingForm } from "./ruling.js";

const ROWS = 8;

/**
 * A panel for a list that the view does not hold. It is hidden while the list is empty.
 * @template Item
 * @param {TournamentPage} page
 * @param {{ title: string, read: () => Promise<Item[]>, row: (item: Item) => Child }} list
 */
function listPanel(page, { title, read, row }) {
  const panel = h("section", { class: "panel", "aria-label": title });
  const portions = new Portions(page, ROWS);
  /** @type {Item[]} */
  let items = [];
  let reads = 0;
  page.onChange(() => {
    const { shown, more } = portions.of(title, items);
    panel.hidden = !items.length;
    page.put(panel, h("h2", {}, title), h("ul", { class: "games" }, shown.map(row)), more);
  });
  async function reread() {
    const turn = ++reads;
    // What is on show stays, and the next read tries again.
    const found = await read().catch(() => items);
    if (turn === reads) items = found;
    page.draw();
  }
  watchResults({ signal: page.signal }, reread);
  return { panel, reread };
}

/** @param {TournamentPage} page */
function disputesPanel(page) {
  const { token, signal } = page;
  async function read() {
    const { you, round } = page.view;
    if (!round || !(token || me()) || (!you.directs && you.entry === null)) return [];
    /** @type {Api["Dispute"][]} */
    const all = await everyPage(page.path("/disputes"), { token, signal });
    const ruled = new Set(all.flatMap(({ id, rulings }) => (rulings.length ? id : [])));
    forgetNotes(({ type, dispute }) => type === "dispute_opened" && ruled.has(dispute ?? ""));
    return all.sort((one, other) => Number(ruled.has(one.id)) - Number(ruled.has(other.id)));
  }
  /** @param {Api["Dispute"]} dispute */
  function row(dispute) {
    const { id, game, claim, rulings } = dispute;
    const found = gameIn(page.view, game);
    const item = disputeRow(dispute, found && gameLabel(page.view, found));
    const rule = () => showRulingForm(page, game, { id, claim, onRuled: reread });
    if (page.view.you.may_rule && (token || rulings.every(({ by }) => by !== "operator")))
      item.append(button(rulings.length ? "Rule again" : "Rule", rule, { class: "small" }));
    return item;
  }
  const { panel, reread } = listPanel(page, { title: "Disputes", read, row });
  reread();
  return panel;
}

/** @param {TournamentPage} page */
function rulingsPanel(page) {
  const { token, signal } = page;
  const ruledGames = () =>
    page.view.rounds
      .flatMap(({ tables }) => tables.flatMap(({ games }) => games))
      .flatMap(({ id, ruled, ruled_by: by }) => (ruled ? [[id, ruled, by]] : []));
  /** @returns {Promise<Api["TournamentRuling"][]>} */
  const read = async () =>
    ruledGames().length
      ? (await everyPage(page.path("/rulings"), { token, signal })).reverse()
      : [];
  /** @param {Api["TournamentRuling"]} ruling */
  function row({ at, game, by, effect, note }) {
    const found = gameIn(page.view, game);
    return (
      found &&
      h(
        "li",
        {},
        h(
          "div",
          {},
          h("p", { class: "aside" }, gameLabel(page.view, found), ` · ${dated(at)}`),
          h(
            "p",
            { class: "ruled ruling" },
            h("strong", {}, `The ${by}'s ruling: `),
            effectWords(page.view, found.game, effect),
            note && [" ", h("q", {}, h("bdi", {}, note))],
          ),
        ),
      )
    );
  }
  const { panel, reread } = listPanel(page, { title: "Rulings", read, row });
  let known = "[]";
  page.onChange(() => known !== (known = JSON.stringify(ruledGames())) && reread());
  return panel;
}

/** @param {TournamentPage} page */
export const recordPanels = (page) => ({
  disputes: disputesPanel(page),
  rulings: rulingsPanel(page),
});

/** @param {TournamentPage} page */
export function filesPanel(page) {
  const alert = alertLine();
  /** @type {(label: string, below: string, suffix: string) => HTMLElement} */
  const saveButton = (label, below, suffix) =>
    button(
      label,
      attempt(alert, async () => {
        const file = await fetchFile(page.path(below), page.token);
        download(`rummy-${page.view.id}.${suffix}`, file, file.type);
      }),
    );
  const panel = h(
    "section",
    { class: "stack", "aria-label": "Files" },
    h(
      "div",
      { class: "row" },
      saveButton("Save the standings as CSV", "/standings.csv", "csv"),
      saveButton("Save the export", "/export", "ndjson"),
    ),
    h(
      "p",
      { class: "aside" },
      "This page shows the server's word. With the export, the command rummy verify checks the " +
        "pairings, the games and the standings.",
    ),
    alert,
  );
  page.onChange(() => (panel.hidden = !page.view.entries.length));
  return panel;
}
