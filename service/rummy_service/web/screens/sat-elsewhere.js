// Sending a player back to the device on which they took their seat.

/** @import { Game, View } from "../types.js" */

import { UNOPENED_LINK, devices } from "../lib/device.js";
import { h, redraw } from "../lib/dom.js";

/**
 * Whether the reveal falls to another device. The player is told before the table fills, so that
 * they do not wait on the wrong one.
 * @type {(game: Game, view: View) => boolean}
 */
export function satElsewhere(game, { you, seats, to_reveal: toReveal }) {
  if (toReveal.length) return game.mustRevealElsewhere;
  return Boolean(you && seats[you.seat].key) && !game.saved.read().sittings.length;
}

/**
 * Says which device must be opened for the game to start. The server does not record which one sat
 * down, so this names the player's other devices.
 * @param {boolean} hasKey Whether this device can sign the seat's moves.
 */
export function revealElsewhere(hasKey) {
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
