// The operator's desk: disputes, games, tournaments, players and apps.

/** @import { Api, Child, Listing, Screen, View } from "../types.js" */

import { confirmed } from "../lib/ask.js";
import { seatNames } from "../lib/cards.js";
import { alertLine, attempt, button, h } from "../lib/dom.js";
import { rulesetName } from "../lib/games.js";
import { callAsOperator, keepOperatorToken, operatorToken } from "../lib/operator.js";
import { pagedList } from "../lib/paged.js";
import { hasCode } from "../lib/plain.js";
import { watchResults } from "../lib/rulings.js";
import { counted } from "../lib/time.js";
import { tournamentList } from "../tournament/list.js";
import { signInAsOperator } from "./desk-sign-in.js";
import { disputeRow } from "./disputes.js";
import { figures, luckPanel } from "./figures.js";
import { gameRow } from "./listings.js";
import { appList, playerPanel, playerSearch } from "./moderation.js";
import { gameFinder, gamePage, hasEnded } from "./ruling.js";

/** @param {string} id */
async function playerLink(id) {
  /** @type {Api["Player"] | null} */
  const player = await callAsOperator(`/players/${id}`).catch(() => null);
  return h(
    "a",
    { href: `#/operator/${id}` },
    h("bdi", {}, player?.name ?? "a player with no name"),
  );
}

/** Describes who raised the dispute, and in which game. @param {Api["Dispute"]} dispute */
export async function aboutDispute({ player, game }) {
  /** @type {View | null} */
  const view = await callAsOperator(`/games/${game}`).catch(() => null);
  const table = view
    ? [
        `${await rulesetName(view.ruleset)} with `,
        seatNames(view.seats).map((name, seat) => [seat > 0 && ", ", h("bdi", {}, name)]),
      ]
    : "a game that cannot be read";
  return [
    "Raised by ",
    player ? await playerLink(player) : "the operator",
    " in ",
    h("a", { href: `#/replay/${game}?operator=1` }, table),
  ];
}

/** @type {(screen: Screen, list: ReturnType<typeof pagedList>) => HTMLElement} */
function followed({ signal }, list) {
  // The desk draws itself afresh after each action, and its earlier lists must then rest.
  watchResults({ signal }, async () => list.isConnected && list.refresh());
  return list;
}

/** @type {(ruled: boolean) => ReturnType<typeof pagedList>} */
const disputes = (ruled) =>
  pagedList({
    path: `/disputes?ruled=${ruled}`,
    token: operatorToken(),
    size: 20,
    empty: ruled ? "No dispute has been ruled on." : "No dispute is waiting for a ruling.",
    row: async (/** @type {Api["Dispute"]} */ dispute) =>
      disputeRow(dispute, await aboutDispute(dispute)),
  });

/** @type {(screen: Screen, filter: string, empty: string) => Child} */
function games(screen, filter, empty) {
  const alert = alertLine();
  const stop = (/** @type {Listing} */ game) =>
    attempt(alert, async () => {
      if (
        !(await confirmed(
          screen.main,
          "Stop this game?",
          "The hand scores nothing, nobody wins, and the record says that you stopped it." +
            (game.tournament
              ? " Its tournament sets the table again, if it has not done so before."
              : ""),
          "Yes, stop it",
        ))
      )
        return;
      await callAsOperator(`/games/${game.id}`, "DELETE");
      await operatorScreen(screen);
    });
  const row = (/** @type {Listing} */ game) =>
    gameRow(
      game,
      h(
        "div",
        { class: "row" },
        game.seats.map(
          ({ player, name }) =>
            player &&
            h(
              "a",
              { class: "clipped", href: `#/operator/${player}` },
              h("bdi", {}, name ?? "No name"),
            ),
        ),
        h("a", { class: "button small", href: `#/replay/${game.id}?operator=1` }, "Replay"),
        hasEnded(game)
          ? h("a", { class: "button small", href: `#/operator?game=${game.id}` }, "Rule")
          : button("Stop", stop(game), { class: "small danger" }),
      ),
    );
  return [
    alert,
    h(
      "div",
      { class: "wrapping" },
      followed(
        screen,
        pagedList({ path: `/games?${filter}`, token: operatorToken(), size: 20, empty, row }),
      ),
    ),
  ];
}

/** @param {string} player */
async function partners(player) {
  /** @type {Api["PartnersReport"]} */
  const report = await callAsOperator(`/players/${player}/partners`);
  const rows = await Promise.all(
    report.partners.map(async ({ player: other, games: together, feeding }) => {
      const flows = [player, other].map((giver) => {
        const lines = feeding.filter((line) => line.giver === giver);
        const sum = (/** @type {"fitted" | "discards"} */ name) =>
          lines.reduce((total, line) => total + line[name], 0);
        return [
          `${sum("fitted")} of ${sum("discards")}`,
          lines.some(({ unusual }) => unusual) && h("strong", { class: "alert" }, " unusual"),
        ];
      });
      return [await playerLink(other), together, ...flows];
    }),
  );
  return h(
    "section",
    { class: "panel" },
    h("h2", {}, "Partners"),
    h("p", {}, report.conclusion),
    figures(
      ["Met", "Games", "Fed them", "Was fed"],
      rows,
      report.games
        ? `They have met nobody in ${counted(report.games, "game")}.`
        : "They have met nobody yet.",
    ),
    rows.length > 0 &&
      h("p", { class: "aside" }, "A discard feeds a player if it fits their hand. ", report.caveat),
  );
}

/** @param {Screen} screen */
async function playerPage(screen) {
  const { id, main } = screen;
  /** @type {Api["Player"] | null} */
  const player = await callAsOperator(`/players/${id}`).catch((error) =>
    hasCode(error, "not_found") ? null : Promise.reject(error),
  );
  return [
    player
      ? [
          playerPanel(main, player, () => operatorScreen(screen)),
          await partners(id),
          await luckPanel(id, { token: operatorToken() }),
        ]
      : h(
          "p",
          { class: "panel", role: "status" },
          "This player has been erased, or never existed.",
        ),
    h("section", { class: "panel" }, h("h2", {}, "Games"), games(screen, `player=${id}`, "None.")),
  ];
}

/** @type {(screen: Screen) => Promise<void>} */
export async function operatorScreen(screen) {
  const { main, id, query } = screen;
  await signInAsOperator(screen);
  const token = operatorToken();
  const page = (/** @type {Child[]} */ ...children) =>
    main.replaceChildren(
      h("section", { class: "page narrow" }, h("h1", {}, "The operator's desk"), children),
    );
  /** @type {Record<string, [string, () => Child]>} */
  const tabs = {
    waiting: ["Disputes", () => followed(screen, disputes(false))],
    ruled: ["Past rulings", () => followed(screen, disputes(true))],
    games: ["Games in play", () => games(screen, "status=playing", "No game is being played.")],
    finished: [
      "Finished games",
      () => [gameFinder(), games(screen, "status=finished", "No game has finished.")],
    ],
    tournaments: ["Tournaments", () => tournamentList("", "There are none.", { ...screen, token })],
    players: ["Players", () => playerSearch(screen)],
    apps: ["Apps", () => appList(screen, () => operatorScreen(screen))],
  };
  const tab =
    id || query.has("game")
      ? null
      : (Object.keys(tabs).find((name) => name === query.get("tab")) ?? "waiting");
  const signOut = () => (keepOperatorToken(null), operatorScreen(screen));
  return page(
    h(
      "nav",
      { class: "tabs", "aria-label": "Desk" },
      Object.entries(tabs).map(([name, [title]]) =>
        h(
          "a",
          { href: `#/operator?tab=${name}`, "aria-current": name === tab ? "page" : null },
          title,
        ),
      ),
    ),
    tab
      ? h("div", { class: "panel" }, tabs[tab][1]())
      : await (id ? playerPage(screen) : gamePage(screen, () => operatorScreen(screen))),
    button("Sign out", signOut),
  );
}
