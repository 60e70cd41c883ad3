// Taking a player and their keys to another device. Entropy stays behind, so that two devices can
// never both reveal for one seat.

/** @import { Client } from "./client.js" */
/** @import { HeldKey } from "./keyring.js" */
/** @import { Finding, KeyPair } from "./types.js" */
/**
 * @typedef {Partial<KeyPair> & { game: string, findings: Finding[],
 *   cancelledBefore?: string[] }} HandedSeat
 *   It has a key only if the seat has its own, as those taken by release 0.2.0 do.
 */
/** @typedef {{ token: string, keys?: HeldKey[], seats: HandedSeat[] }} Handover */

import { Problem } from "./errors.js";
import { GameEvidence } from "./evidence.js";
import { Keyring } from "./keyring.js";
import { canSign, fromBase64Url, fromHex, toBase64Url, toHex } from "./proof/crypto.js";
import { isId, isKey, isPlayer } from "./proof/shapes.js";

const LONGEST_LINK = 100_000;

const damaged = () =>
  new Problem("bad_link", "This link is damaged, or was cut short. Ask for it again.");

/**
 * Packs a new token and the player's keys. It adds what this device knows against each of `games`,
 * so that the other device does not call them proved.
 * @param {Client} client
 * @param {string[]} [games]
 * @param {string} [label]
 * @returns {Promise<Handover>}
 */
export async function handOver(client, games = [], label = "Another device") {
  await client.signIn();
  if (await canSign()) await client.keyring.current();
  const opened = games.map((game) => client.game(game));
  await Promise.all(opened.map((game) => game.load()));
  const seats = opened.map(({ id: game, saved }) => {
    const { sittings, seatKey = sittings.at(-1)?.key, findings, cancelledBefore } = saved.read();
    return { game, ...saved.seatKeyOf(seatKey), findings, cancelledBefore };
  });
  const { token } = await client.addToken(label);
  return { token, keys: client.keyring.all(), seats };
}

/**
 * Signs in as the player who was handed over, and exchanges the token for a new one.
 * @param {Client} client
 * @param {Handover} handover
 * @param {{ acceptOtherKeys?: boolean }} [options]
 */
export async function takeOver(client, handover, { acceptOtherKeys } = {}) {
  if (!isHandover(handover)) throw damaged();
  const { token, keys = [], seats } = handover;
  /** @type {(path: string, method?: string) => Promise<any>} */
  const ask = (path, method) =>
    client.api.call(path, undefined, { token, method }).catch((error) => {
      if (!(error instanceof Problem && error.status === 401)) throw error;
      const detail = "This link has been used or withdrawn. Make a new one on your other device.";
      throw new Problem(error.code, detail, error.status);
    });
  // The operator can make a link in any player's name. With its key, this device would call games
  // proved that the player never sat in. Only the player's own devices know one of their keys.
  const keyring = new Keyring(client.cache, String((await ask("/players/me"))?.id));
  await Promise.all([client.load(), keyring.reload()]);
  const own = keyring.all();
  const offered = [...keys, ...seats].flatMap(({ privateKey }) => privateKey ?? []);
  const isKnown = own.some(({ privateKey }) => offered.includes(privateKey));
  if (own.length && offered.length && !isKnown && !acceptOtherKeys)
    throw new Problem(
      "other_keys",
      "This link has another key than the one that you use on this device. " +
        "Use it only if you made it yourself, just now, on a device of your own.",
    );
  const player = await ask("/players/me/token", "POST");
  if (!isPlayer(player))
    throw new Problem("unexpected_reply", "The server sent a player that cannot be read.");
  await client.become(player, keys);
  for (const { game, key, privateKey, findings, cancelledBefore = [] } of seats) {
    const saved = new GameEvidence(client.store, game, player.id);
    await saved.load(player.id);
    saved.keepFor(player.id);
    saved.find(findings);
    saved.noteCancelledBefore(cancelledBefore);
    if (key && privateKey) saved.keepSeatKey({ key, privateKey });
    await saved.flush();
  }
  await client.serverKeys();
  return player;
}

/**
 * Returns a handover for all of the player's games, as text for a link's fragment.
 * @param {Client} client
 * @param {string} [label]
 */
export async function makeLink(client, label) {
  const { id } = client.player ?? (await client.signIn());
  const games = [];
  for (const status of ["waiting", "playing"])
    games.push(...(await client.everyPage(`/games?player=${id}&status=${status}`)));
  const handover = await handOver(client, [...new Set(games.map((game) => game.id))], label);
  // Most games need no entry, and a short link makes a QR code that is easy to scan.
  handover.seats = handover.seats.filter(
    ({ key, findings, cancelledBefore }) => key || findings.length || cancelledBefore,
  );
  const packed = new Blob([JSON.stringify(handover)])
    .stream()
    .pipeThrough(new CompressionStream("deflate"));
  return toBase64Url(toHex(new Uint8Array(await new Response(packed).arrayBuffer())));
}

/**
 * Reads a link's text without using it up, as when asking the user whether this is their player.
 * @param {string} text
 * @returns {Promise<Handover>}
 */
export async function readLink(text) {
  try {
    if (text.length > LONGEST_LINK) throw damaged();
    const unpacked = new Blob([fromHex(fromBase64Url(text))])
      .stream()
      .pipeThrough(new DecompressionStream("deflate"));
    const handover = await new Response(unpacked).json();
    if (isHandover(handover)) return handover;
  } catch {
    // Whichever step failed, the user can only ask for a new link.
  }
  throw damaged();
}

/** @param {any} pair */
const isKeyPair = (pair) => isKey(pair?.key) && isKey(pair.privateKey);

/** @param {any} seat */
const isSeat = (seat) =>
  isId(seat?.game) &&
  (seat.key === undefined || isKeyPair(seat)) &&
  Array.isArray(seat.findings) &&
  seat.findings.every((/** @type {any} */ each) => typeof each?.text === "string") &&
  Array.isArray(seat.cancelledBefore ?? []);

/** @param {any} handover */
function isHandover(handover) {
  const { token, keys = [], seats } = handover ?? {};
  return (
    typeof token === "string" &&
    Array.isArray(keys) &&
    keys.every(isKeyPair) &&
    Array.isArray(seats) &&
    seats.every(isSeat)
  );
}
