// The hash chain and the fair deal, as docs/ledger.md defines them, on WebCrypto.

import { toHex } from "../lib/api.js";
import { PACK, without } from "../lib/cards.js";

const ascii = (text) => new TextEncoder().encode(text);
const fromHex = (hex) => Uint8Array.from(hex.match(/../g), (pair) => parseInt(pair, 16));
const sha256 = async (bytes) => toHex(new Uint8Array(await crypto.subtle.digest("SHA-256", bytes)));

function canonical(value) {
  if (Array.isArray(value)) return `[${value.map(canonical)}]`;
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  return `{${Object.keys(value).sort().map((key) => `"${key}":${canonical(value[key])}`)}}`;
}

export function hashOf({ game, seq, last, at, type, data, prev }) {
  return sha256(ascii(canonical({ game, seq, last, at, type, data, prev })));
}

export async function commitmentOf(seed, hand) {
  for (let step = 0; step < hand; step++) seed = await sha256(fromHex(seed));
  return seed;
}

// Null in a browser that has no Ed25519.
export async function isGenuine({ game, seq, hash, key, signature }) {
  const publicKey = await crypto.subtle.importKey("raw", fromHex(key), "Ed25519", false, ["verify"]).catch(() => null);
  const text = ascii(`rummy-receipt/1:${game}:${seq}:${hash}`);
  return publicKey && crypto.subtle.verify("Ed25519", publicKey, fromHex(signature), text);
}

export async function dice({ seed, game, hand, entropy }, purpose) {
  const mix = await sha256(ascii(entropy.join(":")));
  const key = await crypto.subtle.importKey("raw", fromHex(seed), { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  const words = [];
  let block = 0;

  async function below(bound) {
    for (;;) {
      if (!words.length) {
        const bytes = await crypto.subtle.sign("HMAC", key, ascii(`${game}:${hand}:${purpose}:${mix}:${block++}`));
        for (let at = 0; at < 32; at += 4) words.push(new DataView(bytes).getUint32(at));
      }
      const word = words.shift();
      if (word < 2 ** 32 - (2 ** 32 % bound)) return word % bound;
    }
  }

  async function shuffle(cards) {
    const deck = [...cards];
    for (let place = deck.length - 1; place > 0; place--) {
      const other = await below(place + 1);
      [deck[place], deck[other]] = [deck[other], deck[place]];
    }
    return deck;
  }

  return { below, shuffle };
}

// The size of the deal says how many packs and jokers there are.
export async function dealOf(source, dealt, stacked) {
  const seats = dealt.card_counts.length;
  const inHands = seats * dealt.card_counts[0];
  const size = inHands + 1 + dealt.stock_count;
  const pack = [...Array(Math.floor(size / 52)).fill(PACK).flat(), ...Array(size % 52).fill("JK")];
  const deck = stacked ? [...stacked, ...without(pack, stacked)] : await (await dice(source, "deck")).shuffle(pack);
  const hands = dealt.card_counts.map(() => []);
  deck.slice(0, inHands).forEach((card, index) => hands[(dealt.dealer + 1 + index) % seats].push(card));
  return { hands, pile: [deck[inHands]], stock: deck.slice(inHands + 1) };
}
