// Tells a player which opponents sit under another key than last time. It is a notice, not a fault.

/** @import { Child, Game } from "../types.js" */

import { stored } from "../lib/api.js";
import { button, dialog, h } from "../lib/dom.js";

/** The entry that lists the games whose notice the player has dismissed. */
const DISMISSED = "keys-noticed";
const GAMES_KEPT = 100;

/** @returns {string[]} */
const dismissed = () => stored.get(DISMISSED) ?? [];

/** The seats that the notice is about, until it is dismissed. @param {Game} game */
export const seatsToNotice = ({ id, changedKeys }) => (dismissed().includes(id) ? [] : changedKeys);

/**
 * @param {HTMLElement} parent
 * @param {Game} game
 * @param {{ names: string[], onDismiss: () => void }} table
 * @returns {Child}
 */
export function changedKeysNotice(parent, game, { names, onDismiss }) {
  const seats = seatsToNotice(game);
  if (!seats.length) return null;
  const sentence = () => [
    seats.map((seat, index) => [index > 0 && " and ", h("bdi", {}, names[seat])]),
    `${seats.length > 1 ? " are" : " is"} not using the same key as last time.`,
  ];
  const explain = () => {
    const box = dialog(
      parent,
      "A different key",
      h("p", {}, sentence()),
      h(
        "p",
        {},
        "A player's key signs their moves. It changes when they sign out their other devices, " +
          "or play from a device or program that does not have it. It would also change if " +
          "somebody else sat down in their name.",
      ),
      h("p", {}, "Nothing is wrong with the deal. If it matters who you are playing, ask them."),
      h(
        "div",
        { class: "row" },
        button("Close", () => box.close()),
      ),
    );
  };
  const dismiss = () => {
    stored.set(DISMISSED, [game.id, ...dismissed()].slice(0, GAMES_KEPT));
    onDismiss();
  };
  return h(
    "div",
    { class: "verdict notice", role: "status" },
    h("p", {}, sentence()),
    button("Why?", explain, { class: "small" }),
    button("×", dismiss, { class: "small", "aria-label": "Dismiss" }),
  );
}
