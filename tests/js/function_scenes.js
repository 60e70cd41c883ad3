// Functions that run for one request, and share nothing but an asynchronous store.

import assert from "node:assert/strict";

import { connect, connectApp, practiceDeal } from "../../client/js/index.js";
import { RemoteStore } from "./remote_store.js";
import { DUEL, given, person, proved, resign, scene, server } from "./scene_support.js";

const remote = new RemoteStore();
const start = (store = remote.open()) => connect(server, { name: "Ada", store, patience: 30 });
const first = (view) => view.you.legal[0];
const TWO_HANDS = { ...DUEL, options: { hands: 2 } };

/** Plays a few moves, and then resigns. */
const briefly = (view) => (view.seq < 12 ? first(view) : resign());

/** Bob, who has a long-lived client, invites Ada and starts to play. */
async function invitation(ada, bot = first) {
  const bob = await person("Bob");
  const game = await bob.create({ ...TWO_HANDS, players: [bob.player.id, ada] });
  return { id: game.id, bobsReport: game.play(bot) };
}

async function until(work) {
  for (;;) {
    const result = await work();
    if (result) return result;
  }
}

const SCENES = {
  async a_turn_is_played_without_waiting_for_others() {
    const bob = await person("Bob");
    const players = [bob.player.id, (await start()).player.id];
    const hosted = await bob.create({ ...TWO_HANDS, players });
    const turn = async (bot, options) => (await start()).game(hosted.id).playTurn(bot, options);
    await assert.rejects(turn(assert.fail, { expect: { rated: true } }), {
      code: "unwanted_table",
    });
    assert.equal(await turn(assert.fail), null);
    assert.deepEqual((await hosted.look()).to_reveal, [0]);
    await hosted.playTurn(first);
    assert.equal(await turn(first), null);
    assert.deepEqual((await hosted.look()).to_act, [0]);
    assert.equal((await hosted.playTurn(resign)).verdict, "proved");
    assert.equal((await turn(assert.fail)).verdict, "proved");
    assert.deepEqual(remote.find(/\.lock$/), []);
  },

  async three_invocations_at_once_lose_nothing() {
    const clients = await Promise.all([start(), start(), start()]);
    assert.equal(new Set(clients.map(({ player }) => player.id)).size, 1);
    const { id, bobsReport } = await invitation(clients[0].player.id);
    const invoke = async () => (await start()).game(id).playTurn(briefly);
    const reports = await Promise.all(clients.map(() => until(invoke)));
    for (const { verdict, findings } of [...reports, await bobsReport])
      assert.deepEqual([verdict, findings], ["proved", []]);
    assert.equal(remote.find(/^kept\.\w+$/)[0].sittings.length, 1);
  },

  async an_invocation_may_die_at_any_step() {
    const [host, players] = [await person("Bob"), [(await start()).player.id]];
    // Each write has a step before it and one after, so an odd stride stops at both kinds.
    let step = 1;
    for (let hasDied = true; hasDied; step += 3) {
      const { id } = await host.create({ ...TWO_HANDS, bots: ["easy"], players });
      const finish = (store) => until(async () => (await start(store)).game(id).playTurn(resign));
      const outcome = await remote.dieAt(step, finish);
      hasDied = !outcome;
      assert.equal((outcome?.result ?? (await finish())).verdict, "proved", `step ${step}`);
    }
    assert.ok(step > 40);
  },

  async a_cold_move_downloads_only_the_hand_in_play() {
    const [ada, bob] = [await start(), await person("Bob")];
    const terms = {
      ...DUEL,
      ruleset: "knock",
      options: { hands: 5, target: null },
      turn_seconds: null,
    };
    const hosted = await bob.create({ ...terms, players: [bob.player.id, ada.player.id] });
    const { fetch } = globalThis;
    let downloaded = [];
    globalThis.fetch = async (url, request) => {
      const reply = await fetch(url, request);
      if (url.pathname.endsWith("/events")) downloaded.push(...(await reply.clone().json()).items);
      return reply;
    };
    // Each hand has six draws from the stock, and then a knock.
    const knocking = ({ you, stock_count: stock }) =>
      you.legal.find(({ type }) => ["draw_stock", stock > 25 ? "discard" : "knock"].includes(type));
    let [report, lastHand, lateMoves] = [null, 0, 0];
    while (!report) {
      await hosted.playTurn(knocking);
      const { hand } = await hosted.look();
      const dealt = hosted.events.findLast(({ type }) => type === "hand_dealt");
      downloaded = [];
      report = await (await start()).game(hosted.id).playTurn(knocking);
      if (!report && hand > 1 && hand === lastHand) {
        assert.deepEqual(
          downloaded.filter(({ seq }) => seq <= dealt.seq),
          [],
        );
        lateMoves++;
      }
      lastHand = (await hosted.look()).hand;
    }
    assert.ok(lateMoves >= 4);
    assert.deepEqual(
      report.hands.map(({ verdict }) => verdict),
      Array(5).fill("proved"),
    );
    assert.deepEqual([report.verdict, remote.find(/^checkpoint/)], ["proved", []]);
  },

  async a_damaged_checkpoint_accuses_nobody() {
    const [ada, bob] = [await start(), await person("Bob")];
    const options = { hands: 3, target: null };
    const players = [bob.player.id, ada.player.id];
    const hosted = await bob.create({ ...DUEL, ruleset: "knock", options, players });
    const knocking = ({ you, stock_count: stock }) =>
      you.legal.find(({ type }) => ["draw_stock", stock > 20 ? "discard" : "knock"].includes(type));
    const damages = [
      (saved) => (saved.events[0].hash = "ab".repeat(32)),
      (saved) => (saved.events[0].data.dealer ^= 1),
      (saved) => delete saved.events[0].private,
      (saved) => delete saved.events[0].data,
      (saved) => delete saved.lobby,
      (saved) => (saved.lastSeed = "ab".repeat(32)),
    ];
    let [report, damaged] = [null, 0];
    while (!report) {
      await hosted.playTurn(knocking);
      const saved = JSON.parse(remote.entries.get(`checkpoint.${hosted.id}`) ?? "null");
      if (saved?.events[0].data && saved.lobby) {
        damages[damaged++ % damages.length](saved);
        remote.entries.set(`checkpoint.${hosted.id}`, JSON.stringify(saved));
      }
      report = await (await start()).game(hosted.id).playTurn(knocking);
    }
    assert.ok(damaged >= damages.length);
    assert.equal(report.verdict, "proved");
  },

  async a_careless_call_is_told_its_cause() {
    const refused = (call, message) => assert.rejects(call, { message });
    await refused(connect("localhost:8000", { store: remote.open() }), /must start with http/);
    await refused(connectApp(server, { store: remote.open() }), /needs the token/);
    await refused(start(new Map()), /has no remove/);
    const [ada, bob] = [await start(), await person("Bob")];
    const get = async (name) => remote.entries.get(name);
    await refused(start({ ...remote.open(), get }), /not its JSON text/);

    const { id } = await bob.create({ ...DUEL, bots: ["easy"], players: [ada.player.id] });
    const misspelt = { expect: { rulset: "gin" } };
    await refused(ada.game(id).playTurn(first, misspelt), /no "rulset"/);
    await refused(ada.join(id, misspelt), /no "rulset"/);
    assert.equal((await ada.game(id).look()).you, null);
    await refused(
      (await ada.join(id)).play(() => undefined),
      /This is undefined/,
    );

    for (const [deal, message] of [
      [undefined, /one for each seat/],
      [{ hands: ["", ""], upCard: "KD" }, /not "upCard"/],
      [{ hands: ["", ""], hand: 0 }, /from 1/],
      [{ hands: ["", ""], feet: "AS" }, /"feet" is a list/],
      [{ hands: [5, ""] }, /5 is not a list of cards/],
    ])
      assert.throws(() => practiceDeal("gin", deal), { code: "invalid_request", message });
  },

  async nothing_is_sent_before_it_is_kept() {
    const sent = [];
    const { fetch } = globalThis;
    globalThis.fetch = (url, request) => {
      const { seal, signed, type } = JSON.parse(request.body ?? "{}");
      const [kept] = remote.find(/^kept\.\w+$/);
      const isSame = ({ signature }) => signature === signed.signature;
      if (seal) sent.push(["seal", remote.find(RegExp(seal)).length, kept?.sittings.length]);
      if (type === "reveal")
        sent.push([
          type,
          remote.find(/^reveal\./).filter(isSame).length,
          remote.find(/^reveals$/).flat().length,
        ]);
      if (type === "resign") sent.push([type, kept?.sent.filter(isSame).length]);
      return fetch(url, request);
    };
    await proved(await (await start()).create({ ...TWO_HANDS, bots: ["easy"] }));
    assert.deepEqual(sent, [
      ["seal", 1, 1],
      ["reveal", 1, 1],
      ["resign", 1],
    ]);
  },

  async a_store_that_fails_holds_the_seal_back() {
    const store = remote.open();
    const ada = await start({
      ...store,
      set: (name, value) =>
        name.startsWith("secret.") ? Promise.reject(new Error("Full")) : store.set(name, value),
    });
    const bob = await person("Bob");
    const hosted = await bob.create({ ...TWO_HANDS, players: [bob.player.id, ada.player.id] });
    await assert.rejects(ada.game(hosted.id).playTurn(first), { message: "Full" });
    assert.equal((await hosted.look()).seats[1].player, null);
  },

  async devices_and_tournaments_need_no_synchronous_store() {
    const ada = await start({ ...remote.open(), room: 1 });
    const old = await ada.create({ ...TWO_HANDS, bots: ["easy"] });
    await proved(old);
    const game = await ada.create({ ...TWO_HANDS, bots: ["easy"] });
    assert.deepEqual(remote.find(RegExp(old.id)), []);
    await game.ready();
    for (const how of [{ link: await ada.deviceLink() }, { recovery: await ada.recoveryCode() }]) {
      const other = new RemoteStore();
      await connect(server, { ...how, store: other.open() });
      await proved((await start(other.open())).game(game.id));
    }
    await ada.signOutOthers();
    const [again, bob] = [await start(), await person("Bob")];
    assert.equal(await again.publicKey(), await ada.publicKey());

    const terms = { format: "swiss", rounds: 1, game: TWO_HANDS };
    const cup = await (await person("Cy")).tournaments.create(terms);
    const entries = [await again.enter(cup.link), await bob.enter(cup.link)];
    await cup.startRound();
    const play = async (entry) => {
      for await (const each of entry.games()) await proved(each);
    };
    await Promise.all(entries.map(play));
    assert.equal(remote.find(/^tournament\./).flat().length, 1);
    await again.erase();
    assert.deepEqual(remote.find(/^(player|signing-keys|opponents)/), []);
  },

  async an_app_plays_from_its_feed() {
    const open = () => connectApp(server, { token: given.app, store: remote.open() });
    const users = new Map();
    for (const name of ["Zoë", "Max"])
      users.set((await (await open()).player(name, name)).player.id, name);
    for await (const notice of (await open()).feed({ timeout: 0 })) assert.fail(notice.type);
    await assert.rejects((await open()).feed({ timeout: "5" }).next(), { code: "invalid_request" });

    await (await open()).create({ ...TWO_HANDS, players: [...users.keys()] });
    const verdicts = new Map();
    await until(async () => {
      const app = await open();
      for await (const { player, game } of app.feed({ timeout: 0.1 })) {
        const name = users.get(player);
        const report = name && (await (await app.player(name, name)).game(game).playTurn(briefly));
        if (report) verdicts.set(name, report.verdict);
      }
      return verdicts.size === 2;
    });
    assert.deepEqual([...verdicts.values()], ["proved", "proved"]);
  },

  async notices_name_the_user_and_tell_a_host_with_no_seat() {
    const app = await connectApp(server, { token: given.app, store: remote.open() });
    const [zoe, bob] = [await app.player("zoë/1", "Zoë"), await person("Bob")];
    for (const host of [app, bob])
      for await (const notice of host.feed({ timeout: 0 })) assert.fail(notice.type);
    const terms = { ...DUEL, bots: ["easy"], players: [zoe.player.id] };
    const [apps, bobs] = [await app.create(terms), await bob.create(terms)];
    for (const { id } of [apps, bobs]) await proved(await zoe.join(id));
    const ends = async (host, count) => {
      const heard = [];
      for await (const { type, game, player, external_id } of host.feed({ timeout: 30 }))
        if (type === "game_ended" && heard.push([game, player, external_id]) === count) break;
      return heard.sort();
    };
    const expected = [
      [apps.id, apps.host, null],
      [apps.id, zoe.player.id, "zoë/1"],
      [bobs.id, zoe.player.id, "zoë/1"],
    ];
    assert.deepEqual(await ends(app, 3), expected.sort());
    assert.deepEqual((await ends(bob, 1))[0].slice(0, 2), [bobs.id, bob.player.id]);

    for (const nobody of [null, undefined, {}])
      for (const call of ["player", "findPlayer", "erasePlayer"])
        await assert.rejects(app[call](nobody, "Nobody"), { code: "invalid_request" });
    assert.equal((await app.players()).length, 1);
  },

  async a_retried_put_keeps_its_key() {
    const app = await connectApp(server, { token: given.app, store: remote.open() });
    const [{ fetch }, keys] = [globalThis, []];
    globalThis.fetch = async (url, request) => {
      const reply = await fetch(url, request);
      if (keys.push(request.headers.get("Idempotency-Key")) === 1) throw new Error("Lost");
      return reply;
    };
    await app.call("/apps/me/players/1", { name: "Ada" }, { method: "PUT", key: "once" });
    assert.deepEqual(keys, ["once", "once"]);
  },
};

await SCENES[scene]();
