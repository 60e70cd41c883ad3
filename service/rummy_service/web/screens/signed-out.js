// The screen for a browser whose token the server no longer accepts. It never starts a new player
// without being asked.

import { client } from "../lib/api.js";
import { button, h } from "../lib/dom.js";

/** @param {HTMLElement} main */
export function showSignedOut(main) {
  const startAfresh = () => {
    client.forgetPlayer();
    history.replaceState(null, "", "#/");
    location.reload();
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
        ". To sign in again, open a link from another of your devices. " +
          "This browser still keeps your receipts and the keys of your games.",
      ),
      h(
        "div",
        { class: "row" },
        button("Try again", () => location.reload(), { class: "primary" }),
        button("Start as a new player", startAfresh),
      ),
    ),
  );
}
