// The router. A screen is an async function that fills `main`, and stops when `signal` aborts.

import { CheckFailed, SignedOut } from "/client/index.js";
import { client } from "./lib/api.js";
import { settleIn } from "./lib/device.js";
import { h } from "./lib/dom.js";
import { startNotes } from "./lib/notes.js";
import { plain } from "./lib/plain.js";
import { ignoreDoubleTaps } from "./lib/taps.js";
import { replayScreen, uploadScreen, watchForDrops } from "./replay/screens.js";
import { operatorScreen } from "./screens/desk.js";
import { orAsOperator } from "./screens/desk-sign-in.js";
import { deviceScreen } from "./screens/device.js";
import { disputeScreen, showFindings } from "./screens/disputes.js";
import { erasedScreen } from "./screens/erasure.js";
import { leaderboardScreen } from "./screens/figures.js";
import { gameScreen } from "./screens/game.js";
import { gamesScreen } from "./screens/history.js";
import { homeScreen } from "./screens/home.js";
import { matchScreen } from "./screens/match.js";
import { newTableScreen } from "./screens/new-table.js";
import { recoverScreen } from "./screens/recover.js";
import { rulesScreen } from "./screens/rules.js";
import { showSignedOut } from "./screens/signed-out.js";
import { standingsScreen } from "./screens/standings.js";
import { tutorialScreen } from "./screens/tutorial.js";
import { newTournamentScreen } from "./tournament/form.js";
import { tournamentsScreen } from "./tournament/list.js";
import { watchForPartners } from "./tournament/partner-notes.js";
import { tournamentScreen } from "./tournament/screen.js";

const SCREENS = new Map([
  ["", homeScreen],
  ["games", gamesScreen],
  ["new", newTableScreen],
  ["game", gameScreen],
  ["match", matchScreen],
  ["leaderboard", leaderboardScreen],
  ["standings", standingsScreen],
  ["tournaments", tournamentsScreen],
  ["new-tournament", newTournamentScreen],
  ["tournament", orAsOperator(tournamentScreen)],
  ["device", deviceScreen],
  ["recover", recoverScreen],
  ["erased", erasedScreen],
  ["learn", tutorialScreen],
  ["rules", rulesScreen],
  ["replay", orAsOperator(replayScreen)],
  ["upload", uploadScreen],
  ["dispute", orAsOperator(disputeScreen)],
  ["operator", operatorScreen],
]);

let leaving = new AbortController();

async function route() {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  const [path, query] = location.hash.replace(/^#\/?/, "").split("?");
  const [name, id = ""] = path.split("/");
  // Each visit draws into an element of its own, so a slow screen cannot paint over the next.
  const main = h("div", { class: "visit" });
  const frame = document.getElementById("screen");
  frame.replaceChildren(main);
  frame.focus({ preventScroll: true });
  scrollTo(0, 0);
  try {
    if (!SCREENS.has(name) || !/^\w*$/.test(id)) throw new Error("There is no such page.");
    await SCREENS.get(name)({ main, id, query: new URLSearchParams(query), signal });
    settleIn();
  } catch (error) {
    if (signal.aborted) return;
    if (error instanceof SignedOut) return showSignedOut(main);
    if (error instanceof CheckFailed) return showFindings(main, client.game(error.game), error.findings);
    main.replaceChildren(
      h("section", { class: "page narrow" },
        h("h1", {}, "That did not work"),
        h("p", { role: "alert" }, plain(error)),
        h("a", { class: "button", href: "#/" }, "Back to the start")),
    );
  }
}

addEventListener("hashchange", route);
watchForDrops();
ignoreDoubleTaps();
startNotes();
watchForPartners();
route();
