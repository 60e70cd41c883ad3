// Signing in as the operator. The token lasts only as long as its tab, so any of the desk's links
// can be opened without it.

/** @import { Child, Screen } from "../types.js" */

import { call } from "../lib/api.js";
import { alertLine, attempt, field, h } from "../lib/dom.js";
import { keepOperatorToken, operatorToken } from "../lib/operator.js";
import { hasCode } from "../lib/plain.js";
import { couldBeToken } from "../lib/token.js";

/** @param {string | undefined} token */
const isAccepted = async (token) =>
  couldBeToken(token ?? "") &&
  call("/disputes?limit=1", undefined, { token }).then(
    () => true,
    (error) => (hasCode(error, "unauthorized", "forbidden") ? false : Promise.reject(error)),
  );

/** @param {() => unknown} onSignedIn */
function signInForm(onSignedIn) {
  const alert = alertLine();
  const input = h("input", { type: "password", required: true, autocomplete: "off" });
  const onsubmit = attempt(alert, async () => {
    const token = input.value.trim();
    if (!(await isAccepted(token))) throw new Error("That is not the operator's token.");
    keepOperatorToken(token);
    onSignedIn();
  });
  return h(
    "form",
    { class: "panel stack", onsubmit },
    field("The operator's token", input),
    h("p", { class: "aside" }, "It is in the file operator-token, in the server's data folder."),
    alert,
    h("button", { class: "button primary" }, "Open the desk"),
  );
}

/**
 * Asks for the token unless the tab has it, and resolves once it has.
 * @type {(screen: Screen, otherwise?: Child) => Promise<void>}
 */
export async function signInAsOperator({ main }, otherwise) {
  if (await isAccepted(operatorToken())) return;
  keepOperatorToken(null);
  await new Promise((resolve) =>
    main.replaceChildren(
      h(
        "section",
        { class: "page narrow" },
        h("h1", {}, "The operator's desk"),
        signInForm(() => resolve(null)),
        otherwise,
      ),
    ),
  );
}

/**
 * Makes a screen ask for the operator's token first, if its address came from the desk.
 * @type {(show: (screen: Screen) => Promise<unknown>) => (screen: Screen) => Promise<unknown>}
 */
export const orAsOperator = (show) => async (screen) => {
  if (!screen.query.has("operator")) return show(screen);
  const query = new URLSearchParams(screen.query);
  query.delete("operator");
  const href = `${location.hash.split("?")[0]}?${query}`;
  await signInAsOperator(screen, h("a", { class: "button", href }, "Open it as a player"));
  return show(screen);
};
