// A game's address: its waiting room, and then its table.

import { client, me, stored } from "../lib/api.js";
import { seatNames } from "../lib/cards.js";
import { alertLine, attempt, button, h } from "../lib/dom.js";
import { hasCode } from "../lib/plain.js";
import { rulingNotice } from "../lib/rulings.js";
import { gameBefore, openRematch } from "../play/rematch.js";
import { liveTable } from "../play/table.js";
import { sitIfAsked } from "../tournament/at-table.js";
import { showCancelled } from "../tournament/cancelled.js";
import { orFindings } from "./disputes.js";
import { waitingRoom } from "./lobby.js";
import { forgetSeat, hadSeat, removal } from "./lost-seats.js";

const NO_SEAT = "You no longer have a seat here";

export async function gameScreen(screen) {
  const { id, query, main } = screen;
  if (id === stored.get("tutorial")) return location.replace(`#/learn/${id}`);
  const game = Object.assign(client.game(id, query.get("invite")), { shareCode: query.get("share") ?? undefined });
  const tell = (title, text, more, ruling) => main.replaceChildren(h("section", { class: "page narrow" },
    h("h1", {}, title), h("p", { role: "alert" }, text), ruling, h("div", { class: "row" }, more, h("a", { class: "button", href: "#/" }, "Back to the start"))));
  const recover = h("a", { class: "button", href: `#/recover/${id}` }, "Use your recovery code");
  const tellFull = (more) => tell("This table is full", "Every seat was taken, and the game has started without you.", [more, !me() && recover]);
  const another = h("a", { class: "button", href: "#/new" }, "Set a table");

  async function tellCancelled(view) {
    const [check, before, alert] = [await game.check(), await gameBefore(id), alertLine()];
    const again = before && button("Ask again", attempt(alert, () => openRematch(before.game)), { class: "primary" });
    // A host declines a rematch by cancelling it.
    const host = view.seats.find((seat) => !seat.player && seat.reserved_for === view.host);
    const isDeclined = before && host && check.cancelled?.by === "host" && view.host !== me()?.id;
    const why = isDeclined ? [h("bdi", {}, before.names[host.seat]), " has declined the rematch."] : cancellation(check, view);
    tell("This table was cancelled", why, again || another, [rulingNotice(view, seatNames(view.seats)), again && alert]);
  }

  return orFindings(screen, game, async () => {
    try {
      let view = await sitIfAsked(screen, game, await game.look());
      const cameToSit = view.status === "waiting" || query.has("join") || query.has("invite");
      if (view.status === "waiting") view = await waitingRoom(screen, game, view);
      forgetSeat(id);
      if (view.status === "cancelled" && view.tournament) return await showCancelled(screen, game, view);
      if (view.status === "cancelled") return await tellCancelled(view);
      if (removal(game, view) && !query.has("watch")) return tell(NO_SEAT, `${removal(game, view)} The game has started without you.`, another);
      if (cameToSit && !view.you && !view.tournament) return tellFull(h("a", { class: "button primary", href: `#/game/${id}?watch` }, "Watch it"));
      return await liveTable(screen, game, view);
    } catch (error) {
      if (hasCode(error, "seat_freed") || (hasCode(error, "game_full") && hadSeat(game))) {
        forgetSeat(id);
        return tell(NO_SEAT, "The host has removed you from this table, or you left it on another device.", another);
      }
      if (hasCode(error, "game_full")) return tellFull();
      if (hasCode(error, "not_found")) return tell("This game is private, or there is none", "Ask one of its players for a link. If it is yours, open it on one of your devices, or use your recovery code here.", recover);
      if (hasCode(error, "game_damaged")) return tell("This game is damaged", "The server cannot read all of its record.", h("a", { class: "button primary", href: `#/replay/${id}` }, "Replay it up to the damage"));
      throw error;
    }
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
  return why ? `The server says that ${why}.` : "No cards were dealt.";
}
