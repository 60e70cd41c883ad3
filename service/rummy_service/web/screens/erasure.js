// Erasing a player. The player and the operator are told the same about what goes and what stays.

/** @import { Child, Screen } from "../types.js" */

import { reloadAt } from "../lib/address.js";
import { call, client, me } from "../lib/api.js";
import { ask, warned } from "../lib/ask.js";
import { alertLine, attempt, button, h } from "../lib/dom.js";

/** @type {(title: string, lines: string[]) => Child} */
const list = (title, lines) => [
  h("h3", {}, title),
  h(
    "ul",
    { class: "advice" },
    lines.map((line) => h("li", {}, line)),
  ),
];

/**
 * @param {HTMLElement} parent
 * @param {{ title: string, text: Child, whose: "Your" | "Their", yes: string }} question
 */
export function confirmErasure(parent, { title, text, whose, yes }) {
  const who = whose === "Your" ? "you" : "they";
  return ask(parent, {
    title,
    text: [text, " This cannot be undone."],
    details: [
      list("What goes", [
        `${whose} name, and all text that ${who} wrote.`,
        `${whose} recovery code. Every device is signed out.`,
        `${whose} places on the leaderboards.`,
        `${whose} seats: games in play are resigned.`,
      ]),
      list("What stays", [
        `${whose} games, without a name, so that others can still check them.`,
        `${whose} disputes' receipts and reports.`,
        "Whatever is in the server's backups.",
      ]),
    ],
    answers: [[yes, true]],
    look: "danger",
    no: "No",
  });
}

/** @type {(main: HTMLElement) => HTMLElement} */
export function erasurePanel(main) {
  const alert = alertLine();
  const eraseName = attempt(alert, async () => {
    const isAgreed = await warned(
      main,
      "Erase your name?",
      "It goes from all your games, past ones too. You keep your games and your ratings.",
      "Yes, erase my name",
    );
    if (!isAgreed) return;
    await call("/players/me/name", undefined, { method: "DELETE" });
    location.reload();
  });
  const erase = attempt(alert, async () => {
    const isAgreed = await confirmErasure(main, {
      title: "Erase your player?",
      text: ["You will never play as ", h("bdi", {}, me()?.name ?? "this player"), " again."],
      whose: "Your",
      yes: "Yes, erase me",
    });
    if (!isAgreed) return;
    await client.erase();
    reloadAt("#/erased");
  });
  return h(
    "section",
    { class: "panel" },
    h("h2", {}, "Leaving"),
    h(
      "div",
      { class: "row" },
      me()?.name && button("Erase my name", eraseName),
      button("Erase my player", erase, { class: "danger" }),
    ),
    alert,
  );
}

/** @param {Screen} screen */
export function erasedScreen({ main }) {
  // Back can lead here after the browser has got a new player.
  if (me()) return location.replace("#/");
  return main.replaceChildren(
    h(
      "section",
      { class: "page narrow" },
      h("h1", {}, "Your player has been erased"),
      h("p", {}, "If you play again, you start as a new guest."),
      h("a", { class: "button", href: "#/" }, "Back to the start"),
    ),
  );
}
