// SHA-256, HMAC and Ed25519 on WebCrypto, and the texts that are hashed and signed.

/** @import { Command, GameEvent, Receipt, Secret } from "../types.js" */

const FIELD = 2n ** 255n - 19n;
const EIGHTH = 0x05fc536d880238b13933c6d305acdfd5f098eff289f4c345b027b2c28f95e826n;
const SMALL_ORDER = [0n, 1n, FIELD - 1n, EIGHTH, FIELD - EIGHTH];

/** @param {string} text */
export const ascii = (text) => new TextEncoder().encode(text);

/** @param {string} hex */
export const fromHex = (hex) =>
  Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));

/** @param {Iterable<number>} bytes */
const toHex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

/** @param {string} hex */
const toBase64Url = (hex) =>
  btoa(String.fromCharCode(...fromHex(hex)))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");

/** @param {string} text */
const fromBase64Url = (text) =>
  toHex(
    Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (each) => each.charCodeAt(0)),
  );

/** @param {number} bytes */
export const randomHex = (bytes) => toHex(crypto.getRandomValues(new Uint8Array(bytes)));

/** @param {BufferSource} bytes */
export const sha256 = async (bytes) =>
  toHex(new Uint8Array(await crypto.subtle.digest("SHA-256", bytes)));

/**
 * Returns canonical JSON (RFC 8785), for the kinds of value that the ledger hashes.
 * @param {any} value
 * @returns {string}
 */
export function canonical(value) {
  if (Array.isArray(value)) return `[${value.map(canonical)}]`;
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  const names = Object.keys(value).filter((name) => value[name] !== undefined);
  return `{${names.sort().map((name) => `${JSON.stringify(name)}:${canonical(value[name])}`)}}`;
}

/** @param {GameEvent} event */
export const hashOf = ({ game, seq, last, at, type, data, prev }) =>
  sha256(ascii(canonical({ game, seq, last, at, type, data, prev })));

/** @type {(game: string, key: string, entropy: string) => Promise<string>} */
export const sealOf = (game, key, entropy) =>
  sha256(ascii(`rummy-seal/1:${game}:${key}:${entropy}`));

/**
 * @type {(head: Pick<GameEvent, "game" | "seq" | "hash">, seat: number,
 *   command: Command) => string}
 */
export const moveText = ({ game, seq, hash }, seat, command) =>
  `rummy-move/1:${game}:${seat}:${seq}:${hash}:${canonical(command)}`;

/** @param {Receipt} receipt */
export const receiptText = ({ game, seq, hash }) => `rummy-receipt/1:${game}:${seq}:${hash}`;

/** @returns {Promise<Secret>} */
export async function newSecret() {
  const pair = /** @type {CryptoKeyPair} */ (
    await crypto.subtle.generateKey("Ed25519", true, ["sign", "verify"])
  );
  const { d = "", x = "" } = await crypto.subtle.exportKey("jwk", pair.privateKey);
  return { key: fromBase64Url(x), privateKey: fromBase64Url(d), entropy: randomHex(32) };
}

/** @type {Promise<boolean> | undefined} */
let hasEd25519;

/** Browsers offer WebCrypto only over HTTPS and on localhost, and older ones have no Ed25519. */
export const canSign = () =>
  (hasEd25519 ??= newSecret().then(
    () => true,
    () => false,
  ));

/** @type {(secret: Secret, text: string) => Promise<string>} */
export async function sign({ key, privateKey }, text) {
  const jwk = { kty: "OKP", crv: "Ed25519", x: toBase64Url(key), d: toBase64Url(privateKey) };
  const signer = await crypto.subtle.importKey("jwk", jwk, "Ed25519", false, ["sign"]);
  return toHex(new Uint8Array(await crypto.subtle.sign("Ed25519", signer, ascii(text))));
}

/** @type {(key: string, signature: string, text: string) => Promise<boolean>} */
export async function isSigned(key, signature, text) {
  // Anyone can sign for a key of small order, and not every WebCrypto refuses one.
  if (SMALL_ORDER.includes((BigInt(`0x${toHex(fromHex(key).reverse())}`) % 2n ** 255n) % FIELD))
    return false;
  const verifier = await crypto.subtle
    .importKey("raw", fromHex(key), "Ed25519", false, ["verify"])
    .catch(() => null);
  return (
    verifier !== null && crypto.subtle.verify("Ed25519", verifier, fromHex(signature), ascii(text))
  );
}
