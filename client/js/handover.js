// Taking a player, and the keys of their seats, to another device.

/** @import { Client } from "./client.js" */
/** @import { Finding, Secret } from "./types.js" */
/**
 * @typedef {{ token: string, seats: (Secret & { game: string, findings: Finding[],
 *   cancelledBefore?: string[] })[] }} Handover
 */

import { Problem } from "./errors.js";
import { GameEvidence } from "./evidence.js";
import { sealOf } from "./proof/crypto.js";
import { isId, isKey } from "./proof/shapes.js";

/**
 * Packs a new token and the seats' secrets for another device. It includes only seats that have
 * already revealed, so that two devices cannot each make a reveal.
 * @param {Client} client
 * @param {string[]} games
 * @returns {Promise<Handover>}
 */
export async function handOver(client, games) {
  const seats = games.flatMap((game) => {
    const { saved } = client.game(game);
    const { sittings, reveal, wasHandedOver, findings, cancelledBefore } = saved.read();
    const secret = (reveal || wasHandedOver) && saved.secretOf(sittings.at(-1)?.key);
    return secret ? [{ game, ...secret, findings, cancelledBefore }] : [];
  });
  return { token: (await client.addToken("Another device")).token, seats };
}

/**
 * Signs in as the player who was handed over, and exchanges the token for a new one. Any other
 * player stored here moves to the entry `former-player`.
 * @param {Client} client
 * @param {Handover} handover
 */
export async function takeOver(client, { token, seats }) {
  const { store, player: former } = client;
  if (!seats.every(({ game, key }) => isId(game) && isKey(key)))
    throw new Problem("invalid_request", "This link is damaged.");
  const player = await client.call("/players/me/token", undefined, { token, method: "POST" });
  if (former && former.id !== player.id) store.set("former-player", former);
  store.set("player", player);
  await client.serverKeys();
  for (const { game, key, privateKey, entropy, findings, cancelledBefore = [] } of seats) {
    const saved = new GameEvidence(store, game, player.id);
    saved.keepFor(player.id);
    saved.find(findings);
    saved.noteCancelledBefore(cancelledBefore);
    if (saved.secretOf(key)) continue;
    const sitting = { key, seal: await sealOf(game, key, entropy), entropy: "" };
    saved.keepSecret({ key, privateKey, entropy });
    saved.write((kept) => Object.assign(kept, { sittings: [sitting], wasHandedOver: true }));
  }
  return player;
}
