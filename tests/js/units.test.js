import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, readdirSync, rmSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { Problem } from "../../client/js/index.js";
import { Api } from "../../client/js/api.js";
import { GameEvidence } from "../../client/js/evidence.js";
import { Opponents } from "../../client/js/opponents.js";
import { spelled } from "../../client/js/proof/cards.js";
import {
  hashOf,
  isSigned,
  keyPairOf,
  moveText,
  sealOf,
  sign,
} from "../../client/js/proof/crypto.js";
import { dealt, dice, packOf, shuffled } from "../../client/js/proof/shuffle.js";
import { readCode, recoveryOf } from "../../client/js/recovery.js";
import { StoreCache } from "../../client/js/stores/cache.js";
import { folderStore } from "../../client/js/stores/folder.js";

const vectors = (path) => JSON.parse(readFileSync(new URL(path, import.meta.url), "utf8"));
const [DEAL, PROOF] = [vectors("../game/deal.json"), vectors("../events/proof.json")];
const sourceOf = (hand) => ({
  game: DEAL.game,
  hand,
  seed: DEAL[`hand_${hand}`].seed,
  entropy: DEAL.entropy,
});

function newFolder(context) {
  const folder = mkdtempSync(join(tmpdir(), "rummy-"));
  context.after(() => rmSync(folder, { recursive: true }));
  return join(folder, "kept");
}

test("the published shuffles and deal", async () => {
  const [first, second] = [DEAL.hand_1, DEAL.hand_2];
  const deck = await shuffled(packOf(52), sourceOf(1), "deck");
  assert.equal(deck.join(" "), first.deck);
  assert.equal(await (await dice(sourceOf(1), "dealer"))(4), first.dealer);
  const { hands, pile, stock } = dealt(deck, { seats: 4, dealer: first.dealer, each: 7 });
  assert.deepEqual(
    [...hands, pile, stock].map((cards) => cards.join(" ")),
    [...first.hands_of_7, first.upcard, first.stock],
  );
  const discards = first.reshuffle_1.discard_pile.split(" ").slice(0, -1);
  assert.equal(
    (await shuffled(discards, sourceOf(1), "reshuffle-1")).join(" "),
    first.reshuffle_1.stock,
  );
  assert.equal((await shuffled(packOf(52), sourceOf(2), "deck")).join(" "), second.deck);
  assert.equal(
    (await shuffled(packOf(107), sourceOf(2), "deck")).join(" "),
    second.deck_of_two_packs_and_three_jokers,
  );
});

test("the published hash, seal and signatures", async () => {
  const { game, key, entropy, private_key: privateKey } = PROOF;
  assert.equal(await hashOf(DEAL.event), DEAL.event.hash);
  assert.equal(await sealOf(game, key, entropy), PROOF.seal);
  for (const { seat, seq, hash, command, text, signature } of PROOF.moves) {
    assert.equal(moveText({ game, seq, hash }, seat, command), text);
    assert.equal(await sign({ key, privateKey }, text), signature);
    assert.deepEqual(
      [await isSigned(key, signature, text), await isSigned(key, signature, `${text} `)],
      [true, false],
    );
  }
});

test("a key that anyone can sign for signs nothing", async () => {
  const identity = "01".padEnd(64, "0");
  assert.equal(await isSigned(identity, identity.padEnd(128, "0"), "anything"), false);
});

test("typed cards are spelled as the server writes them", () => {
  assert.deepEqual(spelled({ type: "meld", cards: ["7h", "10S", "7♥", "jk"], end: "low" }), {
    type: "meld",
    cards: ["7H", "TS", "7H", "JK"],
    end: "low",
  });
});

test("a server's words cannot steer a terminal", () => {
  assert.equal(new Problem("x", "a\u001b[2J\u202eb").message, "a [2J b");
});

test("a folder is private, and keeps the first of two reveals", async (context) => {
  const folder = newFolder(context);
  assert.deepEqual(
    [await folderStore(folder).once("reveal", 1), await folderStore(folder).once("reveal", 2)],
    [1, 1],
  );
  folderStore(folder).set("other", 3);
  const modes = [folder, ...readdirSync(folder).map((name) => join(folder, name))].map(
    (path) => statSync(path).mode & 0o777,
  );
  assert.deepEqual(modes, [0o700, 0o600, 0o600]);
});

test("evidence is cut to fit a dispute, around the finding", (context) => {
  const saved = new GameEvidence(folderStore(newFolder(context)), "game", "ada");
  saved.write(
    (kept) =>
      (kept.shown = Array.from({ length: 3000 }, (_, seq) => ({ seq, cards: "x".repeat(300) }))),
  );
  const body = saved.evidence(Array(30).fill({ seq: 2000, text: "y".repeat(900) }));
  assert.ok(
    JSON.stringify(body).length < 150_000 &&
      body.evidence.kept.shown.some(({ seq }) => seq === 2000),
  );
  assert.deepEqual(body.evidence.findings, Array(20).fill("y".repeat(500)));
});

test("a full store drops finished games, and keeps the key of one in play", (context) => {
  const store = { ...folderStore(newFolder(context)), room: 2 };
  const [key, seal] = ["ab".repeat(32), "cd".repeat(32)];
  const games = ["playing", "over", "third", "fourth"].map((game) => {
    const saved = new GameEvidence(store, game, "ada");
    saved.keepFor("ada");
    saved.keepSeatKey({ key, privateKey: key });
    saved.keepEntropy(seal, "c0ffee");
    saved.write((kept) => Object.assign(kept, { sittings: [{ seal }], isOver: game === "over" }));
    return saved;
  });
  assert.deepEqual(
    games.map((saved) => Boolean(saved.seatKeyOf(key))),
    [true, false, true, true],
  );
  assert.deepEqual(
    ["playing", "over"].map((game) => store.get(`secret.${game}.${seal}`)),
    [{ entropy: "c0ffee" }, null],
  );
});

test("recovery follows the vectors, however the code is typed", async () => {
  const { code, typed, seed, ...stored } = vectors("../client/recovery.json");
  assert.deepEqual(await recoveryOf(code, await keyPairOf(seed)), stored);
  const pasted = "\ufeff０I234\u201356789\u00a0abcde\u200b-fghjk\r\n\tmnpqrs";
  for (const each of [...typed, pasted]) assert.equal(readCode(each), code);
  for (const [wrong, message] of [
    [code.slice(1), /this has 25/],
    [`${code}0`, /this has 27/],
    ["", /this has 0/],
    [code.replace("S", "u"), /never has "U"/],
  ])
    assert.throws(() => readCode(wrong), { code: "bad_recovery_code", message });
});

test("an opponent's last key outlasts an unsigned seat and a look at an old game", (context) => {
  const opponents = new Opponents(new StoreCache(folderStore(newFolder(context))), "ada");
  const meet = (game, key, isOver = false) =>
    opponents.meet(
      game,
      [{ player: "ada", key: game }, { player: null }, { player: "bob", key }],
      isOver,
    );
  assert.deepEqual(
    [meet("unknown", undefined), meet("first", "a"), meet("same", "a")],
    [[], [], []],
  );
  assert.deepEqual(
    [meet("plain", undefined), meet("old", "z", true), meet("back", "a")],
    [[2], [2], []],
  );
  assert.deepEqual([meet("new", "b"), meet("new", "b"), meet("next", "b")], [[2], [2], []]);
});

test("a refusal that is cut short is tried again, and a proxy's page is not", async (context) => {
  const refusal = JSON.stringify({ code: "unauthorized", detail: "No." });
  const bodies = [refusal.slice(0, 5), refusal, "<html>".padEnd(refusal.length)];
  const server = createServer((_, reply) => {
    reply.writeHead(401, { "Content-Length": refusal.length, Connection: "close" });
    reply.end(bodies.shift());
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  context.after(() => server.close());
  const api = new Api(`http://127.0.0.1:${server.address().port}`, {});
  await assert.rejects(api.call("/keys"), { code: "unauthorized" });
  await assert.rejects(api.call("/keys"), { code: "unexpected_reply" });
  assert.deepEqual(bodies, []);
});
