// The table's menu.

/** @import { Board } from "../board/board.js" */
/** @import { Game, View } from "../types.js" */

import { openSide } from "../board/side.js";
import { stored } from "../lib/api.js";
import { confirmed } from "../lib/ask.js";
import { isMuted } from "../lib/chime.js";
import { button, dialog, field, h, select } from "../lib/dom.js";
import { showRules } from "../rules/table-rules.js";
import { showDeviceLink } from "../screens/linking.js";
import { backLink } from "../tournament/at-table.js";
import { PACES } from "./pace.js";

/** @type {(board: Board, game: Game, view: View, resign: () => void) => void} */
export function showMenu(board, game, view, resign) {
  const { you, seats, status, tournament } = view;
  const pace = select(
    Object.keys(PACES).map((name) => [name, name]),
    stored.get("pace") ?? "steady",
    { onchange: () => stored.set("pace", pace.value) },
  );
  const sound = h("input", {
    type: "checkbox",
    checked: !isMuted(),
    onchange: () => stored.set("muted", !sound.checked),
  });
  const isPlaying =
    you && status === "playing" && !seats[you.seat].resigned && !seats[you.seat].eliminated;
  const instead = (/** @type {() => unknown} */ act) => () => {
    box.close();
    act();
  };
  const askToResign = async () =>
    (await confirmed(
      board.root,
      "Resign?",
      "A bot will play your seat, and you cannot come back or win." +
        (tournament ? " In a tournament that is a forfeit, unless a partner plays on." : ""),
      "Yes, resign",
    )) && resign();
  const box = dialog(
    board.root,
    "Menu",
    field("Pace of other players' moves", pace),
    h("label", { class: "tick" }, sound, "A sound when it is your turn"),
    h(
      "div",
      { class: "grid" },
      button(
        "Moves so far",
        instead(() => openSide(board, "The game so far")),
      ),
      button(
        "Rules",
        instead(() => showRules(board.root, view)),
      ),
      backLink(game),
      isPlaying && [
        button(
          "Another device",
          instead(() => showDeviceLink(board.root, game.id)),
        ),
        button("Resign", instead(askToResign), { class: "danger" }),
      ],
    ),
    h(
      "div",
      { class: "row" },
      button("Back to the table", () => box.close(), { class: "primary" }),
    ),
  );
}
