// The screen for a browser whose token the server no longer accepts. It never starts a new player
// without being asked.

import { reloadAt } from "../lib/address.js";
import { client } from "../lib/api.js";
import { button, h } from "../lib/dom.js";
import { recoveryForm } from "./recover.js";

/** @param {HTMLElement} main */
export function showSignedOut(main) {
  const startAfresh = () => {
    client.forgetPlayer();
    reloadAt("#/");
  };
  main.replaceChildren(
    h(
      "section",
      { class: "page narrow" },
      h("h1", {}, "This device has been signed out"),
      h(
        "p",
        { role: "alert" },
        "The server no longer knows this browser as ",
        h("bdi", {}, client.player?.name ?? "its player"),
        ". Your keys and receipts are still kept here. To sign in again, enter your recovery " +
          "code, or open a link from another of your devices.",
      ),
      recoveryForm(main, { next: location.hash || "#/" }),
      h(
        "div",
        { class: "row" },
        button("Try again", () => location.reload()),
        button("Start as a new player", startAfresh),
      ),
      h("p", { class: "aside" }, "A new player has none of your games or ratings."),
    ),
  );
}
