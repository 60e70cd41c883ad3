// Recovery codes, which bring back a player and their key. The server is sent neither the code nor
// the key, and the code is never stored.

/** @import { Account } from "./account.js" */
/** @import { KeyPair } from "./types.js" */
/** @typedef {{ label?: string, revokeOthers?: boolean }} RecoveryOptions */

import { Problem, demandSigning } from "./errors.js";
import { fromHex, hmac, keyPairOf, newKeyPair, toHex } from "./proof/crypto.js";
import { isKey, isPlayer } from "./proof/shapes.js";

/** Crockford's base 32. */
const SYMBOLS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const LENGTH = 26;

/** A person is waiting, so they are told of a longer wait instead. */
const LONGEST_PAUSE_SECONDS = 3;

/** @param {string} detail */
const badCode = (detail) => new Problem("bad_recovery_code", detail);

/**
 * Returns the 26 symbols of a code, however it was typed or pasted.
 * @param {unknown} typed
 */
export function readCode(typed) {
  const code = String(typed ?? "")
    .normalize("NFKC")
    .replace(/[\p{White_Space}\p{Dash}\p{Cf}]/gu, "")
    .toUpperCase()
    .replaceAll("O", "0")
    .replace(/[IL]/g, "1");
  const stray = [...code].find((symbol) => !SYMBOLS.includes(symbol));
  if (stray) throw badCode(`A recovery code never has "${stray}" in it. Check what you typed.`);
  if (code.length !== LENGTH)
    throw badCode(`A recovery code has ${LENGTH} letters and digits, and this has ${code.length}.`);
  return code;
}

/** @param {string} code */
const lookupOf = (code) => hmac(code, "rummy-recovery/1:lookup");

/**
 * Turns a seed into its box, or a box into its seed. Two boxes under one code would give away
 * how their seeds differ, so a code is used only once.
 * @type {(code: string, hex: string) => Promise<string>}
 */
async function masked(code, hex) {
  const mask = fromHex(await hmac(code, "rummy-recovery/1:key"));
  return toHex(fromHex(hex).map((byte, place) => byte ^ mask[place]));
}

/**
 * Returns what the server keeps for a code.
 * @param {string} code
 * @param {KeyPair} pair
 */
export async function recoveryOf(code, { key, privateKey }) {
  return { lookup: await lookupOf(code), box: await masked(code, privateKey), key };
}

/** @param {Account} account */
export async function makeRecoveryCode(account) {
  const random = crypto.getRandomValues(new Uint8Array(LENGTH));
  const code = Array.from(random, (byte) => SYMBOLS[byte % SYMBOLS.length]).join("");
  const recovery = await recoveryOf(code, await account.keyring.current());
  await account.call("/players/me/recovery", recovery, { method: "PUT" });
  return code.replace(/.{5}(?=.{6})/g, "$&-");
}

/**
 * Signs in as the player of a code. The store is not touched until the reply has passed its check.
 * @param {Account} account
 * @param {string} typed
 * @param {RecoveryOptions} options
 */
export async function recover(account, typed, { label, revokeOthers }) {
  const code = readCode(typed);
  await demandSigning();
  const request = {
    lookup: await lookupOf(code),
    label: label || undefined,
    revoke_others: revokeOthers,
  };
  const reply = await account.api
    .call("/recoveries", request, { longestPause: LONGEST_PAUSE_SECONDS })
    .catch((error) => {
      if (!(error instanceof Problem && error.status === 404)) throw error;
      throw badCode(
        "No player here has that recovery code. Check what you typed. " +
          "A code stops working when any of your devices makes a new one, or signs the others out.",
      );
    });
  const pair =
    isPlayer(reply) && isKey(reply.box) && (await keyPairOf(await masked(code, reply.box)));
  if (!pair || pair.key !== reply.key)
    throw new Problem(
      "unexpected_reply",
      "The server sent back a key that is not the one saved with this code, so it was not used.",
    );
  const fresh = revokeOthers && (await newKeyPair());
  await account.load();
  const stored = account.become(reply, [pair]);
  if (fresh) account.keyring.replaceWith(fresh);
  await stored;
  await account.cache.flush();
  await account.serverKeys();
  return { id: reply.id, name: reply.name, token: reply.token };
}
