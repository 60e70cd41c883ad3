// The router. A screen is an async function that fills `main`, and stops when `signal` aborts.

import { h } from "./lib/dom.js";
import { disputeScreen, operatorScreen } from "./screens/disputes.js";
import { gameScreen } from "./screens/game.js";
import { gamesScreen, homeScreen } from "./screens/home.js";
import { newTableScreen } from "./screens/new-table.js";
import { replayScreen, uploadScreen, watchForDrops } from "./screens/replay.js";
import { rulesScreen } from "./screens/rules.js";
import { tutorialScreen } from "./screens/tutorial.js";

const SCREENS = new Map([
  ["", homeScreen],
  ["games", gamesScreen],
  ["new", newTableScreen],
  ["game", gameScreen],
  ["learn", tutorialScreen],
  ["rules", rulesScreen],
  ["replay", replayScreen],
  ["upload", uploadScreen],
  ["dispute", disputeScreen],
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
  } catch (error) {
    main.replaceChildren(
      h("section", { class: "page narrow" },
        h("h1", {}, "That did not work"),
        h("p", { role: "alert" }, error.message),
        h("a", { class: "button", href: "#/" }, "Back to the start")),
    );
  }
}

addEventListener("hashchange", route);
watchForDrops();
route();
