// Makes a link to a moment of a replay, after telling the player what the link will expose.

/** @import { Game, View } from "../types.js" */
/**
 * @typedef {{ text: string, make: () => Promise<Record<string, string>>,
 *   undo?: () => Promise<unknown> }} Sharing
 *   `make` returns the link's extra query parameters.
 */

import { alertLine, attempt, button, copyButton, dialog, field, h, redraw } from "../lib/dom.js";
import { packed } from "../lib/packed.js";

const LONGEST_LINK = 900_000;
const SHOWS = "the players' names, every move, and every card of the finished hands";

/** @type {(game: Game, view: View | null) => Sharing} */
export function sharingGame(game, view) {
  if (view?.visibility === "public")
    return {
      text: `This game is public, so anyone can already see ${SHOWS}.`,
      make: async () => ({}),
    };
  if (game.shareCode)
    return {
      text: `The link passes on the one that you were given. It shows ${SHOWS}.`,
      make: async () => ({}),
    };
  if (view?.tournament && game.invite)
    return {
      text:
        "The link passes on the tournament's invite. Whoever has it can see all its games, " +
        "and enter it while it takes entries.",
      make: async () => ({}),
    };
  if (view?.tournament && !view.you)
    return {
      text: "The link works only for the tournament's entrants and its director.",
      make: async () => ({}),
    };
  const entry = `share.${game.id}`;
  return {
    text:
      "This game is private. Whoever has the link can see all of it, not just this moment: " +
      `${SHOWS}. They can watch the rest of it too, but see no hidden card.`,
    // A game has a limited number of shares, so all links from this tab reuse one.
    async make() {
      const [kept, live] = [
        JSON.parse(sessionStorage.getItem(entry) ?? "null"),
        await game.shares(),
      ];
      const made = live.some(({ id }) => id === kept?.id) ? kept : await game.share();
      sessionStorage.setItem(entry, JSON.stringify(made));
      return { share: made.share };
    },
    undo: async () => Promise.all((await game.shares()).map(({ id }) => game.revokeShare(id))),
  };
}

/** @type {(file: Blob) => Sharing} */
export const sharingFile = (file) => ({
  text:
    "The link holds the whole file, so it is long. Whoever has it can see every move, " +
    "and every card of the finished hands.",
  async make() {
    const text = await packed(file);
    if (text.length > LONGEST_LINK)
      throw new Error("This file is too large for a link. Send the file itself.");
    return { file: text };
  },
});

/**
 * @type {(parent: HTMLElement, sharing: Sharing, address: (more: Record<string,
 *   string>) => string) => void}
 */
export function showSharing(parent, { text, make, undo }, address) {
  const [made, alert] = [h("div", { class: "row bottom" }), alertLine()];
  const create = attempt(alert, async () => {
    const link = `${location.origin}/#${address(await make()).replace(/&?operator=1/, "")}`;
    const input = h("input", { readonly: true, value: link, onfocus: () => input.select() });
    redraw(
      made,
      field("Link", input),
      copyButton("Copy", () => link),
    );
  });
  const withdraw = attempt(alert, async () => {
    await undo?.();
    redraw(made, h("p", { role: "status" }, "No link to this game works any more."));
  });
  const box = dialog(
    parent,
    "Share this moment",
    h("p", {}, text),
    made,
    alert,
    h(
      "div",
      { class: "row" },
      button("Make the link", create, { class: "primary" }),
      undo && button("Withdraw all links", withdraw),
      button("Close", () => box.close()),
    ),
  );
}
