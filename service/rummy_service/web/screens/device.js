// Playing on a second device. The token and the seats' keys travel in the link's fragment, which is
// never sent to a server.

/** @import { Api, Listing, Screen } from "../types.js" */

import { handOver, takeOver } from "/client/index.js";
import { readdress } from "../lib/address.js";
import { call, client, everyPage, me, signIn } from "../lib/api.js";
import { confirmed } from "../lib/ask.js";
import {
  alertLine,
  attempt,
  button,
  copyButton,
  dialog,
  field,
  h,
  redraw,
  svg,
} from "../lib/dom.js";
import { packed, unpacked } from "../lib/packed.js";
import { hasCode } from "../lib/plain.js";
import { dated } from "../lib/time.js";
import { encode } from "../vendor/uqr/index.js";

/** A longer link makes a QR code too fine for a phone's camera. */
const LONGEST_CODE = 1200;
const own = /** @type {import("/client/index.js").Client} */ (/** @type {unknown} */ (client));

/** @param {string} link */
function qrCode(link) {
  const { data, size } = encode(link, { border: 4 });
  const squares = data.flatMap((row, y) =>
    row.flatMap((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : [])),
  );
  return svg(
    "svg",
    {
      class: "qr",
      viewBox: `0 0 ${size} ${size}`,
      role: "img",
      "aria-label": "The link as a QR code",
    },
    svg("path", { d: squares.join("") }),
  );
}

/** @type {(parent: HTMLElement, games: string[]) => HTMLDialogElement} */
export function showDeviceLink(parent, games) {
  const [made, alert] = [h("div", { class: "stack" }), alertLine()];
  const make = button(
    "Make the link",
    attempt(alert, async () => {
      const code = await packed(new Blob([JSON.stringify(await handOver(own, games))]));
      const link = `${location.origin}/#/device?take=${code}`;
      const input = h("input", { readonly: true, value: link, onfocus: () => input.select() });
      make.hidden = true;
      redraw(
        made,
        link.length <= LONGEST_CODE
          ? qrCode(link)
          : h(
              "p",
              { class: "aside" },
              "You have too many games for a QR code. Each table's menu has one for that game.",
            ),
        h(
          "div",
          { class: "row bottom" },
          field("Link", input),
          copyButton("Copy", () => link),
        ),
      );
    }),
    { class: "primary" },
  );
  const box = dialog(
    parent,
    "Another device",
    h(
      "p",
      {},
      "Whoever opens this link can play as you, and sign your moves in " +
        `${games.length === 1 ? "this game" : "the games that you are playing now"}. ` +
        "Show it to nobody else.",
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

/** @type {(screen: Screen, text: string) => Promise<void>} */
async function arrive({ main, signal }, text) {
  // Remove the link from the address. The browser's history may still hold it, which is why its
  // token works only once.
  readdress(signal, "#/device");
  /** @type {import("/client/handover.js").Handover} */
  const handover = JSON.parse(await (await unpacked(text)).text());
  /** @type {Api["Player"]} */
  const player = await call("/players/me", undefined, { token: handover.token }).catch((error) => {
    throw hasCode(error, "unauthorized")
      ? new Error("This link has been used or withdrawn. Make a new one on your other device.")
      : error;
  });
  const [alert, former] = [alertLine(), me()];
  const go = attempt(alert, async () => {
    await takeOver(own, handover);
    location.replace(handover.seats.length === 1 ? `#/game/${handover.seats[0].game}` : "#/");
  });
  main.replaceChildren(
    h(
      "section",
      { class: "page narrow" },
      h("h1", {}, "Play here as ", h("bdi", {}, player.name), "?"),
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
          h("bdi", {}, former.name),
          ", and cannot go on with that player's games.",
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

/** @param {Screen} screen */
export async function deviceScreen(screen) {
  const { main, query } = screen;
  if (query.has("take")) return arrive(screen, query.get("take") ?? "");
  const { id } = await signIn();
  const [list, alert] = [h("ul", { class: "games" }), alertLine()];

  async function drawDevices() {
    /** @type {Api["Token"][]} */
    const tokens = await client.tokens();
    const signOut = (/** @type {string} */ token) =>
      attempt(alert, async () => {
        if (
          await confirmed(
            main,
            "Sign that device out?",
            "It can then no longer play as you.",
            "Yes, sign it out",
          )
        )
          await client.revokeToken(token).then(drawDevices);
      });
    redraw(
      list,
      tokens.map(({ id: token, label, created_at: at, current }) =>
        h(
          "li",
          {},
          h(
            "div",
            {},
            h("bdi", {}, current ? "This device" : (label ?? "Your first device")),
            at && h("p", { class: "aside" }, `since ${dated(at)}`),
          ),
          !current && button("Sign out", signOut(token), { class: "small" }),
        ),
      ),
    );
  }

  const add = attempt(alert, async () => {
    /** @type {Listing[]} */
    const games = await everyPage(`/games?player=${id}&status=playing`);
    showDeviceLink(
      main,
      games.map((game) => game.id),
    ).addEventListener("close", drawDevices);
  });
  await drawDevices();
  return main.replaceChildren(
    h(
      "section",
      { class: "page narrow" },
      h("h1", {}, "Your devices"),
      h("div", { class: "panel" }, list),
      button("Add a device", add, { class: "primary" }),
      alert,
    ),
  );
}
