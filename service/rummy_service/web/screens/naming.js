// The form in which a player changes their name.

import { call, me, rename, stored } from "../lib/api.js";
import { alertLine, attempt, field, h, redraw } from "../lib/dom.js";
import { poll } from "../lib/poll.js";

const REFRESH_MS = 5000;

/** Updates the stored name, which another device or the operator may have changed. */
export async function refreshName() {
  const before = me();
  if (!before) return;
  const { id, name } = await call("/players/me");
  // If this browser renamed the player meanwhile, the reply may hold the older name.
  const isCurrent = id === me()?.id && before.name === me()?.name;
  if (isCurrent && name !== before.name) stored.set("player", { ...me(), name });
}

/**
 * The field follows the player's name until they type in it. Only a name that they typed is ever
 * sent, so Save cannot undo a change made on another device.
 * @param {() => unknown} [onSaved]
 * @returns {HTMLElement & { showName: () => void }}
 */
export function nameForm(onSaved) {
  const [alert, saved] = [alertLine(), h("span", { role: "status" })];
  let isEdited = false;
  const input = h("input", {
    maxlength: 64,
    required: true,
    autocomplete: "nickname",
    oninput: () => {
      isEdited = true;
      redraw(saved);
    },
  });
  const showName = () => {
    const name = me()?.name ?? "";
    if (!isEdited && input.value !== name) input.value = name;
  };
  const onsubmit = attempt(alert, async () => {
    const typed = input.value;
    await (isEdited ? rename(typed) : refreshName());
    // The player may have typed on while that name was being saved.
    isEdited &&= input.value !== typed;
    showName();
    redraw(saved, !isEdited && "Saved.");
    await onSaved?.();
  });
  const form = h(
    "form",
    { class: "panel naming", onsubmit, onchange: onsubmit },
    h(
      "div",
      { class: "row bottom" },
      field("Your name", input),
      h("button", { class: "button" }, "Save"),
    ),
    saved,
    alert,
  );
  const gone = new AbortController();
  const follow = () => refreshName().then(showName, () => {});
  poll(() => (form.isConnected ? follow() : gone.abort()), REFRESH_MS, gone.signal);
  showName();
  follow();
  return Object.assign(form, { showName });
}
