// Signing in with a recovery code, on a new device or on one that has been signed out.

/** @import { Screen } from "../types.js" */

import { readdress, reloadAt } from "../lib/address.js";
import { client, me } from "../lib/api.js";
import { defaultLabel } from "../lib/device.js";
import { alertLine, attempt, button, field, h } from "../lib/dom.js";
import { hasCode } from "../lib/plain.js";
import { askForToken } from "../lib/token.js";
import { offerCodeForNewKey } from "./recovery-code.js";

/**
 * A scanner app may copy the QR code's link instead of opening it, so accept that too.
 * @param {string} pasted
 */
const codeIn = (pasted) => pasted.split("#/recover?code=").at(-1) ?? "";

/** @param {unknown} error */
function explain(error) {
  if (hasCode(error, "rate_limited"))
    throw new Error("Too many codes have been tried from here. Please wait, and try again.");
  throw error;
}

/**
 * @param {HTMLElement} main
 * @param {{ code?: string, next: string }} given `next` is the address to go to afterwards.
 */
export function recoveryForm(main, { code, next }) {
  const alert = alertLine();
  const input = h("input", {
    name: "password",
    type: "password",
    value: code,
    required: true,
    autocomplete: "current-password",
    autocapitalize: "characters",
    autocorrect: "off",
    spellcheck: "false",
  });
  const show = h("input", {
    type: "checkbox",
    onchange: () => (input.type = show.checked ? "text" : "password"),
  });
  const revoke = h("input", { type: "checkbox" });
  const onsubmit = attempt(alert, async () => {
    const revokeOthers = revoke.checked;
    await client
      .recover(codeIn(input.value), { label: defaultLabel(), revokeOthers })
      .catch(explain);
    if (revokeOthers) await offerCodeForNewKey(main);
    reloadAt(next);
  });
  const useToken = async () => {
    const text =
      "Enter a token only if this server's operator made it for you. Whoever else has it can see " +
      "this player's cards.";
    if (await askForToken(client, "Sign in with a token", text)) reloadAt(next);
  };
  return h(
    "form",
    { class: "panel", method: "post", onsubmit },
    field("Recovery code", input),
    h("label", { class: "tick" }, show, "Show the code"),
    h("label", { class: "tick" }, revoke, "Sign out my other devices, as one is lost"),
    alert,
    h(
      "div",
      { class: "row" },
      h("button", { class: "button primary" }, "Bring back my player"),
      button("I was given a token", useToken),
    ),
  );
}

/** @param {Screen} screen */
export function recoverScreen({ main, id, query, signal }) {
  const code = query.get("code") ?? undefined;
  // A scanned code comes in the address, and must not stay there.
  if (code) readdress(signal, "#/recover");
  const former = me();
  main.replaceChildren(
    h(
      "section",
      { class: "page narrow" },
      h("h1", {}, "Bring back your player"),
      h(
        "p",
        {},
        code
          ? "Go on only if this code is your own. Whoever made it can see this player's cards."
          : "Type or paste your recovery code, or scan its QR code with this device's camera.",
      ),
      former &&
        h(
          "p",
          { class: "alert" },
          "This browser plays as ",
          h("bdi", {}, former.name ?? "a player with no name"),
          ". Another player's code sets that player aside. You can switch back under My games.",
        ),
      recoveryForm(main, { code, next: id ? `#/game/${id}` : "#/" }),
      h(
        "p",
        { class: "aside" },
        "No code? On a device where you still play, open My games, then Devices and recovery.",
      ),
    ),
  );
}
