// Tables of figures: a player's record and luck, and a leaderboard.

/** @import { Api, Child, Listing, Page, Screen } from "../types.js" */

import { call, everyPage, me } from "../lib/api.js";
import { field, h, redraw, select } from "../lib/dom.js";
import { needsRedraw } from "../lib/drawn.js";
import { rulesetName, rulesets } from "../lib/games.js";
import { watchResults } from "../lib/rulings.js";
import { counted } from "../lib/time.js";

/** @type {(heads: string[], rows: Child[][], empty: string) => HTMLElement} */
export function figures(heads, rows, empty) {
  if (!rows.length) return h("p", { class: "aside" }, empty);
  return h(
    "table",
    { class: "figures" },
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        heads.map((head) => h("th", { scope: "col" }, head)),
      ),
    ),
    h(
      "tbody",
      {},
      rows.map(([first, ...rest]) =>
        h(
          "tr",
          {},
          h("th", { scope: "row" }, first),
          rest.map((cell) => h("td", {}, cell)),
        ),
      ),
    ),
  );
}

export const RATING_SCALE =
  "A rating starts at 1500, and rises most with wins over stronger players. " +
  "It is provisional until it rests on five games and three different opponents.";

/** @type {(rating: Api["Rating"] | null) => Child} */
export const rated = (rating) =>
  rating
    ? [rating.provisional && h("span", { class: "aside" }, "provisional "), rating.display]
    : "–";

/** @param {{ player: string, name: string | null }} line */
export const named = ({ player, name }) => [
  h("bdi", {}, name ?? "A player"),
  player === me()?.id && " (you)",
];

/** @param {string} player */
export async function recordPanel(player) {
  /** @type {Api["RecordLine"][]} */
  const lines = (await everyPage(`/players/${player}/record`)).filter(({ played }) => played);
  const rows = await Promise.all(
    lines.map(async ({ ruleset, played, won, rating }) => [
      h("a", { href: `#/leaderboard?ruleset=${ruleset}` }, await rulesetName(ruleset)),
      played,
      won,
      rated(rating),
    ]),
  );
  return h(
    "section",
    { class: "panel" },
    h("h2", {}, "Record and ratings"),
    figures(["Game", "Played", "Won", "Rating"], rows, "No finished game yet."),
    h(
      "p",
      { class: "aside" },
      "Ratings come from rated games between people, such as quick matches. ",
      `${RATING_SCALE} `,
      h("a", { href: "#/leaderboard" }, "Leaderboards"),
    ),
  );
}

/**
 * @type {(player: string, more: { ruleset?: string | null,
 *   token?: string }) => Promise<HTMLElement>}
 */
export async function luckPanel(player, { ruleset, token }) {
  /** @type {Api["LuckReport"]} */
  const luck = await call(
    `/players/${player}/luck${ruleset ? `?${new URLSearchParams({ ruleset })}` : ""}`,
    undefined,
    { token },
  );
  const rows = luck.measures.map(({ text, seen, low, high, unusual }) => [
    text,
    unusual ? h("strong", { class: "alert" }, `${seen}, unusual`) : seen,
    `${Math.round(low)} to ${Math.round(high)}`,
  ]);
  return h(
    "section",
    { class: "panel" },
    h("h2", {}, "Luck"),
    h("p", {}, luck.conclusion),
    luck.hands > 0 && [
      figures([`In ${counted(luck.hands, "hand")}`, "Seen", "By chance"], rows, ""),
      h("p", { class: "aside" }, luck.caveat),
    ],
  );
}

/** The ruleset that the player has lately played most. Rated games count before any others. */
async function usualRuleset() {
  const player = me()?.id;
  if (!player) return undefined;
  /** @type {Page<Listing>} */
  const { items } = await call(`/games?player=${player}&limit=50`);
  const games = items.some((game) => game.rated) ? items.filter((game) => game.rated) : items;
  const count = (/** @type {Listing} */ { ruleset }) =>
    games.filter((game) => game.ruleset === ruleset).length;
  return games.toSorted((a, b) => count(b) - count(a))[0]?.ruleset;
}

/** @param {Screen} screen */
export async function leaderboardScreen({ main, query, signal }) {
  const [all, wanted] = [await rulesets(), query.get("ruleset") ?? (await usualRuleset())];
  const { id, seats } = all.find((each) => each.id === wanted) ?? all[0];
  const choice = select(
    all.map((each) => [each.id, each.name]),
    id,
    { onchange: () => location.replace(`#/leaderboard?ruleset=${choice.value}`) },
  );
  const leaders = h("div", { class: "panel" });

  async function read() {
    /** @type {Page<Api["Leader"]>} */
    const { items } = await call(`/leaderboard?ruleset=${id}&limit=100`);
    if (!needsRedraw(leaders, items)) return;
    const rows = items.map((line, place) => [
      [`${place + 1}. `, named(line)],
      line.rating.games,
      rated(line.rating),
    ]);
    redraw(
      leaders,
      figures(["Player", "Games", "Rating"], rows, "Nobody has a rating in this game yet."),
    );
  }

  await read();
  const match = `#/match?ruleset=${id}&seats=${seats.minimum}`;
  main.replaceChildren(
    h(
      "section",
      { class: "page narrow" },
      h("h1", {}, "Leaderboard"),
      field("Game", choice),
      leaders,
      h("p", { class: "aside" }, `${RATING_SCALE} Provisional ratings are listed after the rest.`),
      h("a", { class: "button primary", href: match }, "Play a rated game"),
    ),
  );
  watchResults({ signal }, read);
}
