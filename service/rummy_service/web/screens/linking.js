// Linking another device. A token and the player's key travel in the link's fragment, which is
// never sent to a server.

/** @import { Api, Screen } from "../types.js" */

import { readLink } from "/client/index.js";
import { readdress, reloadAt } from "../lib/address.js";
import { call, client, me } from "../lib/api.js";
import { UNOPENED_LINK, devices, labelThisDevice } from "../lib/device.js";
import { alertLine, attempt, button, copyButton, dialog, field, h, redraw } from "../lib/dom.js";
import { hasCode } from "../lib/plain.js";
import { poll } from "../lib/poll.js";
import { qrCode } from "../lib/qr.js";

/** A longer link makes a QR code too fine for a phone's camera. */
const LONGEST_IN_QR_CODE = 1200;
const REFRESH_MS = 2000;

/**
 * Resolves with the first device to be added that is not among `known`. A link is listed as a
 * device from the start, under a label that the device which opens it replaces.
 * @type {(known: Api["Token"][], isWanted: () => boolean) => Promise<Api["Token"]>}
 */
function nextDevice(known, isWanted) {
  const done = new AbortController();
  const isNew = (/** @type {Api["Token"]} */ { id, label }) =>
    label !== UNOPENED_LINK && !known.some((each) => each.id === id);
  return new Promise((resolve) => {
    const look = async () => {
      const device = (await devices().catch(() => [])).find(isNew);
      if (!device) return;
      done.abort();
      resolve(device);
    };
    poll(() => (isWanted() ? look() : done.abort()), REFRESH_MS, done.signal);
  });
}

/**
 * @param {HTMLElement} parent
 * @param {string} [game] The game that the link opens first.
 */
export function showDeviceLink(parent, game) {
  const [made, alert] = [h("div", { class: "stack" }), alertLine()];
  const make = button(
    "Make the link",
    attempt(alert, async () => {
      const known = await devices();
      const query = new URLSearchParams({ take: await client.deviceLink(UNOPENED_LINK) });
      const link = `${location.origin}/#/device${game ? `/${game}` : ""}?${query}`;
      const input = h("input", { readonly: true, value: link, onfocus: () => input.select() });
      make.hidden = true;
      redraw(
        made,
        link.length <= LONGEST_IN_QR_CODE
          ? qrCode(link, "The link as a QR code")
          : h("p", { class: "aside" }, "This link is too long for a QR code."),
        h(
          "div",
          { class: "row bottom" },
          field("Link", input),
          copyButton("Copy", () => link),
        ),
      );
      nextDevice(known, () => box.isConnected).then(({ label }) => {
        const said = [h("bdi", {}, label ?? "Another device"), " can now play as you."];
        redraw(made, h("p", { role: "alert" }, h("strong", {}, "The link has been used. "), said));
      });
    }),
    { class: "primary" },
  );
  const box = dialog(
    parent,
    "Another device",
    h(
      "p",
      {},
      "The device that opens this link can play as you, in every game from now on. " +
        "The link works once. Show it to nobody else.",
    ),
    made,
    alert,
    h(
      "div",
      { class: "row" },
      make,
      button("Close", () => box.close()),
    ),
  );
  return box;
}

/** @param {unknown} error */
function explain(error) {
  if (hasCode(error, "unauthorized"))
    throw new Error("This link has been used or withdrawn. Make a new one on your other device.");
  throw error;
}

/** @type {(screen: Screen, link: string) => Promise<void>} */
export async function arriveByLink({ main, id, signal }, link) {
  // Remove the link from the address. The browser's history may still hold it, which is why its
  // token works only once.
  readdress(signal, "#/device");
  const { token } = await readLink(link);
  /** @type {Api["Player"]} */
  const player = await call("/players/me", undefined, { token }).catch(explain);
  const [alert, former] = [alertLine(), me()];
  let acceptOtherKeys = false;
  const go = attempt(alert, async () => {
    await client.useLink(link, { acceptOtherKeys }).catch((error) => {
      if (!hasCode(error, "other_keys")) return explain(error);
      acceptOtherKeys = true;
      throw new Error(`${error.message} If you did, press the button again.`);
    });
    await labelThisDevice();
    reloadAt(id ? `#/game/${id}` : "#/");
  });
  main.replaceChildren(
    h(
      "section",
      { class: "page narrow" },
      h("h1", {}, "Play here as ", h("bdi", {}, player.name ?? "a player with no name"), "?"),
      h(
        "p",
        {},
        "Go on only if you made this link yourself. Whoever made it can see this player's cards.",
      ),
      former &&
        former.id !== player.id &&
        h(
          "p",
          { class: "alert" },
          "This browser will no longer be ",
          h("bdi", {}, former.name ?? "its present player"),
          ". You can switch back under My games.",
        ),
      h(
        "div",
        { class: "row" },
        button("Yes, that is me", go, { class: "primary" }),
        h("a", { class: "button", href: "#/" }, "No"),
      ),
      alert,
    ),
  );
}
