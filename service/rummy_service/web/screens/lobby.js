// The waiting room of a table.

/** @import { Check, Child, Game, Screen, Seat, View } from "../types.js" */

import { readdress } from "../lib/address.js";
import { me } from "../lib/api.js";
import { confirmed, warned } from "../lib/ask.js";
import { seatNames } from "../lib/cards.js";
import { alertLine, announce, attempt, button, copyButton, field, h, redraw } from "../lib/dom.js";
import { needsRedraw } from "../lib/drawn.js";
import { rulesets } from "../lib/games.js";
import { poll } from "../lib/poll.js";
import { counted } from "../lib/time.js";
import { callOff, gameBefore, openRematch, withdraw } from "../play/rematch.js";
import { rulesButton } from "../rules/table-rules.js";
import { LEAVING_FORFEITS, backLink, lobbyWarning, roundTitle } from "../tournament/at-table.js";
import { declinedSeats, forgetSeat, hasHostLeft, rememberSeat, removal } from "./lost-seats.js";
import { nameForm } from "./naming.js";
import { revealElsewhere, satElsewhere } from "./sat-elsewhere.js";
import { seatList, timeToShuffle, waitingToShuffle, withoutHost } from "./seating.js";
import { askAboutChanges } from "./table-changes.js";
import { terms } from "./terms.js";

const PLAIN_SEAT = "Your seat at this table is not signed, so nothing about its deals is proved.";
const NAMES_MS = 3000;

/**
 * Shows the waiting room, and returns the first view that is not `waiting`.
 * @type {(screen: Screen, game: Game, first: View) => Promise<View>}
 */
export async function waitingRoom(screen, game, first) {
  const { main, signal } = screen;
  const ruleset = (await rulesets()).find(({ id }) => id === first.ruleset);
  const before = await gameBefore(game.id);
  const room = h("div", { role: "group" });
  const [alert, naming] = [alertLine(), nameForm(() => refresh())];
  /** @type {[View, string | null]} */
  let [shown, unchecked] = [first, null];
  const rules = rulesButton(main, first);

  /** @type {(view: View, check?: Check) => void} */
  function draw(view, check) {
    if (view.seq < shown.seq || view.status !== "waiting") return;
    if (view.seq > shown.seq) announce("The table has changed.");
    [shown, unchecked] = [view, check ? check.unchecked : unchecked];
    const isPlain = view.format === 1 || (view.you && !view.seats[view.you.seat].key);
    const warning = game.whyNotMove(view) ?? unchecked ?? (isPlain && PLAIN_SEAT);
    const isElsewhere = satElsewhere(game, view);
    const removed = removal(game, view);
    const news = [removed, declinedSeats(game, view), hasHostLeft(game, view)];
    const source = [view.seq, view.seats, view.expires_at, warning, isElsewhere, news, me()];
    if (!needsRedraw(room, source)) return;
    if (view.you && !view.tournament) rememberSeat(view);
    else forgetSeat(view.id);
    redraw(
      room,
      isElsewhere && revealElsewhere(!game.whyNotMove(view)),
      !isElsewhere && warning && h("p", { class: "alert" }, warning),
      removed && h("p", { class: "alert", role: "alert" }, removed),
      lobby(view),
    );
    // A guest gets a name only when they sit down.
    naming.showName();
  }

  /** @type {(view: View) => Child} */
  function lobby(view) {
    const isHost = view.host === me()?.id;
    const code = view.invite ?? game.invite;
    const link = `${location.origin}/#/game/${view.id}${code ? `?invite=${code}` : ""}`;
    const free = view.seats.filter((seat) => !seat.player && !seat.bot);
    const [isInvited, hasRoom] = [
      free.some((seat) => seat.reserved_for && seat.reserved_for === me()?.id),
      free.some((seat) => !seat.reserved_for),
    ];
    const input = h("input", {
      readonly: true,
      value: link,
      "data-key": "link",
      onfocus: () => input.select(),
    });
    const addBot = async () =>
      (free.length > 1 ||
        (await confirmed(
          main,
          "Give the last seat to a bot?",
          "The game starts at once.",
          "Yes, start",
        ))) &&
      game.addBot("medium");
    const cancel = async () =>
      (await confirmed(
        main,
        "Cancel the table?",
        "Everyone at it loses their seat.",
        "Yes, cancel it",
      )) && game.cancel();
    const forfeit = async () =>
      (await warned(main, "Forfeit this round?", LEAVING_FORFEITS, "Yes, forfeit")) && game.leave();
    const leave = view.tournament
      ? forfeit
      : () => withdraw(game).then(() => (location.hash = "#/"));
    const declined = view.tournament ? [] : declinedSeats(game, view);
    const isOff = before && declined.length > 0;
    const isHostGone =
      !isHost && !isOff && !view.tournament && free.length > 0 && hasHostLeft(game, view);
    const askAgain = async () => {
      if (before) await openRematch(before.game);
      forgetSeat(game.id);
      await callOff(game, view);
    };
    /** @param {(typeof declined)[0]} gone */
    const whoDeclined = ({ seat, hadSat }) =>
      h(
        "p",
        { class: "alert", role: "alert" },
        before ? h("bdi", {}, before.names[seat]) : "An invited player",
        ` has ${hadSat ? "left" : "declined"}${before ? " the rematch" : ""}.`,
      );
    const mayChoose = view.sides.length < view.seats.length && !view.you && !isInvited;
    /** @param {Seat} seat */
    const seatAction = ({ seat, player, bot, reserved_for: invited }) => {
      if (!player && !bot && !invited)
        return (
          mayChoose &&
          button(
            "Sit here",
            act(() => game.sit(seat)),
            { class: "small primary" },
          )
        );
      return (
        isHost &&
        free.length > 0 &&
        seat !== view.you?.seat &&
        button(
          "Remove",
          act(() => game.freeSeat(seat)),
          { class: "small", "aria-label": `Remove ${seatNames(view.seats)[seat]}` },
        )
      );
    };
    // Put the invite link in the address bar, because a host who copies the address means to invite
    // somebody.
    if (view.invite) readdress(signal, link);
    return [
      declined.map(whoDeclined),
      isHostGone && withoutHost(view),
      !isOff &&
        h(
          "p",
          { class: "lead" },
          view.to_reveal.length
            ? waitingToShuffle(view)
            : `Waiting for ${counted(free.length, "more player")}.` +
                (view.you && !satElsewhere(game, view)
                  ? " Keep this page open: it adds your share of the shuffle " +
                    "when the table is full."
                  : ""),
        ),
      view.practice &&
        h("p", { class: "alert" }, "This is a practice game: its host has stacked the deck."),
      view.tournament ? lobbyWarning(view, isInvited) : timeToShuffle(view),
      seatList(view, seatAction, before?.names),
      h("div", { class: "row terms" }, h("p", { class: "aside" }, terms(view, ruleset)), rules),
      view.you &&
        !isOff &&
        hasRoom &&
        h(
          "div",
          { class: "row bottom" },
          field("Invite link", input),
          copyButton("Copy", () => link),
        ),
      h(
        "div",
        { class: "row" },
        isOff && button("Ask again", act(askAgain), { class: "primary" }),
        !view.you &&
          !isOff &&
          !mayChoose &&
          (isInvited || hasRoom) &&
          button(
            isInvited ? "Take your seat" : "Take a seat",
            act(() => game.sit()),
            { class: "primary", "data-key": "sit" },
          ),
        isHost && hasRoom && button("Add a bot", act(addBot), { "data-key": "bot" }),
        isHost && button("Cancel the table", act(cancel)),
        (view.you || isInvited) && !isHost && button(view.you ? "Leave" : "Decline", act(leave)),
        !view.you &&
          (backLink(game) ?? h("a", { class: "button", href: "#/" }, "Back to the start")),
      ),
    ];
  }

  /** @type {(view: View, check: Check) => Promise<void>} */
  async function drawAndAsk(view, check) {
    draw(view, check);
    await askAboutChanges(screen, game, view, check);
  }

  /**
   * Lets only one request be in flight. The stream can redraw the room before the reply has come,
   * so the whole room shows that it is busy, and not just the button that was pressed.
   * @param {() => unknown} work
   */
  const act = (work) => async () => {
    if (room.ariaDisabled) return;
    room.ariaDisabled = "true";
    await attempt(alert, work)();
    room.ariaDisabled = null;
  };
  // A change of name causes no event, so poll for it.
  const refresh = () => game.look({ signal }).then(draw, () => {});
  const started = new AbortController();
  poll(refresh, NAMES_MS, started.signal);
  // A visitor meets the name field before the button that seats them, or would sit down unnamed.
  const isVisitor = !first.you && !first.tournament;
  main.replaceChildren(
    h(
      "section",
      { class: "page narrow" },
      h(
        "h1",
        {},
        ruleset?.name,
        before && " rematch",
        first.name && [" · ", h("bdi", {}, first.name)],
      ),
      first.tournament && h("p", {}, roundTitle(game)),
      isVisitor ? [naming, room, alert] : [room, alert, naming],
    ),
  );
  return game.start({ onView: drawAndAsk, signal }).finally(() => started.abort());
}
