// Lists the player's own games. The filters are kept in the address.

/** @import { Api, Listing, Page, Screen } from "../types.js" */

import { readdress } from "../lib/address.js";
import { call, me, signIn } from "../lib/api.js";
import { field, h, select } from "../lib/dom.js";
import { rulesetName, rulesets } from "../lib/games.js";
import { pagedList } from "../lib/paged.js";
import { plain } from "../lib/plain.js";
import { watchResults } from "../lib/rulings.js";
import { filePicker } from "../replay/screens.js";
import { disputeRow } from "./disputes.js";
import { luckPanel, recordPanel } from "./figures.js";
import { gameRow } from "./listings.js";
import { nameForm, refreshName } from "./naming.js";

const RECENT = 200;

/**
 * Returns the local midnight that starts `day`, moved on by `later` days.
 * @type {(day: string, later: number) => string}
 */
function midnight(day, later) {
  const moment = new Date(`${day}T00:00`);
  moment.setDate(moment.getDate() + later);
  return moment.toJSON() ?? "";
}

/**
 * The disputes about the player's games. The panel stays empty and hidden until there is one.
 * @param {Listing[]} games
 */
function disputesPanel(games) {
  const path = "/players/me/disputes?";
  const panel = h("section", { class: "panel", "aria-label": "Disputes", hidden: true });
  /** @type {ReturnType<typeof pagedList> | undefined} */
  let list;

  /** @param {Api["Dispute"]} dispute */
  async function row(dispute) {
    const game = games.find(({ id }) => id === dispute.game);
    const raiser = game?.seats.find(({ player }) => player && player === dispute.player)?.name;
    const by = dispute.player === me()?.id ? "you" : h("bdi", {}, raiser ?? "somebody else");
    return disputeRow(dispute, [
      "Raised by ",
      by,
      game && ` in ${await rulesetName(game.ruleset)}`,
    ]);
  }

  async function refresh() {
    if (list) return list.refresh();
    if (!(await call(`${path}limit=1`)).items.length) return;
    list = pagedList({ path, row, size: 3, empty: "There are none." });
    panel.append(h("h2", {}, "Disputes"), list);
    panel.hidden = false;
  }

  return { panel, refresh };
}

/** @param {Screen} screen */
export async function gamesScreen({ main, query, signal }) {
  const { id } = await signIn();
  await refreshName();
  /** @type {Page<Listing>} */
  const recent = await call(`/games?player=${id}&limit=${RECENT}`);
  const met = new Map(
    recent.items.flatMap(({ seats }) =>
      seats.flatMap(({ player, name }) =>
        player && player !== id ? [[player, name ?? "A player"]] : [],
      ),
    ),
  );
  const series = new Set(recent.items.flatMap((game) => game.series ?? []));
  /** @type {(label: string, name: string, choices: [string, string][]) => HTMLElement} */
  const choice = (label, name, choices) =>
    field(label, select([["", "Any"], ...choices], query.get(name), { name }));
  const day = (/** @type {string} */ label, /** @type {string} */ name) =>
    field(label, h("input", { type: "date", name, value: query.get(name) }));
  const list = h("div");
  /** @type {ReturnType<typeof pagedList>} */
  let found;

  function search() {
    const chosen = [...new FormData(filters)]
      .filter(([, value]) => value)
      .map(([name, value]) => [name, String(value)]);
    readdress(signal, `#/games${chosen.length ? `?${new URLSearchParams(chosen)}` : ""}`);
    const asked = chosen.map(([name, value]) => [
      name,
      name === "since" || name === "until" ? midnight(value, Number(name === "until")) : value,
    ]);
    const terms = new URLSearchParams([["player", id], ...asked.filter(([, value]) => value)]);
    const path = `/games?${terms}`;
    found = pagedList({
      path,
      row: (/** @type {Listing} */ game) => gameRow(game),
      size: 20,
      empty: chosen.length ? "No game of yours fits." : "You have not played yet.",
    });
    list.replaceChildren(found);
  }

  const filters = h(
    "form",
    { class: "grid", "aria-label": "Filters", onchange: search },
    choice(
      "Game",
      "ruleset",
      (await rulesets()).map((each) => [each.id, each.name]),
    ),
    choice("State", "status", [
      ["playing", "In progress"],
      ["finished", "Finished"],
      ["waiting", "Waiting"],
      ["cancelled", "Cancelled"],
    ]),
    choice("Against", "opponent", [...met]),
    choice(
      "Series",
      "series",
      [...series].map((name) => [name, name]),
    ),
    day("From", "since"),
    day("To", "until"),
  );
  const hasPlayed = recent.items.length > 0;
  const isFiltered = [...new FormData(filters).values()].some(Boolean);
  const failed = (/** @type {unknown} */ error) => h("p", { class: "panel alert" }, plain(error));
  const disputes = disputesPanel(recent.items);
  const [first, luck] = await Promise.all([
    recordPanel(id).catch(failed),
    luckPanel(id, {}).catch(failed),
    // The next look at the results tries again.
    disputes.refresh().catch(() => {}),
  ]);
  const record = h("div", {}, first);
  search();
  watchResults({ signal }, async () => {
    const [now] = await Promise.all([recordPanel(id), found.refresh(), disputes.refresh()]);
    if (!now.isEqualNode(record.firstChild)) record.replaceChildren(now);
  });
  main.replaceChildren(
    h(
      "div",
      { class: "page" },
      h("h1", {}, "My games"),
      disputes.panel,
      h(
        "div",
        { class: "columns" },
        h(
          "section",
          { class: "panel" },
          h("h2", {}, "Games"),
          (hasPlayed || isFiltered) &&
            h(
              "details",
              { class: "filters", open: isFiltered },
              h("summary", {}, "Filter"),
              filters,
            ),
          list,
          !hasPlayed &&
            h(
              "div",
              { class: "row" },
              h("a", { class: "button primary", href: "#/" }, "Play a game"),
            ),
        ),
        h(
          "div",
          { class: "stack" },
          record,
          luck,
          nameForm(),
          h("a", { class: "button", href: "#/device" }, "Devices and recovery"),
          h(
            "section",
            { class: "panel" },
            h("h2", {}, "Check an exported game"),
            h("p", { class: "aside" }, "Drop an export anywhere on this site, or choose one."),
            filePicker(),
          ),
        ),
      ),
    ),
  );
}
