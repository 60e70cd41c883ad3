// A quick match: a rated game against whoever else is looking for one.

/** @import { Screen, View } from "../types.js" */

import { readdress } from "../lib/address.js";
import { call, client, signIn } from "../lib/api.js";
import { field, h, redraw, select } from "../lib/dom.js";
import { needsRedraw } from "../lib/drawn.js";
import { rulesets } from "../lib/games.js";
import { poll } from "../lib/poll.js";
import { nameForm } from "./naming.js";
import { seatList, timeToShuffle, waitingToShuffle } from "./seating.js";

const LOOKING = "Looking for players. Keep this page open: the game starts when the table is full.";
const NAMES_MS = 3000;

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
      h(
        "p",
        { class: "aside" },
        "If nobody comes, you can ",
        h("a", { href: `#/new?ruleset=${ruleset.id}` }, "play bots or invite a friend"),
        ".",
      ),
      nameForm(() => refresh()),
    ),
  );
  /** @type {View | undefined} */
  let shown;
  let hasMoved = false;

  /** @param {View} view */
  function draw(view) {
    hasMoved ||= Boolean(shown) && shown?.id !== view.id;
    shown = view;
    if (!needsRedraw(room, [view.id, view.seats, view.to_reveal, view.expires_at])) return;
    readdress(signal, `#/match/${view.id}?${query}`);
    redraw(room, timeToShuffle(view), seatList(view));
    redraw(
      status,
      view.to_reveal.length
        ? [waitingToShuffle(view), " If they have gone, you will be found another table."]
        : [hasMoved && "The last table fell through, so you have a seat at another. ", LOOKING],
    );
  }

  // A change of name causes no event, so poll for it.
  async function refresh() {
    const view = shown && (await call(`/games/${shown.id}`).catch(() => null));
    if (view && view.id === shown?.id && view.seq === shown?.seq) draw(view);
  }

  const found = new AbortController();
  poll(refresh, NAMES_MS, found.signal);
  const onView = (/** @type {unknown} */ view) => draw(/** @type {View} */ (view));
  const game = await client
    .match(
      { ruleset: ruleset.id, seats: Number(query.get("seats")) || undefined },
      { onView, signal },
    )
    .finally(() => found.abort());
  if (!signal.aborted) location.replace(`#/game/${game.id}`);
}
