// A game's address: its waiting room, and then its table.

import { client, me } from "../lib/api.js";
import { prose, seatNames } from "../lib/cards.js";
import { alertLine, announce, attempt, button, copyButton, field, h, redraw } from "../lib/dom.js";
import { rulesetName } from "../lib/games.js";
import { liveTable } from "../table/live.js";
import { orFindings } from "./disputes.js";
import { nameForm } from "./home.js";

const PLAIN_SEAT = "Your seat at this table is not signed, so nothing about its deals is proved.";

export async function gameScreen(screen) {
  const game = client.game(screen.id, screen.query.get("invite"));
  return orFindings(screen, game, async () => {
    let view = await game.look();
    if (view.status === "waiting") view = await waitingRoom(screen, game, view);
    if (view.status === "cancelled") throw new Error(cancellation(await game.check(), view));
    return liveTable(screen, game, view);
  });
}

function cancellation({ cancelled }, view) {
  const who = cancelled?.withheld.map((seat) => (seat === view.you?.seat ? "you" : seatNames(view.seats)[seat])).join(" and ");
  const why = {
    host: "its host called it off",
    operator: "the operator called it off",
    player: `${who} left once it was full`,
    clock: who ? `${who} did not add to the shuffle in time` : "it did not fill in time",
  }[cancelled?.by];
  return `This table was cancelled${why ? `: the server says that ${why}` : ""}.`;
}

async function waitingRoom({ main, signal }, game, first) {
  const title = await rulesetName(first.ruleset);
  const alert = alertLine();
  const room = h("div");
  main.replaceChildren(h("section", { class: "page narrow" }, h("h1", {}, title), room, alert, nameForm()));

  const onView = (view, { unchecked }) => {
    if (view.seq > first.seq) announce("The table has changed.");
    const isPlain = view.format === 1 || (view.you && !view.seats[view.you.seat].key);
    const warning = game.whyNotMove(view) ?? unchecked ?? (isPlain && PLAIN_SEAT);
    redraw(room, warning && h("p", { class: "alert" }, warning), lobby(game, view, (work) => attempt(alert, work)));
  };
  return game.start({ onView, signal });
}

function lobby(game, view, act) {
  const isHost = view.host === me()?.id;
  const code = view.invite ?? game.invite;
  const link = `${location.origin}/#/game/${view.id}${code ? `?invite=${code}` : ""}`;
  const names = seatNames(view.seats);
  const rules = Object.entries(view.options).map(([name, value]) => `${name.replaceAll("_", " ")}: ${{ true: "yes", false: "no" }[value] ?? value}`);
  const isInvited = view.seats.some((seat) => seat.reserved_for && seat.reserved_for === me()?.id);
  const hasRoom = view.seats.some((seat) => !seat.player && !seat.bot && !seat.reserved_for);
  const leave = async () => {
    await game.leave();
    location.hash = "#/";
  };
  return [
    h("p", { class: "lead" }, view.to_reveal.length
      ? prose(`Every seat is taken. Waiting for ${view.to_reveal.map((seat) => `seat ${seat}`).join(" and ")} to add to the shuffle…`, names)
      : `The game starts when every seat is taken.${view.you ? " Keep this page open: it adds your share of the shuffle then." : ""}`),
    view.practice && h("p", { class: "alert" }, "This is a practice game: its host has stacked the deck."),
    h("ol", { class: "seats" }, view.seats.map(({ seat, player, bot, reserved_for: invited }) =>
      h("li", { class: !player && !bot && "free" }, player || bot ? h("bdi", {}, names[seat], bot && ` (${bot})`) : !invited ? "Free seat" : invited === me()?.id ? "Reserved for you" : "Reserved"))),
    h("p", { class: "aside" }, [...rules, ...(view.rated ? ["rated"] : []), view.turn_seconds ? `${view.turn_seconds} s a turn` : "no clock"].join(" · ")),
    view.you && h("div", { class: "row bottom" },
      field("Invite link", h("input", { readonly: true, value: link, "data-key": "link", onfocus: ({ target }) => target.select() })),
      copyButton("Copy", () => link)),
    h("div", { class: "row" },
      !view.you && (isInvited || hasRoom) && button(isInvited ? "Take your seat" : "Take a seat", act(() => game.sit()), { class: "primary", "data-key": "sit" }),
      isHost && hasRoom && button("Add a bot", act(() => game.addBot("medium")), { "data-key": "bot" }),
      isHost && button("Cancel the table", act(() => game.cancel())),
      view.you && !isHost && button("Leave", act(leave))),
  ];
}
