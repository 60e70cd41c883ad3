// Draws the warnings from this browser's check. Each stays visible for as long as it applies.

/** @import { Board } from "../board/board.js" */
/** @import { Ruling } from "../tournament/game-ruling.js" */
/** @import { Child, Game, View } from "../types.js" */

import { me } from "../lib/api.js";
import { prose } from "../lib/cards.js";
import { button, dialog, h } from "../lib/dom.js";
import { rulingLine } from "../lib/rulings.js";
import { disputeButton } from "../screens/disputes.js";
import { checkList } from "../table/verdict.js";
import { directorsLine } from "../tournament/game-ruling.js";
import { changedKeysNotice, seatsToNotice } from "./changed-keys.js";

/** @param {Game} game */
const recoveryLink = ({ id }) =>
  h(
    "div",
    { class: "verdict" },
    h(
      "p",
      {},
      "Is this your game? ",
      h("a", { href: `#/recover/${id}` }, "Use your recovery code"),
    ),
  );

/**
 * @type {(board: Board, game: Game, table: { names: string[], isSeated: boolean,
 *   isPlaying: boolean, caution: string | null, failure: string, ended: View | null,
 *   ruling: Ruling, wayOn: Child, onDismiss: () => void }) => void} `ended` is the latest view,
 *   once the end is on show. `wayOn` leads from the game, once the player has no more to do in it.
 */
export function drawWarnings(
  board,
  game,
  { names, isSeated, isPlaying, caution, failure, ended, ruling, wayOn, onDismiss },
) {
  const { findings } = game;
  const title = `✗ Hand ${findings[0]?.hand} failed your browser's check`;
  // A player whose browser was cleared comes back to their public game as a spectator.
  const mayBeTheirs = isPlaying && !me() && !game.shareCode && !game.invite;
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
  const rulings = ended && [ended.ruled, ruling];
  board.put(
    board.warning,
    [findings, caution, failure, seatsToNotice(game), names, mayBeTheirs, rulings, !wayOn],
    () => [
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
          : [
              caution && h("p", { class: "verdict" }, caution),
              mayBeTheirs && recoveryLink(game),
              changedKeysNotice(board.root, game, { names, onDismiss }),
            ],
      ended && [rulingLine(ended, names), directorsLine(ended, ruling, { isBrief: true })],
      wayOn,
    ],
  );
}
