// The waiting room of a table.

/** @import { Api, Check, Child, Game, Screen, Seat, View } from "../types.js" */
/** @import { Table } from "../rules/types.js" */

import { readdress } from "../lib/address.js";
import { me } from "../lib/api.js";
import { ask, confirmed, warned } from "../lib/ask.js";
import { prose, seatNames } from "../lib/cards.js";
import { countdown } from "../lib/countdown.js";
import { UNOPENED_LINK, devices } from "../lib/device.js";
import { alertLine, announce, attempt, button, copyButton, field, h, redraw } from "../lib/dom.js";
import { rulesets } from "../lib/games.js";
import { poll } from "../lib/poll.js";
import { counted, duration } from "../lib/time.js";
import { callOff, gameBefore, openRematch, withdraw } from "../play/rematch.js";
import { houseRules, rulesButton } from "../rules/table-rules.js";
import { LEAVING_FORFEITS, backLink, lobbyWarning, roundTitle } from "../tournament/at-table.js";
import { declinedSeats, forgetSeat, rememberSeat, removal } from "./lost-seats.js";
import { nameForm } from "./naming.js";

const PLAIN_SEAT = "Your seat at this table is not signed, so nothing about its deals is proved.";
const NAMES_MS = 3000;

/**
 * @type {(game: Table & Pick<View, "rated" | "turn_seconds">,
 *   ruleset: Api["Ruleset"] | undefined) => string}
 */
export function terms(game, ruleset) {
  const { rated, turn_seconds: seconds } = game;
  return [
    ...houseRules(game, ruleset),
    ...(rated ? ["Rated"] : []),
    seconds ? `${duration(seconds)} a turn` : "No clock",
  ].join(" · ");
}

/** @param {View} view */
export const waitingToShuffle = ({ to_reveal: late, seats }) =>
  prose(
    "Every seat is taken. " +
      `Waiting for ${late.map((seat) => `seat ${seat}`).join(" and ")} to add to the shuffle…`,
    seatNames(seats),
  );

/** @param {View} view */
export const timeToShuffle = ({ to_reveal: late, expires_at: limit }) =>
  late.length > 0 &&
  limit &&
  h("p", {}, "The table is cancelled unless that is done within ", countdown(limit), ".");

/**
 * Whether the reveal falls to another device. The player is told before the table fills, so that
 * they do not wait on the wrong one.
 * @type {(game: Game, view: View) => boolean}
 */
function satElsewhere(game, { you, seats, to_reveal: toReveal }) {
  if (toReveal.length) return game.mustRevealElsewhere;
  return Boolean(you && seats[you.seat].key) && !game.saved.read().sittings.length;
}

/**
 * Says which device must be opened for the game to start. The server does not record which one sat
 * down, so this names the player's other devices.
 * @param {boolean} hasKey Whether this device can sign the seat's moves.
 */
function revealElsewhere(hasKey) {
  const which = h("span");
  devices().then(
    (all) => {
      const others = all.filter(({ current, label }) => !current && label !== UNOPENED_LINK);
      const labels = others.map(({ label }) => label);
      if (labels.length && labels.every(Boolean))
        redraw(
          which,
          labels.map((label, index) => [index ? " or " : ": ", h("bdi", {}, label)]),
        );
    },
    () => {},
  );
  return h(
    "p",
    { class: "alert", role: "alert" },
    "Open this table on the device where you took your seat",
    which,
    ". Only it can add your share of the shuffle.",
    hasKey && " After the deal you can play on here.",
  );
}

/**
 * @param {View} view
 * @param {(seat: Seat) => Child} [action]
 * @param {string[]} [guests] The names of those for whom the seats are reserved, if they are known.
 */
export function seatList({ seats, sides, you }, action, guests) {
  const names = seatNames(seats);
  const item = (/** @type {Seat} */ each) => {
    const { seat, player, bot, reserved_for: invited } = each;
    const guest = invited === me()?.id ? "you" : guests?.[seat];
    const reserved = ["Reserved", guest && [" for ", h("bdi", {}, guest)]];
    const free = h("span", { class: "clipped" }, invited ? reserved : "Free seat");
    return h(
      "li",
      { class: !player && !bot && "free" },
      player || bot
        ? h(
            "span",
            { class: "sitter" },
            h("bdi", { class: "clipped" }, names[seat]),
            bot && h("span", {}, ` (${bot})`),
            seat === you?.seat && h("strong", {}, " (you)"),
          )
        : free,
      action?.(each),
    );
  };
  if (sides.length === seats.length) return h("ol", { class: "seats" }, seats.map(item));
  return h(
    "div",
    { class: "columns" },
    sides.map((side, number) =>
      h(
        "section",
        { class: "stack", "aria-label": `Side ${number + 1}` },
        h("h2", {}, number ? "Their opponents" : "Partners"),
        h(
          "ol",
          { class: "seats" },
          side.map((seat) => item(seats[seat])),
        ),
      ),
    ),
  );
}

/**
 * Shows the waiting room, and returns the first view that is not `waiting`.
 * @type {(screen: Screen, game: Game, first: View) => Promise<View>}
 */
export async function waitingRoom({ main, signal }, game, first) {
  const ruleset = (await rulesets()).find(({ id }) => id === first.ruleset);
  const before = await gameBefore(game.id);
  const [alert, room, naming] = [alertLine(), h("div"), nameForm(() => refresh())];
  /** @type {[View, string | null]} */
  let [shown, unchecked] = [first, null];
  let drawn = "";
  const rules = rulesButton(main, first);

  /** @type {(view: View, check?: Check) => void} */
  function draw(view, check) {
    if (view.seq < shown.seq || view.status !== "waiting") return;
    if (view.seq > shown.seq) announce("The table has changed.");
    [shown, unchecked] = [view, check ? check.unchecked : unchecked];
    const isPlain = view.format === 1 || (view.you && !view.seats[view.you.seat].key);
    const warning = game.whyNotMove(view) ?? unchecked ?? (isPlain && PLAIN_SEAT);
    const isElsewhere = satElsewhere(game, view);
    const news = [removal(game, view), declinedSeats(game, view)];
    const source = [view.seq, view.seats, view.expires_at, warning, isElsewhere, news, me()];
    if (drawn === (drawn = JSON.stringify(source))) return;
    if (view.you && !view.tournament) rememberSeat(view);
    else forgetSeat(view.id);
    redraw(
      room,
      isElsewhere && revealElsewhere(!game.whyNotMove(view)),
      !isElsewhere && warning && h("p", { class: "alert" }, warning),
      removal(game, view) && h("p", { class: "alert", role: "alert" }, removal(game, view)),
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

  /**
   * Asks the player about changes made in the host's name. They may have come from another device,
   * or from the server.
   * @type {(view: View, check: Check) => Promise<void>}
   */
  async function drawAndAsk(view, check) {
    draw(view, check);
    if (
      !check.changes.length ||
      !view.to_reveal.includes(view.you?.seat ?? -1) ||
      game.whyNotMove(view) ||
      game.mustRevealElsewhere
    )
      return;
    if (view.host !== me()?.id) return askAboutReplacedBots();
    const told = check.changes.map(({ bot }) => (bot ? "a bot was added" : "a seat was freed"));
    const isAgreed = await ask(main, {
      title: "Did you change this table?",
      text:
        `The record says that ${[...new Set(told)].join(" and ")} in your name, ` +
        "but not from this browser. If it was not you, do not play here.",
      answers: [
        ["Yes, that was me", true],
        ["No, cancel the table", false],
      ],
      no: "Not now",
      signal,
    });
    if (isAgreed) game.acceptChanges();
    if (isAgreed === false) await game.cancel();
  }

  async function askAboutReplacedBots() {
    const isAgreed = await ask(main, {
      title: "A bot has been replaced",
      text: "A bot that you saw at this table has gone, and the table has filled without it.",
      answers: [
        ["Play anyway", true],
        ["Leave", false],
      ],
      no: "Not now",
      signal,
    });
    if (isAgreed) game.acceptChanges();
    if (isAgreed === false) await game.leave();
  }

  /** @type {() => unknown} */
  let work;
  const once = attempt(alert, () => work());
  // All buttons share one `attempt`, so that only one request is in flight even when they are
  // redrawn.
  const act = (/** @type {() => unknown} */ asked) => () => ((work = asked), once());
  // A change of name causes no event, so poll for it.
  const refresh = () => game.look({ signal }).then(draw, () => {});
  const started = new AbortController();
  poll(refresh, NAMES_MS, started.signal);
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
      room,
      alert,
      naming,
    ),
  );
  return game.start({ onView: drawAndAsk, signal }).finally(() => started.abort());
}
