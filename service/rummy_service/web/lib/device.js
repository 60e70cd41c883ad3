// This browser as one of a player's devices: its label, and keeping its storage.

/** @import { Api } from "../types.js" */

import { client, me, stored } from "./api.js";

/** The label of a link's token, until a device opens the link. */
export const UNOPENED_LINK = "A link that nobody has opened";

/** Labels that say nothing about a device. "Another device" is the client library's default. */
const PLACEHOLDERS = [null, UNOPENED_LINK, "Another device"];

// The first match counts, because a browser also names those that it descends from.
const BROWSERS = Object.entries({
  Edge: /Edg/,
  Opera: /OPR/,
  "Samsung Internet": /SamsungBrowser/,
  Firefox: /Firefox|FxiOS/,
  Chrome: /Chrome|CriOS/,
  Safari: /Safari/,
});
const SYSTEMS = Object.entries({
  iPhone: /iPhone/,
  iPad: /iPad/,
  Android: /Android/,
  ChromeOS: /CrOS/,
  Windows: /Windows/,
  Mac: /Macintosh/,
  Linux: /Linux/,
});

/** Returns a label such as "Firefox on Android". */
export function defaultLabel() {
  const [browser = "A browser", system] = [BROWSERS, SYSTEMS].map(
    (known) => known.find(([, pattern]) => pattern.test(navigator.userAgent))?.[0],
  );
  return system ? `${browser} on ${system}` : browser;
}

/** @returns {Promise<Api["Token"][]>} */
export const devices = () => client.tokens();

/** Gives this device its default label, unless it has a better one. */
export async function labelThisDevice() {
  try {
    const own = (await devices()).find(({ current }) => current);
    if (own && PLACEHOLDERS.includes(own.label)) await client.renameToken(own.id, defaultLabel());
    stored.set("labelled", me()?.id);
  } catch {
    // No screen should fail for want of a label. A suspended player, for one, cannot set it.
  }
}

let hasSettled = false;

/**
 * Once there is a player, asks the browser not to clear its storage, and labels this device.
 * Play depends on neither, so whatever fails is left for the next visit.
 */
export async function settleIn() {
  const player = me();
  if (!player || hasSettled) return;
  hasSettled = true;
  await Promise.allSettled([
    navigator.storage?.persist(),
    stored.get("labelled") !== player.id && labelThisDevice(),
  ]);
}
