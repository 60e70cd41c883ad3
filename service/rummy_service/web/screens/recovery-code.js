// Making a recovery code, and offering one. The code lives only in its dialog, and is never stored.

/** @import { Api, Listing, Page, View } from "../types.js" */

import { canSign } from "/client/index.js";
import { call, client, everyPage, me, stored } from "../lib/api.js";
import { confirmed } from "../lib/ask.js";
import { alertLine, attempt, button, copyButton, dialog, field, h } from "../lib/dom.js";
import { download } from "../lib/download.js";
import { qrCode } from "../lib/qr.js";

/** The entry that holds the id of the player who has had the offer. */
const OFFERED = "recovery-offered";
const RECENT_GAMES = 50;

/** @returns {Promise<boolean>} */
export const hasRecovery = async () => (await call("/players/me")).has_recovery;

export const noteOffered = () => stored.set(OFFERED, me()?.id);

/** @type {(code: string, name: string) => string} */
const fileText = (code, name) => `Your Rummy recovery code

    ${code}

It brings back the player ${name} on any device.
Open ${location.origin}/#/recover and type it in.

Whoever has this code can play as you, so show it to nobody.
It stops working when you make a new one.
`;

/**
 * Password managers offer to save a form that has a name and a new password, once it has been
 * submitted and has left the page. Some browsers can also be asked directly.
 * @type {(code: string, name: string) => HTMLElement}
 */
function passwordForm(code, name) {
  const username = h("input", { name: "username", autocomplete: "username", value: name });
  const password = h("input", {
    name: "password",
    type: "password",
    autocomplete: "new-password",
    value: code,
    // A password manager may put a password of its own making here, which would recover nothing.
    oninput: () => (password.value = code),
  });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    const { PasswordCredential } = /** @type {any} */ (window);
    if (PasswordCredential)
      navigator.credentials
        .store(new PasswordCredential({ id: username.value || name, password: code }))
        .catch(() => {});
    const advice = h(
      "p",
      { class: "aside", role: "status", tabindex: -1 },
      "If your password manager did not offer to save the code, copy it there or save the file.",
    );
    form.replaceWith(advice);
    advice.focus();
  };
  const form = h(
    "form",
    { class: "stack", method: "post", onsubmit },
    h("div", { class: "row" }, field("Saved as", username), field("Password", password)),
    h("button", { class: "button primary" }, "Save in my password manager"),
  );
  return form;
}

/** @type {(parent: HTMLElement, code: string) => HTMLDialogElement} */
function showCode(parent, code) {
  const name = me()?.name ?? `Player ${me()?.id}`;
  const link = `${location.origin}/#/recover?${new URLSearchParams({ code })}`;
  const qr = qrCode(link, "The recovery code as a QR code");
  const saveFile = () => download("rummy-recovery-code.txt", fileText(code, name), "text/plain");
  const box = dialog(
    parent,
    "Your recovery code",
    h(
      "p",
      {},
      "Save it now, away from this device: it is not shown again. " +
        "Whoever has it can play as you.",
    ),
    h("p", { class: "code", translate: "no" }, code),
    passwordForm(code, name),
    h(
      "div",
      { class: "grid" },
      button("Save as a file", saveFile),
      copyButton("Copy", () => code),
    ),
    h(
      "details",
      { ontoggle: () => qr.scrollIntoView({ block: "center" }) },
      h("summary", {}, "Show it as a QR code"),
      qr,
    ),
    h(
      "div",
      { class: "row" },
      button("Done", () => box.close()),
    ),
  );
  return box;
}

/**
 * Makes a code and shows it. Resolves when the player has closed it.
 * @param {HTMLElement} parent
 */
export async function makeCode(parent) {
  const box = showCode(parent, await client.recoveryCode());
  noteOffered();
  await new Promise((resolve) => box.addEventListener("close", resolve));
}

/**
 * Like `makeCode`, but asks first if the new code would replace another.
 * @param {HTMLElement} parent
 */
export async function makeOrReplaceCode(parent) {
  const isAgreed =
    !(await hasRecovery()) ||
    (await confirmed(
      parent,
      "Replace your recovery code?",
      "The code that you have now will stop working.",
      "Yes, make a new code",
    ));
  if (isAgreed) await makeCode(parent);
}

/**
 * Follows the signing out of all other devices, which gives the player a new key.
 * @param {HTMLElement} parent
 */
export async function offerCodeForNewKey(parent) {
  if (!(await canSign())) return;
  const isAgreed = await confirmed(
    parent,
    "Make a new recovery code?",
    "Your other devices are signed out, and you have a new key. If you lose this device, you " +
      "will need a new code to play on. It replaces any earlier one.",
    "Yes, make a new code",
  );
  if (isAgreed) await makeCode(parent);
}

/** @param {Listing | View} game */
export const isWithPeople = ({ status, seats }) =>
  (status === "playing" || status === "finished") &&
  seats.some(({ player }) => player && player === me()?.id) &&
  seats.some(({ player }) => player && player !== me()?.id);

async function hasSomethingToLose() {
  /** @type {[Page<Listing>, Api["RecordLine"][], Page<Api["TournamentListing"]>]} */
  const [games, record, tournaments] = await Promise.all([
    call(`/games?player=me&limit=${RECENT_GAMES}`),
    everyPage(`/players/${me()?.id}/record`),
    call("/tournaments?player=me&limit=1"),
  ]);
  return (
    tournaments.items.length > 0 ||
    games.items.some(isWithPeople) ||
    record.some(({ rating }) => rating)
  );
}

/**
 * Whether the player has something to lose, has no code, and has not been offered one here.
 * @param {() => boolean | Promise<boolean>} hasStake
 */
async function isDue(hasStake) {
  if (!me() || stored.get(OFFERED) === me()?.id || !(await canSign())) return false;
  try {
    return (await hasStake()) && !(await hasRecovery());
  } catch {
    // The offer must not keep a screen from opening. It stays due for the next one.
    return false;
  }
}

/** @param {View} [view] A game to judge by, in place of the player's history. */
export const isOfferDue = (view) => isDue(view ? () => isWithPeople(view) : hasSomethingToLose);

export const isOfferDueToEntrant = () => isDue(() => true);

/** @type {(parent: HTMLElement) => HTMLElement} */
export function recoveryOffer(parent) {
  const alert = alertLine();
  const accept = attempt(alert, async () => {
    await makeOrReplaceCode(parent);
    offer.remove();
  });
  const decline = () => {
    noteOffered();
    offer.remove();
  };
  const offer = h(
    "section",
    { class: "panel offer", "aria-label": "Keep your player" },
    h(
      "p",
      {},
      h("strong", {}, "Keep your games and ratings. "),
      "A recovery code brings them back if this device is lost or cleared. " +
        "You can also get one later, under My games.",
    ),
    h(
      "div",
      { class: "row" },
      button("Get my recovery code", accept, { class: "small" }),
      button("Not now", decline, { class: "small" }),
    ),
    alert,
  );
  return offer;
}
