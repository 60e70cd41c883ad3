// Opens the side panel in a dialog, for screens too small to show it beside the table.

/** @import { Board } from "./board.js" */

import { button, dialog, h } from "../lib/dom.js";

/** @type {(board: Board, title: string, back?: string) => void} */
export function openSide({ root, side }, title, back = "Back to the table") {
  const borrowed = [...side.children];
  const box = dialog(
    root,
    title,
    borrowed,
    h(
      "div",
      { class: "row" },
      button(back, () => box.close(), { class: "primary" }),
    ),
  );
  box.addEventListener("close", () => side.append(...borrowed));
}
