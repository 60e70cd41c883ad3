// The devices screen: a player's devices, their recovery code, their key, and erasure.

/** @import { Api, Screen } from "../types.js" */

import { canSign } from "/client/index.js";
import { reloadAt } from "../lib/address.js";
import { client, signIn } from "../lib/api.js";
import { warned } from "../lib/ask.js";
import { devices, labelThisDevice } from "../lib/device.js";
import { alertLine, attempt, button, dialog, field, h, redraw } from "../lib/dom.js";
import { poll } from "../lib/poll.js";
import { dated } from "../lib/time.js";
import { erasurePanel } from "./erasure.js";
import { arriveByLink, showDeviceLink } from "./linking.js";
import { refreshName } from "./naming.js";
import { hasRecovery, makeOrReplaceCode, offerCodeForNewKey } from "./recovery-code.js";

/** Reports show this many of a key's digits. */
const KEY_DIGITS = 16;
const REFRESH_MS = 5000;

/** @typedef {{ main: HTMLElement, refresh: () => Promise<void> }} Page */

/** @param {Api["Token"]} device */
const labelOf = ({ label }) => label ?? "A device with no name";

/** @type {(page: Page, device: Api["Token"]) => void} */
function showRenaming({ main, refresh }, { id, label }) {
  const [alert, input] = [alertLine(), h("input", { value: label, maxlength: 64, required: true })];
  const onsubmit = attempt(alert, async () => {
    await client.renameToken(id, input.value);
    await refresh();
    box.close();
  });
  const box = dialog(
    main,
    "Rename this device",
    h(
      "form",
      { class: "stack", onsubmit },
      field("Name", input),
      alert,
      h(
        "div",
        { class: "row" },
        h("button", { class: "button primary" }, "Save"),
        button("Cancel", () => box.close()),
      ),
    ),
  );
  input.select();
}

/** @type {(page: Page, device: Api["Token"], alert: HTMLElement) => HTMLElement} */
function deviceRow(page, device, alert) {
  const { id, created_at: addedAt, current } = device;
  const signOut = attempt(alert, async () => {
    const text = [
      h("bdi", {}, labelOf(device)),
      " can then no longer play as you, but it keeps your key. " +
        "If it is lost or stolen, sign out all other devices instead.",
    ];
    if (await warned(page.main, "Sign that device out?", text, "Yes, sign it out"))
      await client.revokeToken(id).then(page.refresh);
  });
  return h(
    "li",
    { class: "device" },
    h(
      "div",
      {},
      h("bdi", {}, labelOf(device)),
      current && h("strong", {}, " (this device)"),
      addedAt && h("p", { class: "aside" }, `Added ${dated(addedAt)}`),
    ),
    h(
      "div",
      { class: "row" },
      button("Rename", () => showRenaming(page, device), { class: "small", "data-key": id }),
      !current && button("Sign out", signOut, { class: "small" }),
    ),
  );
}

/** @param {Page} page */
async function devicesPanel(page) {
  const { main, refresh } = page;
  const alert = alertLine();
  const add = () => showDeviceLink(main).addEventListener("close", attempt(alert, refresh));
  const signOutOthers = attempt(alert, async () => {
    const isAgreed = await warned(
      main,
      "Sign out all other devices?",
      "Only this device can then play as you, and any recovery code stops working. You get a new " +
        "key for later games, because a lost device still has the old one. Your opponents will " +
        "see that it has changed.",
      "Yes, sign them out",
    );
    if (!isAgreed) return;
    await client.signOutOthers();
    await offerCodeForNewKey(main);
    await refresh();
  });
  return h(
    "section",
    { class: "panel" },
    h("h2", {}, "Your devices"),
    h(
      "ul",
      { class: "games" },
      (await devices()).map((device) => deviceRow(page, device, alert)),
    ),
    h(
      "div",
      { class: "row" },
      button("Add a device", add, { class: "primary", "data-key": "add" }),
      button("Sign out all others", signOutOthers, { "data-key": "others" }),
    ),
    alert,
  );
}

/** @param {Page} page */
async function recoveryPanel({ main, refresh }) {
  const [alert, hasCode] = [alertLine(), await hasRecovery()];
  const make = attempt(alert, () => makeOrReplaceCode(main).then(refresh));
  return h(
    "section",
    { class: "panel" },
    h("h2", {}, "Recovery code"),
    h(
      "p",
      {},
      hasCode
        ? "You have a recovery code. It cannot be shown again, so make a new one if you lost it."
        : "You have no recovery code. If you lose your devices or their browsers are cleared, " +
            "only a code brings back your games and ratings.",
    ),
    h(
      "div",
      { class: "row" },
      (await canSign()) &&
        button(hasCode ? "Make a new code" : "Make a recovery code", make, {
          class: !hasCode && "primary",
          "data-key": "code",
        }),
      h("a", { class: "button", href: "#/recover" }, "Use a code"),
    ),
    alert,
  );
}

async function keyPanel() {
  const key = (await canSign()) && (await client.publicKey());
  return h(
    "section",
    { class: "panel" },
    h("h2", {}, "Your key"),
    key
      ? [
          h("p", { class: "code", translate: "no" }, key.slice(0, KEY_DIGITS)),
          h(
            "p",
            { class: "aside" },
            "It signs your moves, and is no secret. A game's report shows these digits for your " +
              "seat. If another of your devices shows other digits, link it again from here.",
          ),
          h("details", {}, h("summary", {}, "The whole key"), h("code", {}, key)),
        ]
      : h(
          "p",
          {},
          "This browser cannot sign moves, so it has no key and cannot make a recovery code. " +
            "That takes a recent browser, and an address that starts with https.",
        ),
  );
}

/** Lists the players whom a link, a code or a fresh start has set aside, so that none is lost. */
function formerPlayersPanel() {
  const rows = client.formerPlayers.map((player) => {
    const become = () => {
      client.become(player);
      reloadAt("#/");
    };
    return h(
      "li",
      {},
      h("bdi", {}, player.name ?? "A player with no name"),
      button("Switch", become, { class: "small" }),
    );
  });
  return (
    rows.length > 0 &&
    h(
      "section",
      { class: "panel" },
      h("h2", {}, "Other players of this browser"),
      h("ul", { class: "games" }, rows),
    )
  );
}

/** @param {Screen} screen */
export async function deviceScreen(screen) {
  const { main, query, signal } = screen;
  if (query.has("take")) return arriveByLink(screen, query.get("take") ?? "");
  await signIn();
  await Promise.all([labelThisDevice(), refreshName()]);
  const panels = h("div");
  /** @type {Page} */
  const page = {
    main,
    refresh: async () =>
      redraw(panels, await Promise.all([devicesPanel(page), recoveryPanel(page), keyPanel()])),
  };
  // Another device may be added, renamed or signed out elsewhere, or may make a recovery code.
  const state = async () => JSON.stringify(await Promise.all([devices(), hasRecovery()]));
  let shown = await state();
  const follow = async () => shown === (shown = await state()) || page.refresh();
  await page.refresh();
  poll(() => follow().catch(() => {}), REFRESH_MS, signal);
  return main.replaceChildren(
    h(
      "section",
      { class: "page narrow" },
      h("h1", {}, "Devices and recovery"),
      panels,
      formerPlayersPanel(),
      erasurePanel(main),
    ),
  );
}
