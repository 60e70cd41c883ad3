// The standings of a series, and its host's links to them.

/** @import { Api, Child, Screen } from "../types.js" */

import { minus } from "../board/words.js";
import { call, everyPage, me } from "../lib/api.js";
import { warned } from "../lib/ask.js";
import { alertLine, attempt, button, copyButton, field, h, redraw } from "../lib/dom.js";
import { needsRedraw } from "../lib/drawn.js";
import { operatorToken } from "../lib/operator.js";
import { WITHDRAWN } from "../lib/plain.js";
import { watchResults } from "../lib/rulings.js";
import { dated } from "../lib/time.js";
import { figures, named } from "./figures.js";

/** @type {(title: string, items: Child[], ...more: Child[]) => Child} */
const gameList = (title, items, ...more) =>
  items.length > 0 &&
  h(
    "section",
    { class: "panel", "aria-label": title },
    h("h2", {}, title),
    h("ul", { class: "stack" }, items),
    more,
  );

/** @type {(game: string, text: Child) => HTMLElement} */
const replayLink = (game, text) =>
  h("a", { href: `#/replay/${game}${operatorToken() ? "?operator=1" : ""}` }, text);

/** @param {Api["Standings"]} standings */
function stoppedGames({ stopped, ruled }) {
  const overruled = new Set(ruled.flatMap((x) => (x.effect.type === "stands" ? [] : x.game)));
  const items = stopped.map(({ game, by, counted }) =>
    h(
      "li",
      {},
      replayLink(game, by === "clock" ? "Stopped as nobody came back" : `Stopped by the ${by}`),
      !counted ? ", and not counted" : `, and counted as ${overruled.has(game) ? "ruled" : "lost"}`,
    ),
  );
  return gameList("Stopped games", items);
}

/** @param {Api["Standings"]} standings */
function ruledGames({ ruled, players }) {
  /** @param {Api["RuledGame"]} game */
  const words = ({ effect, player }) => {
    if (effect.type === "void") return "Void, and not counted";
    if (effect.type === "stands") return "Stands as it was played";
    const line = players.find((each) => each.player === player);
    return ["Forfeited by ", line ? named(line) : "a bot"];
  };
  return gameList(
    "The operator's rulings",
    ruled.map((each) => h("li", { class: "ruled" }, replayLink(each.game, words(each)))),
    h("p", { class: "aside" }, "The table follows these rulings. They are in no game's record."),
  );
}

/** @param {Api["Standings"]} standings */
function wholeTable(standings) {
  const { players, lowest_wins: lowestWins } = standings;
  const ties =
    lowestWins === null
      ? "Points break no ties, as low wins in some of these games and high in others."
      : `Ties in wins go to the ${lowestWins ? "fewest" : "most"} points.`;
  return [
    h(
      "div",
      { class: "panel" },
      figures(
        ["Player", "Games", "Wins", "Points"],
        players.map((line) => [named(line), line.games, line.wins, minus(line.points)]),
        "No game of this series has counted yet.",
      ),
      players.length > 0 && h("p", { class: "aside" }, `This is the whole series. ${ties}`),
    ),
    ruledGames(standings),
    stoppedGames(standings),
  ];
}

/**
 * Totals of only some games would rank people wrongly, so none is shown.
 * @param {boolean} hasLink
 */
const noTable = (hasLink) =>
  h(
    "div",
    { class: "panel", role: "status" },
    h("p", {}, "This series has private games that you cannot see, so its table is not shown."),
    h(
      "p",
      {},
      h("strong", {}, hasLink ? WITHDRAWN : "Ask its host for a link to the whole standings."),
      " The host can make one on this page.",
    ),
  );

/** @type {(main: HTMLElement, host: string, series: string) => Promise<HTMLElement>} */
async function linksPanel(main, host, series) {
  const [alert, list] = [alertLine(), h("ul", { class: "games" })];
  const terms = new URLSearchParams({ series });
  /** The links made on this visit, by share id. The server cannot show one again. */
  const links = new Map();

  /** @param {Api["Share"]} share */
  function row({ id, created_at: at }) {
    const revoke = attempt(alert, async () => {
      const text = "Whoever has it can no longer open the whole standings.";
      if (!(await warned(main, "Revoke this link?", text, "Yes, revoke it"))) return;
      await call(`/standings/shares/${id}?${terms}`, undefined, { method: "DELETE" });
      await drawList();
    });
    const input = h("input", {
      readonly: true,
      value: links.get(id),
      onfocus: () => input.select(),
    });
    return h(
      "li",
      { class: "row bottom" },
      links.has(id)
        ? [field("Link", input), copyButton("Copy", () => input.value)]
        : h("span", {}, `Made on ${dated(at)}`),
      button("Revoke", revoke, { class: "danger" }),
    );
  }

  const drawList = async () =>
    redraw(list, (await everyPage(`/standings/shares?${terms}`)).map(row));
  const make = attempt(alert, async () => {
    /** @type {Api["NewShare"]} */
    const { id, share } = await call(`/standings/shares?${terms}`, undefined, { method: "POST" });
    links.set(id, `${location.origin}/#/standings?${new URLSearchParams({ host, series, share })}`);
    await drawList();
  });
  await drawList();
  return h(
    "section",
    { class: "panel", "aria-label": "Links" },
    h("h2", {}, "Links to these standings"),
    h(
      "p",
      { class: "aside" },
      "Others see this table only if they can see every game in it, or have a link. A link shows " +
        "everybody's name and totals, now and later, and none of the games. " +
        "Copy it when you make it: it is not shown again.",
    ),
    list,
    alert,
    h("div", { class: "row" }, button("Make a link", make, { class: "primary" })),
  );
}

/** @param {Screen} screen */
export async function standingsScreen({ main, query, signal }) {
  const [asked, series, share] = ["host", "series", "share"].map((name) => query.get(name) ?? "");
  const own = me()?.id;
  const host = asked === "me" && own ? own : asked;
  const path = `/standings?${new URLSearchParams({ host, series, ...(share && { share }) })}`;
  const table = h("div", { class: "stack" });

  async function read() {
    /** @type {Api["Standings"]} */
    const standings = await call(path, undefined, { token: operatorToken() });
    if (!needsRedraw(table, standings)) return;
    redraw(table, standings.complete ? wholeTable(standings) : noTable(Boolean(share)));
  }

  await read();
  main.replaceChildren(
    h(
      "section",
      { class: "page narrow" },
      h("h1", {}, "Standings: ", h("bdi", {}, series)),
      table,
      host === own && (await linksPanel(main, host, series)),
      operatorToken()
        ? h("a", { class: "button", href: "#/operator" }, "Back to the desk")
        : h("a", { class: "button", href: "#/" }, "Back to the start"),
    ),
  );
  watchResults({ signal }, read);
}
