// A quick match: a rated game against whoever else is looking for one.

/** @import { Screen, View } from "../types.js" */

import { readdress } from "../lib/address.js";
import { client, signIn } from "../lib/api.js";
import { field, h, redraw, select } from "../lib/dom.js";
import { rulesets } from "../lib/games.js";
import { seatList, waitingToShuffle } from "./lobby.js";
import { nameForm } from "./naming.js";

const LOOKING = "Looking for players. Keep this page open: the game starts when the table is full.";

/** The smallest table is offered first, since it fills soonest. */
export async function matchForm() {
  const all = await rulesets();
  const seats = select([]);
  const drawSeats = () => {
    redraw(
      seats,
      all[game.selectedIndex].seats.allowed.map((count) => h("option", {}, count)),
    );
  };
  const usual = all.find(({ seats: { maximum } }) => maximum === 2);
  const game = select(
    all.map(({ id, name }) => [id, name]),
    usual?.id,
    { onchange: drawSeats },
  );
  drawSeats();
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    location.hash = `#/match?ruleset=${game.value}&seats=${seats.value}`;
  };
  return h(
    "form",
    { class: "row bottom", onsubmit },
    field("Game", game),
    field("Players", seats),
    h("button", { class: "button primary" }, "Quick match"),
  );
}

/** @param {Screen} screen */
export async function matchScreen({ main, query, signal }) {
  const ruleset = (await rulesets()).find(({ id }) => id === query.get("ruleset"));
  if (!ruleset) throw new Error("There is no such game to play.");
  await signIn();
  const [room, status] = [h("div"), h("p", { class: "lead", role: "status" }, LOOKING)];
  main.replaceChildren(
    h(
      "section",
      { class: "page narrow" },
      h("h1", {}, `Quick match: ${ruleset.name}`),
      status,
      room,
      h("a", { class: "button", href: "#/" }, "Stop looking"),
      nameForm(),
    ),
  );
  const onView = (/** @type {unknown} */ seen) => {
    const view = /** @type {View} */ (seen);
    readdress(signal, `#/match/${view.id}?${query}`);
    redraw(room, seatList(view));
    redraw(
      status,
      view.to_reveal.length
        ? [waitingToShuffle(view), " If they have gone, you will be found another table."]
        : LOOKING,
    );
  };
  const game = await client.match(
    { ruleset: ruleset.id, seats: Number(query.get("seats")) || undefined },
    { onView, signal },
  );
  if (!signal.aborted) location.replace(`#/game/${game.id}`);
}
