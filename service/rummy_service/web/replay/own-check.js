// What a player needs to run a dispute's audit again without the server.

/** @import { Child, Game } from "../types.js" */

import { alertLine, h } from "../lib/dom.js";
import { exportButton, exportName, receiptsButton, receiptsName } from "./actions.js";

/**
 * A game that cannot be read has no export, and its receipts are then the whole proof.
 * @type {(game: Game, isReadable: boolean) => Child}
 */
export function ownCheck(game, isReadable) {
  const [alert, receipts] = [alertLine(), receiptsButton(game)];
  if (!isReadable && !receipts) return null;
  const command = [
    `rummy verify ${exportName(game.id)} --key KEY`,
    receipts && ` --receipt ${receiptsName(game.id)}`,
  ];
  return h(
    "section",
    { class: "panel" },
    h("h2", {}, "Check it yourself"),
    h(
      "p",
      { class: "aside" },
      isReadable
        ? "You need not take the server's word. Save the game, and anybody can audit it again."
        : "Keep your receipts. They prove what the server signed, whatever it says now.",
    ),
    h("div", { class: "row" }, isReadable && exportButton(game.id, alert), receipts),
    alert,
    isReadable &&
      h(
        "details",
        {},
        h("summary", {}, "How to audit it"),
        h("p", {}, "Install the Python client, and run this where you saved the files:"),
        h("p", {}, h("code", { translate: "no" }, command)),
        h(
          "p",
          {},
          "KEY is ",
          h("a", { href: "/v1/keys", target: "_blank" }, "the server's public key"),
          ". Never take it from somebody who sends you a file.",
        ),
      ),
  );
}
