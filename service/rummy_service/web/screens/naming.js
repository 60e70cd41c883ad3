// The form in which a player changes their name.

import { call, me, rename, stored } from "../lib/api.js";
import { alertLine, attempt, field, h } from "../lib/dom.js";

/** Updates the stored name, which another device or the operator may have changed. */
export async function refreshName() {
  const { id, name } = await call("/players/me");
  if (id === me()?.id) stored.set("player", { ...me(), name });
}

/** @param {() => unknown} [onSaved] */
export function nameForm(onSaved) {
  const [alert, saved] = [alertLine(), h("span", { class: "aside", role: "status" })];
  const input = h("input", {
    value: me()?.name ?? "",
    maxlength: 64,
    required: true,
    autocomplete: "nickname",
  });
  const onsubmit = attempt(alert, async () => {
    saved.textContent = "";
    await rename(input.value);
    saved.textContent = "Saved.";
    await onSaved?.();
  });
  return h(
    "form",
    { class: "panel", onsubmit, onchange: onsubmit },
    h(
      "div",
      { class: "row bottom" },
      field("Your name", input),
      h("button", { class: "button" }, "Save"),
    ),
    saved,
    alert,
  );
}
