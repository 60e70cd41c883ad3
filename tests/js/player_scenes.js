// One player on several devices. Runs the scene that is named, which throws if anything is amiss.

import assert from "node:assert/strict";
import { createHmac } from "node:crypto";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { deflateSync } from "node:zlib";

import { SignedOut, connectApp, readLink } from "../../client/js/index.js";
import { keyPairOf, sealOf } from "../../client/js/proof/crypto.js";
import { DUEL, folder, given, person, proved, resign, scene, server } from "./scene_support.js";

const SOLO = { ...DUEL, bots: ["easy"], options: { hands: 2 } };
const UNKNOWN_CODE = "0".repeat(26);

const linked = async (name, client) => person(name, { link: await client.deviceLink(name) });

/** Every file that a device has stored, by name. */
function filesOf(device) {
  const entries = readdirSync(join(folder, device), { recursive: true });
  return Object.fromEntries(
    entries
      .filter((name) => name.endsWith(".json"))
      .map((name) => [name, readFileSync(join(folder, device, name), "utf8")]),
  );
}

/** Deals a game, and makes one move in it. */
async function begun(client) {
  const game = await client.create(SOLO);
  let view = await game.ready();
  while (!view.you.legal.length) view = await game.look({ after: view.seq });
  await game.send(view.you.legal[0], view);
  return game;
}

/** Deals a game between two people, and returns each one's side of it. */
async function dealt(host, guest) {
  const hosted = await host.create(DUEL);
  const games = [hosted, await guest.join(hosted.id, { invite: hosted.invite })];
  await Promise.all(games.map((game) => game.start()));
  return games;
}

const SCENES = {
  async a_linked_device_plays_on_in_a_later_game() {
    const ada = await person("Ada");
    const link = await ada.deviceLink("phone");
    const phone = await person("phone", { link });
    const games = [await begun(ada), await begun(phone)];
    const seats = games.map(({ events }) => events.find(({ data }) => data.seal).data);
    assert.deepEqual([seats[0].key, seats[1].key], Array(2).fill(await ada.publicKey()));

    const { verdict, checks } = await phone.game(games[0].id).play(resign);
    const topics = checks.filter(({ ok }) => ok).map(({ topic }) => topic);
    assert.equal(verdict, "proved");
    assert.ok(["deal", "movers", "record"].every((topic) => topics.includes(topic)));
    assert.match(checks[0].text, /on the device where you sat down/);
    await proved(games[0], ada.game(games[1].id));
    assert.equal((await phone.tokens()).find(({ current }) => current).label, "phone");
    await assert.rejects(person("thief", { link }), { message: /used or withdrawn/ });
  },

  async a_damaged_link_changes_nothing() {
    const ada = await person("Ada");
    const [link, before] = [await ada.deviceLink(), filesOf("Ada")];
    const empty = deflateSync("{}").toString("base64url");
    for (const damaged of [link.slice(0, -9), "", "not a link!", empty, "A".repeat(200_000)])
      await assert.rejects(person("Ada", { link: damaged }), { code: "bad_link" });
    assert.deepEqual(filesOf("Ada"), before);
    const phone = await person("phone", { link, label: "Pixel" });
    assert.equal((await phone.tokens()).find(({ current }) => current).label, "Pixel");
  },

  async a_link_with_a_strangers_key_is_refused() {
    const ada = await person("Ada");
    const own = await ada.publicKey();
    const forger = await person("forger", { token: (await ada.addToken()).token });
    const link = await forger.deviceLink();
    await assert.rejects(person("Ada", { link }), { code: "other_keys" });
    assert.equal(await ada.publicKey(), own);
    const accepted = await person("Ada", { link, acceptOtherKeys: true });
    assert.equal(await accepted.publicKey(), await forger.publicKey());
  },

  async a_signing_out_whose_reply_was_lost_is_finished() {
    const ada = await person("Ada");
    const [old, send] = [await ada.publicKey(), ada.api.call.bind(ada.api)];
    ada.api.call = async (path, body, options) => {
      const reply = await send(path, body, options);
      if (body?.revoke_others) throw new Error("The tab was closed.");
      return reply;
    };
    await assert.rejects(ada.signOutOthers(), { message: /closed/ });
    const again = await person("Ada");
    assert.equal((await again.tokens()).length, 1);
    assert.notEqual(await again.publicKey(), old);
  },

  async only_the_device_that_sat_down_reveals() {
    const ada = await person("Ada");
    const game = await ada.create({ ruleset: "basic", seats: 2 });
    const link = await ada.deviceLink();
    assert.deepEqual((await readLink(link)).seats, []);
    const there = await (await person("phone", { link })).join(game.id);
    assert.equal(there.mustRevealElsewhere, false);

    await game.addBot("easy");
    const { seq } = await there.look();
    assert.deepEqual([there.mustRevealElsewhere, game.mustRevealElsewhere], [true, false]);
    await assert.rejects(there.play(resign), { code: "reveal_elsewhere" });
    assert.deepEqual([there.mustRevealElsewhere, (await game.look()).seq], [true, seq]);
    await proved(there, game);
    assert.equal(there.mustRevealElsewhere, false);
  },

  async a_seat_taken_again_elsewhere_is_not_revealed_with_old_entropy() {
    const [ada, bob] = [await person("Ada"), await person("Bob")];
    const phone = await linked("phone", ada);
    const { id } = await bob.create({ ...DUEL, visibility: "public", seats: 3 });
    const [here, there] = [await ada.join(id), await phone.join(id)];
    await there.leave();
    await there.sit();
    await bob.game(id).addBot("easy");
    await Promise.all([here.check(), there.look()]);
    await here.catchUp();
    await here.check();
    assert.deepEqual([here.mustRevealElsewhere, there.mustRevealElsewhere], [true, false]);
    await proved(there, bob.game(id));
    await proved(here);
  },

  async a_match_does_not_take_another_devices_seat_again() {
    const ada = await person("Ada");
    const [phone, request] = [await linked("phone", ada), { ruleset: "knock", seats: 5 }];
    const game = await ada.join((await ada.call("/matches", request)).id);
    await assert.rejects(phone.match(request, { onView: () => game.leave() }), {
      code: "seat_freed",
    });
    assert.equal((await game.look()).you, null);
  },

  async a_refused_second_sitting_leaves_the_first() {
    const game = await (await person("Ada")).create(SOLO);
    await assert.rejects(game.sit(), { status: 409 });
    await proved(game);
  },

  async a_link_carries_doubts_about_a_game() {
    const ada = await person("Ada");
    const spoiled = await ada.create(SOLO);
    ada.reveals.note(spoiled.id);
    await spoiled.leave();
    const { id } = await begun(ada);
    const { verdict, checks } = await (await linked("phone", ada)).game(id).play(resign);
    assert.equal(verdict, "unproved");
    assert.match(checks[0].text, /1 table was cancelled/);
  },

  async a_code_brings_back_the_player_and_their_game() {
    const ada = await person("Ada");
    const [replaced, code] = [await ada.recoveryCode(), await ada.recoveryCode()];
    assert.match(code, /^([0-9A-HJKMNP-TV-Z]{5}-){4}[0-9A-HJKMNP-TV-Z]{6}$/);
    const { id } = await begun(ada);
    await assert.rejects(person("new", { recovery: replaced }), { code: "bad_recovery_code" });

    const typed = ` ${code.toLowerCase().replaceAll("-", " ").replaceAll("0", "o")}\n`;
    const back = await person("new", { recovery: typed, label: "laptop" });
    assert.deepEqual([back.player.id, back.player.name], [ada.player.id, "Ada"]);
    assert.equal(await back.publicKey(), await ada.publicKey());
    assert.deepEqual(
      (await ada.tokens()).map(({ label }) => label),
      [null, "laptop"],
    );
    await proved(back.game(id));
    const stored = JSON.stringify([filesOf("Ada"), filesOf("new")]).toUpperCase();
    assert.ok(![code, code.replaceAll("-", "")].some((each) => stored.includes(each)));
  },

  async a_mistyped_code_changes_nothing() {
    await person("Ada");
    const before = filesOf("Ada");
    for (const recovery of [UNKNOWN_CODE, "12345", "", null])
      for (const device of ["Ada", "new"])
        await assert.rejects(person(device, { recovery }), { code: "bad_recovery_code" });
    assert.deepEqual([filesOf("Ada"), existsSync(join(folder, "new"))], [before, false]);
  },

  async a_false_box_is_refused() {
    const recovery = await (await person("Ada")).recoveryCode();
    await assert.rejects(person("new", { recovery }), { code: "unexpected_reply" });
    assert.ok(!existsSync(join(folder, "new")));
  },

  async a_limit_on_guessing_is_told_at_once() {
    await assert.rejects(person("new", { recovery: UNKNOWN_CODE, patience: 600 }), {
      code: "rate_limited",
    });
  },

  async recovering_over_other_players_loses_nothing() {
    const [ada, bob, eve] = [await person("Ada"), await person("Bob"), await person("Eve")];
    const [first, key] = [ada.player, await ada.publicKey()];
    const hosted = await ada.create({ ...DUEL, visibility: "public" });

    const byToken = await person("Ada", { token: first.token });

    // Bob sits opposite Ada from her own store, before she has revealed.
    const asBob = await person("Ada", { recovery: await bob.recoveryCode() });
    await asBob.join(hosted.id);
    const onView = (view) => assert.ok(view.to_reveal.includes(view.you.seat), "Bob has revealed.");
    await assert.rejects(asBob.game(hosted.id).start({ onView }), { message: "Bob has revealed." });
    const asEve = await person("Ada", { recovery: await eve.recoveryCode() });
    for (const act of ["erase", "recoveryCode", "deviceLink"])
      await assert.rejects(byToken[act](), { code: "other_player" });
    assert.deepEqual(
      asEve.formerPlayers.map(({ name }) => name),
      ["Bob", "Ada"],
    );
    asEve.become(asEve.formerPlayers[1]);
    const again = await person("Ada");
    assert.deepEqual([again.player, await again.publicKey()], [first, key]);
    await proved(again.game(hosted.id), bob.game(hosted.id));
  },

  async recovering_keeps_the_key_that_a_device_made_for_itself() {
    const ada = await person("Ada");
    const phone = await person("phone", { token: (await ada.addToken()).token });
    const { id } = await begun(phone);
    assert.ok(ada.game(id).whyNotMove(await ada.game(id).look()));
    const back = await person("phone", { recovery: await ada.recoveryCode() });
    assert.equal(await back.publicKey(), await ada.publicKey());
    await proved(back.game(id));
  },

  async signing_out_others_makes_a_new_key_and_keeps_old_games() {
    const first = await person("Ada");
    const lost = await linked("lost", first);
    const ada = await person("Ada", { token: first.player.token });
    const [{ id }, old] = [await begun(lost), await lost.publicKey()];
    await Promise.all([ada.signOutOthers(), ada.tokens(), ada.tokens()]);
    assert.notEqual(await ada.publicKey(), old);
    assert.equal((await ada.tokens()).length, 1);

    const before = filesOf("lost");
    for (const act of ["signIn", "signOutOthers", "erase", "recoveryCode", "deviceLink"])
      await assert.rejects(lost[act](), SignedOut);
    assert.deepEqual(filesOf("lost"), before);
    await proved((await linked("new", ada)).game(id));
    assert.equal(await (await linked("lost", ada)).publicKey(), await ada.publicKey());
  },

  async a_retired_key_does_not_come_back_with_its_code() {
    const lost = await person("lost");
    const [{ id }, recovery] = [await begun(lost), await lost.recoveryCode()];
    const back = await person("new", { recovery, revokeOthers: true });
    const key = await back.publicKey();
    assert.notEqual(key, await lost.publicKey());
    await assert.rejects(lost.signIn(), SignedOut);
    await proved(back.game(id));
    assert.equal(await (await person("new", { recovery })).publicKey(), key);
  },

  async a_401_counts_against_no_deal() {
    const ada = await person("Ada");
    const waiting = await ada.create(SOLO);
    await assert.rejects(waiting.ready(), SignedOut);
    await proved(await ada.create(SOLO));
    await proved(waiting);
  },

  async a_changed_key_is_pointed_out() {
    const [ada, bob] = [await person("Ada"), await person("Bob")];
    const first = await dealt(ada, bob);
    const impostor = await person("other", { token: (await bob.addToken()).token });
    const [second, theirs] = await dealt(ada, impostor);
    assert.deepEqual([first[0].changedKeys, second.changedKeys, theirs.changedKeys], [[], [1], []]);

    const [third] = await dealt(ada, impostor);
    const reloaded = (await person("Ada")).game(second.id);
    assert.deepEqual([third.changedKeys, reloaded.changedKeys], [[], [1]]);
    const [{ changedKeys, verdict }] = await Promise.all([reloaded.play(resign), proved(theirs)]);
    assert.deepEqual([changedKeys, verdict], [[1], "proved"]);
  },

  async an_erased_player_is_forgotten() {
    const [ada, bob] = [await person("Ada"), await person("Bob")];
    const [, theirs] = await dealt(ada, bob);
    const [{ id, token }, recovery] = [ada.player, await ada.recoveryCode()];
    const [{ privateKey }] = ada.keyring.all();
    await ada.erase();
    const stored = JSON.stringify(filesOf("Ada"));
    assert.ok(![token, privateKey, "Ada"].some((each) => stored.includes(each)));
    await assert.rejects(person("Ada", { recovery }), { code: "bad_recovery_code" });
    assert.notEqual((await person("Ada")).player.id, id);
    const { findings, ended } = await theirs.play(resign);
    assert.deepEqual([findings, ended.winners], [[], [1]]);
  },

  async an_app_derives_keys_and_manages_its_users() {
    const [secret, user] = ["ü".repeat(32), "zoë/1"];
    const open = (name, more) =>
      connectApp(server, { token: given.app, folder: join(folder, name), secret, ...more });
    for (const short of ["", "😀".repeat(31), null])
      await assert.rejects(open("app", { secret: short }), { message: /32 characters/ });
    const early = await begun(await (await open("app", { secret: undefined })).player(user, "Zoë"));

    const app = await open("app");
    const zoe = await app.player(user, "Zoë");
    const seed = createHmac("sha256", secret).update(`rummy-app-key/1:${user}`).digest("hex");
    assert.equal(await zoe.publicKey(), (await keyPairOf(seed)).key);
    const { id } = await begun(zoe);
    await proved(zoe.game(early.id), (await (await open("new")).player(user, "Zoë")).game(id));
    const stored = JSON.stringify([filesOf("app"), filesOf("new")]);
    assert.ok(!stored.includes(seed) && !stored.includes(secret));

    await app.player("2", "Max");
    const users = async () => (await app.players()).map((each) => each.external_id).sort();
    assert.deepEqual(await users(), ["2", user]);
    assert.equal((await app.findPlayer(user)).id, zoe.player.id);
    await assert.rejects(app.erasePlayer(".."), { code: "invalid_request" });
    assert.deepEqual([await app.erasePlayer(user), await app.erasePlayer(user)], [true, false]);
    assert.deepEqual([await app.findPlayer(user), await users()], [null, ["2"]]);
    assert.ok(!JSON.stringify(filesOf("app")).includes("Zoë"));
  },

  async the_seats_of_release_0_2_go_along_with_a_link() {
    const old = await person("javascript");
    const phone = await linked("phone", old);
    await proved(phone.game(given.in_play));
    const there = phone.game(given.waiting);
    await there.look();
    assert.equal(there.mustRevealElsewhere, true);
    await old.game(given.waiting).ready();
    await proved(there);
  },

  async a_link_of_release_0_2_still_works() {
    const old = await person("javascript");
    const [{ key, seal }] = old.game(given.in_play).saved.read().sittings;
    const secret = old.store.get(`secret.${given.in_play}.${key}`);
    assert.equal(await sealOf(given.in_play, key, secret.entropy), seal);
    const seats = [{ game: given.in_play, ...secret, findings: [] }];
    const handover = JSON.stringify({ token: (await old.addToken()).token, seats });
    const phone = await person("phone", { link: deflateSync(handover).toString("base64url") });
    await proved(phone.game(given.in_play));
  },
};

await SCENES[scene]();
