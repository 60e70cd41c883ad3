// The desk's tools for players and apps: searching, suspending, erasing and deleting.

/** @import { Api, Child, Screen } from "../types.js" */

import { readdress } from "../lib/address.js";
import { warned } from "../lib/ask.js";
import { alertLine, attempt, button, field, h, select } from "../lib/dom.js";
import { callAsOperator, operatorToken } from "../lib/operator.js";
import { pagedList } from "../lib/paged.js";
import { confirmErasure } from "./erasure.js";

/** @param {Api["Player"]} player */
const playerRow = ({ id, name, suspended }) =>
  h(
    "li",
    {},
    h(
      "div",
      {},
      h("a", { href: `#/operator/${id}` }, h("bdi", {}, name ?? "A player with no name")),
      h("p", { class: "aside" }, `Player ${id}`),
    ),
    suspended && h("span", { class: "alert unbroken" }, "Suspended"),
  );

/** The search is kept in the address, so that Back returns to it. @param {Screen} screen */
export function playerSearch({ query, signal }) {
  const name = h("input", { type: "search", maxlength: 64, value: query.get("name") });
  const suspended = select(
    [
      ["", "All players"],
      ["true", "Suspended"],
      ["false", "Not suspended"],
    ],
    query.get("suspended"),
    { onchange: search },
  );
  const found = h("div");

  /** @param {Event} [event] */
  function search(event) {
    event?.preventDefault();
    const chosen = Object.entries({ name: name.value.trim(), suspended: suspended.value });
    const terms = new URLSearchParams(chosen.filter(([, value]) => value));
    readdress(signal, `#/operator?${new URLSearchParams([["tab", "players"], ...terms])}`);
    found.replaceChildren(
      pagedList({
        path: `/players?${terms}`,
        token: operatorToken(),
        size: 20,
        empty: "No player fits.",
        row: playerRow,
      }),
    );
  }

  search();
  return [
    h(
      "form",
      { class: "row bottom", role: "search", onsubmit: search },
      field("Name", name),
      field("Show", suspended),
      h("button", { class: "button" }, "Search"),
    ),
    found,
  ];
}

/** @type {(main: HTMLElement, player: Api["Player"], onChange: () => unknown) => HTMLElement} */
export function playerPanel(main, { id, name, suspended }, onChange) {
  const alert = alertLine();
  const who = () => h("bdi", {}, name ?? "This player");
  /** @type {(path: string, method: string, question?: () => Promise<unknown>) => () => unknown} */
  const action = (path, method, question) =>
    attempt(alert, async () => {
      if (question && !(await question())) return;
      await callAsOperator(`/players/${id}${path}`, method);
      await onChange();
    });
  const suspend = action("/suspension", "PUT", () =>
    warned(
      main,
      "Suspend this player?",
      "They can then only read, or erase their name or themself. Their clocks run on.",
      "Yes, suspend them",
    ),
  );
  const eraseName = action("/name", "DELETE", () =>
    warned(
      main,
      "Erase this name?",
      [
        who(),
        " loses that name everywhere, in past games too, and keeps their games and ratings. " +
          "They can choose another name unless they are suspended.",
      ],
      "Yes, erase the name",
    ),
  );
  const erase = action("", "DELETE", () =>
    confirmErasure(main, {
      title: "Erase this player?",
      text: [who(), " can never sign in again."],
      whose: "Their",
      yes: "Yes, erase them",
    }),
  );
  return h(
    "section",
    { class: "panel" },
    h("h2", {}, h("bdi", {}, name ?? "A player with no name")),
    h("p", { class: "aside" }, `Player ${id}`),
    suspended && h("p", { class: "alert" }, "Suspended"),
    h(
      "div",
      { class: "row" },
      suspended
        ? button("Lift the suspension", action("/suspension", "DELETE"))
        : button("Suspend", suspend, { class: "danger" }),
      name !== null && button("Erase the name", eraseName, { class: "danger" }),
      button("Erase the player", erase, { class: "danger" }),
    ),
    alert,
  );
}

/** @type {(screen: Screen, onChange: () => unknown) => Child} */
export function appList({ main }, onChange) {
  const alert = alertLine();
  /** @param {Api["App"]} app */
  const row = ({ id, name }) => {
    const remove = attempt(alert, async () => {
      const text = [
        h("bdi", {}, name),
        " loses its token. Its players and their games stay. " + "This cannot be undone.",
      ];
      if (!(await warned(main, "Delete this app?", text, "Yes, delete it"))) return;
      await callAsOperator(`/apps/${id}`, "DELETE");
      await onChange();
    });
    return h(
      "li",
      {},
      h("div", {}, h("bdi", {}, name), h("p", { class: "aside" }, `App ${id}`)),
      button("Delete", remove, { class: "small danger" }),
    );
  };
  return [
    alert,
    pagedList({ path: "/apps?", token: operatorToken(), size: 20, empty: "There is no app.", row }),
  ];
}
