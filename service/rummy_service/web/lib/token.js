// Signing in with a token from the operator. Where sign-up is closed, that is a newcomer's way in.

/** @import { Client } from "/client/index.js" */

import { alertLine, attempt, button, dialog, field, h } from "./dom.js";

/**
 * The browser would refuse to put any other character in a header.
 * @param {string} text
 */
export const couldBeToken = (text) => /^[!-~]+$/.test(text);

/**
 * Resolves to whether the client has become the token's player.
 * @type {(client: Pick<Client, "call" | "become">, title: string, text: string)
 *   => Promise<boolean>}
 */
export function askForToken(client, title, text) {
  return new Promise((resolve) => {
    const alert = alertLine();
    const input = h("input", { type: "password", required: true, autocomplete: "off" });
    const onsubmit = attempt(alert, async () => {
      const token = input.value.trim();
      if (!couldBeToken(token)) throw new Error("That is not a token. Copy it again, whole.");
      await client.become({ ...(await client.call("/players/me", undefined, { token })), token });
      resolve(true);
      box.close();
    });
    const box = dialog(
      document.getElementById("screen") ?? document.body,
      title,
      h("p", {}, text),
      h(
        "form",
        { class: "stack", method: "post", onsubmit },
        field("Your token", input),
        alert,
        h(
          "div",
          { class: "row" },
          h("button", { class: "button primary" }, "Sign in"),
          button("Cancel", () => box.close()),
        ),
      ),
      !location.hash.startsWith("#/recover") &&
        h(
          "p",
          { class: "aside" },
          "Played here before? ",
          h("a", { href: "#/recover" }, "Use your recovery code"),
        ),
    );
    box.addEventListener("close", () => resolve(false));
    // The router removes the dialog, which then has no `close` event.
    addEventListener("hashchange", () => resolve(false), { once: true });
  });
}
