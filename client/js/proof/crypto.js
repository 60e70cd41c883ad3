// SHA-256, HMAC and Ed25519 on WebCrypto, and the texts that are hashed and signed.

/** @import { Command, Endorsement, GameEvent, KeyPair, Receipt } from "../types.js" */

const FIELD = 2n ** 255n - 19n;
const EIGHTH = 0x05fc536d880238b13933c6d305acdfd5f098eff289f4c345b027b2c28f95e826n;
const SMALL_ORDER = [0n, 1n, FIELD - 1n, EIGHTH, FIELD - EIGHTH];
/** WebCrypto takes a bare Ed25519 seed only in PKCS #8, where it follows these bytes. */
const PKCS8_HEADER = "302e020100300506032b657004220420";

/** @param {string} text */
export const ascii = (text) => new TextEncoder().encode(text);

/** @param {string} hex */
export const fromHex = (hex) =>
  Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));

/** @param {Iterable<number>} bytes */
export const toHex = (bytes) =>
  Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

/** @param {string} hex */
export const toBase64Url = (hex) =>
  btoa(Array.from(fromHex(hex), (byte) => String.fromCharCode(byte)).join(""))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");

/** @param {string} text */
export const fromBase64Url = (text) =>
  toHex(
    Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (each) => each.charCodeAt(0)),
  );

/** @param {number} bytes */
export const randomHex = (bytes) => toHex(crypto.getRandomValues(new Uint8Array(bytes)));

/** @param {BufferSource} bytes */
export const sha256 = async (bytes) =>
  toHex(new Uint8Array(await crypto.subtle.digest("SHA-256", bytes)));

/**
 * Returns the HMAC-SHA256 in hex. Both texts are read as UTF-8.
 * @type {(secret: string, text: string) => Promise<string>}
 */
export async function hmac(secret, text) {
  const algorithm = { name: "HMAC", hash: "SHA-256" };
  const key = await crypto.subtle.importKey("raw", ascii(secret), algorithm, false, ["sign"]);
  return toHex(new Uint8Array(await crypto.subtle.sign("HMAC", key, ascii(text))));
}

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

/** @param {Endorsement} endorsement */
export const endorsementText = ({ old, new: key }) => `rummy-endorsement/1:${old}:${key}`;

/** @param {CryptoKey} signer */
async function exported(signer) {
  const { d = "", x = "" } = await crypto.subtle.exportKey("jwk", signer);
  return { key: fromBase64Url(x), privateKey: fromBase64Url(d) };
}

/** @type {(seed: string) => Promise<KeyPair>} */
export async function keyPairOf(seed) {
  const pkcs8 = fromHex(PKCS8_HEADER + seed);
  return exported(await crypto.subtle.importKey("pkcs8", pkcs8, "Ed25519", true, ["sign"]));
}

/** @returns {Promise<KeyPair>} */
export async function newKeyPair() {
  const pair = await crypto.subtle.generateKey("Ed25519", true, ["sign", "verify"]);
  return exported(/** @type {CryptoKeyPair} */ (pair).privateKey);
}

/** @type {Promise<boolean> | undefined} */
let hasEd25519;

/** Browsers offer WebCrypto only over HTTPS and on localhost, and older ones have no Ed25519. */
export const canSign = () =>
  (hasEd25519 ??= newKeyPair().then(
    () => true,
    () => false,
  ));

/** @type {(pair: KeyPair, text: string) => Promise<string>} */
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
