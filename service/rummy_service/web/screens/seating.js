// Who sits at a waiting table, and whose share of the shuffle it still needs.

/** @import { Child, Seat, View } from "../types.js" */

import { me } from "../lib/api.js";
import { prose, seatNames } from "../lib/cards.js";
import { countdown } from "../lib/countdown.js";
import { h } from "../lib/dom.js";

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

/** @param {View} view */
export const waitingToShuffle = ({ to_reveal: late, seats }) =>
  prose(
    "Every seat is taken. " +
      `Waiting for ${late.map((seat) => `seat ${seat}`).join(" and ")} to add to the shuffle…`,
    seatNames(seats),
  );

/** @param {View} view */
export function withoutHost({ host, seats, you }) {
  const outlook = seats.some((seat) => !seat.player && seat.reserved_for === host)
    ? "It is kept for them, so the game cannot start unless they come back."
    : "The game still starts if people fill the table, but only the host can add a bot.";
  return h(
    "p",
    { class: "alert", role: "alert" },
    `The host has left their seat. ${outlook} You can wait, or ${you ? "leave and " : ""}`,
    h("a", { href: "#/new" }, "set a table of your own"),
    ".",
  );
}

/** @param {View} view */
export const timeToShuffle = ({ to_reveal: late, expires_at: limit }) =>
  late.length > 0 &&
  limit &&
  h("p", {}, "The table is cancelled unless that is done within ", countdown(limit), ".");
