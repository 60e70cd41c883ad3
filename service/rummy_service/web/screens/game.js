// A game's address: its waiting room, and then its table.

import { call, follow, me } from "../lib/api.js";
import { seatNames } from "../lib/cards.js";
import { alertLine, announce, attempt, button, copyButton, field, h, redraw } from "../lib/dom.js";
import { rulesetName, sit } from "../lib/games.js";
import { liveTable } from "../table/live.js";
import { nameForm } from "./home.js";

export async function gameScreen(screen) {
  const { id, query } = screen;
  const invite = query.get("invite");
  const look = () => call(`/games/${id}${invite ? `?${new URLSearchParams({ invite })}` : ""}`);
  let view = await look();
  if (view.status === "waiting") view = await waitingRoom(screen, view, invite, look);
  if (view.status === "cancelled") throw new Error("This table was cancelled.");
  return liveTable(screen, view);
}

async function waitingRoom({ main, signal }, view, invite, look) {
  const title = await rulesetName(view.ruleset);
  const alert = alertLine();
  const room = h("div");
  const done = new AbortController();
  main.replaceChildren(h("section", { class: "page narrow" }, h("h1", {}, title), room, alert, nameForm()));

  return new Promise((resolve, reject) => {
    const refresh = (next) => {
      if (next.seq < view.seq) return;
      view = next;
      if (view.status !== "waiting") return resolve(view);
      const act = (work) => attempt(alert, async () => refresh(await work()));
      return redraw(room, lobby(view, invite, act));
    };
    const onEvent = () => {
      announce("The table has changed.");
      look().then(refresh, reject);
    };
    refresh(view);
    const until = AbortSignal.any([signal, done.signal]);
    follow({ id: view.id, invite, after: view.seq, signal: until, onEvent, onShutOut: reject });
  }).finally(() => done.abort());
}

function lobby(view, invite, act) {
  const path = `/games/${view.id}`;
  const isHost = view.host === me()?.id;
  const code = view.invite ?? invite;
  const link = `${location.origin}/#/game/${view.id}${code ? `?invite=${code}` : ""}`;
  const names = seatNames(view.seats);
  const rules = Object.entries(view.options).map(([name, value]) => `${name.replaceAll("_", " ")}: ${{ true: "yes", false: "no" }[value] ?? value}`);
  const leave = async () => {
    const left = await call(`${path}/seats/me`, undefined, { method: "DELETE" });
    location.hash = "#/";
    return left;
  };
  return [
    h("p", { class: "lead" }, "The game starts when every seat is taken."),
    view.practice && h("p", { class: "alert" }, "This is a practice game: its host has stacked the deck."),
    h("ol", { class: "seats" }, view.seats.map(({ seat, player, bot }) =>
      h("li", { class: !player && !bot && "free" }, player || bot ? h("bdi", {}, names[seat], bot && ` (${bot})`) : "Free seat"))),
    h("p", { class: "aside" }, [...rules, view.turn_seconds ? `${view.turn_seconds} s a turn` : "no clock"].join(" · ")),
    view.you && h("div", { class: "row bottom" },
      field("Invite link", h("input", { readonly: true, value: link, "data-key": "link", onfocus: ({ target }) => target.select() })),
      copyButton("Copy", () => link)),
    h("div", { class: "row" },
      !view.you && button("Take a seat", act(() => sit(view, invite)), { class: "primary", "data-key": "sit" }),
      isHost && button("Add a bot", act(() => call(`${path}/seats`, { bot: "medium" })), { "data-key": "bot" }),
      isHost && button("Cancel the table", act(() => call(path, undefined, { method: "DELETE" }))),
      view.you && !isHost && button("Leave", act(leave))),
  ];
}
