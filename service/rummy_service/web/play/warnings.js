// Draws the warnings from this browser's check. Each stays visible for as long as it applies.

/** @import { Board } from "../board/board.js" */
/** @import { Game } from "../types.js" */

import { prose } from "../lib/cards.js";
import { button, dialog, h } from "../lib/dom.js";
import { disputeButton } from "../screens/disputes.js";
import { checkList } from "../table/sheet.js";

/**
 * @type {(board: Board, game: Game, table: { names: string[], isSeated: boolean, caution: string
 *   | null, failure: string }) => void}
 */
export function drawWarnings(board, game, { names, isSeated, caution, failure }) {
  const { findings } = game;
  const title = `✗ Hand ${findings[0]?.hand} failed your browser's check`;
  const explain = () => {
    const box = dialog(
      board.root,
      title,
      checkList(findings.map(({ text }) => ({ ok: false, text: prose(text, names) }))),
      h(
        "div",
        { class: "row" },
        isSeated && disputeButton(board.root, game, findings[0].hand),
        button("Close", () => box.close()),
      ),
    );
  };
  board.put(board.warning, [findings, caution, failure], () =>
    findings.length
      ? h(
          "div",
          { class: "verdict bad", role: "alert" },
          h(
            "p",
            { class: "clipped" },
            h("strong", {}, title),
            " ",
            prose(findings.map(({ text }) => text).join(" "), names),
          ),
          button("Details", explain, { class: "small" }),
          isSeated && disputeButton(board.root, game, findings[0].hand),
        )
      : failure
        ? h(
            "div",
            { class: "verdict bad", role: "alert" },
            h("p", {}, failure),
            button("Reload", () => location.reload(), { class: "small" }),
          )
        : caution && h("p", { class: "verdict" }, caution),
  );
}
