// Several clients at one server. Runs the scene that is named, which throws if anything is amiss.

import assert from "node:assert/strict";

import { SignedOut, connectApp, handOver, takeOver } from "../../client/js/index.js";
import { DUEL, folder, given, person, proved, resign, scene, server } from "./scene_support.js";

/** What is not proved, of the topics that this client can prove. */
async function openTopics(game) {
  const { checks } = await game.play(resign);
  return checks
    .filter(({ topic, ok }) => !ok && ["deal", "movers", "record"].includes(topic))
    .map(({ topic }) => topic);
}

async function firstNotice(feed, type) {
  for await (const notice of feed) if (notice.type === type) return notice;
}

const SCENES = {
  async invitation_and_rematch() {
    const [ada, bob] = [await person("Ada"), await person("Bob")];
    const players = [bob.player.id, ada.player.id];
    const hosted = await ada.create({
      ...DUEL,
      players,
      rated: true,
      name: " <b>Final</b> ",
      series: "Cup",
    });
    const { game: id } = await firstNotice(bob.feed(), "invited");
    for (const expect of [{ rated: false }, { players: [bob.player.id] }])
      await assert.rejects(bob.join(id, { expect }), { code: "unwanted_table" });
    const joined = await bob.join(id, { expect: { players, rated: true } });
    const { you, name, series } = await joined.look();
    assert.deepEqual([you.seat, name, series], [0, "<b>Final</b>", "Cup"]);
    await proved(hosted, joined);

    const next = await hosted.rematch();
    assert.equal((await hosted.rematch()).id, next.id);
    await proved(next, await bob.join((await joined.look()).rematch));
  },

  async a_host_without_a_seat_shares_and_stops() {
    const [ada, bob, eve] = [await person("Ada"), await person("Bob"), await person("Eve")];
    const hosted = await ada.create({ ...DUEL, bots: ["easy"], players: [bob.player.id] });
    const joined = await bob.join(hosted.id);
    await joined.ready();
    const { id, share } = await joined.share();
    const watched = eve.watch(hosted.id, share);
    assert.equal((await watched.look()).status, "playing");
    assert.equal((await hosted.stop()).you, null);
    const { verdict, stopped, ended } = await joined.play(resign);
    assert.deepEqual([verdict, stopped, ended.winners], ["unproved", { by: "host" }, []]);
    assert.equal((await watched.play(resign)).verdict, "unproved");

    assert.deepEqual(
      (await hosted.shares()).map((each) => each.id),
      [id],
    );
    await hosted.revokeShare(id);
    await assert.rejects(watched.look(), { code: "not_found" });
  },

  async a_freed_guest_accuses_nobody() {
    const [ada, bob, eve] = [await person("Ada"), await person("Bob"), await person("Eve")];
    const hosted = await ada.create({ ruleset: "basic", seats: 4, players: [null, bob.player.id] });
    const guests = [
      await bob.join(hosted.id),
      await eve.join(hosted.id, { invite: hosted.invite }),
    ];
    for (const [index, guest] of guests.entries()) {
      await hosted.freeSeat(index + 1);
      await assert.rejects(guest.play(resign), { code: "seat_freed" });
      assert.deepEqual(guest.findings, []);
    }
    assert.deepEqual((await hosted.check()).findings, []);

    for (let bots = 0; bots < 3; bots++) await hosted.addBot("easy");
    await hosted.ready();
    const { id, share } = await hosted.share();
    assert.equal((await eve.watch(hosted.id, share).look()).status, "playing");
    await hosted.revokeShare(id);
    await assert.rejects(eve.watch(hosted.id, share).look(), { code: "seat_freed" });
  },

  async a_new_player_does_not_miss_the_last_ones_private_game() {
    const ada = await person("Ada");
    const game = await ada.create({ ...DUEL, bots: ["easy"], name: "Friday \u00a0 night" });
    await proved(game);
    ada.forgetPlayer();
    await ada.signIn();
    await assert.rejects(ada.game(game.id).look(), { code: "not_found" });
  },

  async a_guest_is_asked_only_about_a_bot_that_it_saw_go() {
    const [ada, bob, eve] = [await person("Ada"), await person("Bob"), await person("Eve")];
    const hosted = await ada.create({ ruleset: "basic", seats: 4, bots: ["easy"] });
    const early = await bob.join(hosted.id, { invite: hosted.invite });
    await hosted.freeSeat(3);
    const late = await eve.join(hosted.id, { invite: hosted.invite });
    await hosted.addBot("hard");
    await assert.rejects(early.play(resign), { code: "table_changed" });
    early.acceptChanges();
    await proved(hosted, early, late);
  },

  async an_old_game_is_no_match() {
    const ada = await person("Ada");
    await proved(await ada.create({ ...DUEL, bots: ["easy"] }));
    await assert.rejects(ada.match(DUEL), { code: "unexpected_reply" });
  },

  async a_match_outlasts_a_cancelled_table() {
    const [ada, bob, eve] = [await person("Ada"), await person("Bob"), await person("Eve")];
    let spoiled;
    async function spoil({ id }) {
      if (spoiled) return;
      spoiled = await eve.join(id);
      await spoiled.leave();
      second = bob.match({ ruleset: "gin" });
    }
    let second;
    const game = await ada.match({ ruleset: "gin" }, { onView: spoil });
    assert.notEqual(game.id, spoiled.id);
    assert.equal((await second).id, game.id);
    // Ada may have revealed before Eve left.
    const [own] = await Promise.all([openTopics(game), proved(await second)]);
    assert.deepEqual(own, ada.game(spoiled.id).saved.read().reveal ? ["deal"] : []);
  },

  async a_crowd_is_matched_in_pairs() {
    const people = await Promise.all([..."ABCDEF"].map((name) => person(name)));
    const games = await Promise.all(
      people.map((each) => each.match({ ruleset: "knock", seats: 2 })),
    );
    assert.equal(new Set(games.map(({ id }) => id)).size, 3);
    await proved(...games);
  },

  async giving_up_on_a_match_leaves_its_seat() {
    const [ada, giveUp] = [await person("Ada"), new AbortController()];
    let table;
    const onView = ({ id }) => {
      table = ada.game(id);
      giveUp.abort();
    };
    await assert.rejects(
      ada.match({ ruleset: "basic", seats: 5 }, { onView, signal: giveUp.signal }),
      { name: "AbortError" },
    );
    assert.equal((await table.look()).you, null);
  },

  async other_terms_are_refused() {
    const ada = await person("Ada");
    const old = await ada.create({ ...DUEL, bots: ["easy"] });
    await proved(old);
    await assert.rejects(old.rematch(), { code: "unwanted_table" });
    await assert.rejects(ada.match({ ruleset: "basic" }), { code: "unwanted_table" });
  },

  async a_second_device() {
    const ada = await person("Ada");
    const { id, token } = await ada.addToken("phone");
    const phone = await person("phone", { token });
    assert.equal(phone.player.id, ada.player.id);
    assert.deepEqual(
      (await phone.tokens()).filter(({ current }) => current).map(({ label }) => label),
      ["phone"],
    );
    await person("Bob");
    await assert.rejects(person("Bob", { token }), { code: "other_player" });
    await ada.revokeToken(id);
    await assert.rejects(phone.create(DUEL), { code: "unauthorized" });
  },

  async two_tabs_and_a_phone_sign_with_random_nonces() {
    await import("./random_nonces.js");
    const [ada, tab, phone] = [await person("Ada"), await person("Ada"), await person("phone")];
    const { id } = await ada.create({ ...DUEL, bots: ["easy"], options: { hands: 1 } });
    await Promise.all([ada, tab].map((each) => each.game(id).ready()));
    await takeOver(phone, await handOver(ada, [id]));
    const bot = (view) => (view.seq < 40 ? view.you.legal[0] : resign());
    const reports = await Promise.all([ada, tab, phone].map((each) => each.game(id).play(bot)));
    assert.deepEqual(
      reports.map(({ verdict }) => verdict),
      ["proved", "proved", "proved"],
    );
  },

  async a_device_that_is_signed_out_keeps_all_and_accuses_nobody() {
    const [ada, phone] = [await person("Ada"), await person("phone")];
    const game = await ada.create({ ...DUEL, bots: ["easy"], visibility: "public" });
    const view = await game.ready();
    await takeOver(phone, await handOver(ada, [game.id]));
    await phone.revokeToken((await phone.tokens()).find(({ current }) => !current).id);
    for (const act of [() => game.send(resign(), view), () => game.look(), () => ada.signIn()])
      await assert.rejects(act(), SignedOut);
    assert.deepEqual([game.findings, ada.player.id], [[], phone.player.id]);
    await proved((await person("Ada", { token: (await phone.addToken()).token })).game(game.id));
  },

  async a_past_hand_is_played_again() {
    const ada = await person("Ada");
    const first = await ada.create({
      ruleset: "contract",
      seats: 3,
      bots: ["easy", "easy"],
      options: { hands: 4, buys: 0 },
    });
    await proved(first);
    const again = await ada.create({
      ruleset: "contract",
      bots: ["easy", "easy"],
      options: { hands: 1 },
      practice: { from: { game: first.id, hand: 4 } },
    });
    assert.deepEqual(await openTopics(again), ["deal"]);
    assert.equal(again.events.find(({ type }) => type === "hand_dealt").data.card_counts[0], 12);
  },

  async an_app_and_its_feed() {
    const open = () => connectApp(server, { token: given.app, folder });
    const app = await open();
    const people = [await app.player("zoë/1@example.org", "Zoë"), await app.player("2", "Max")];
    const players = people.map(({ player }) => player.id);
    assert.equal((await app.player("2", "Max")).player.id, players[1]);
    const { id } = await app.create({ ...DUEL, players });

    // A notice whose reader broke off comes again.
    const invited = await firstNotice(app.feed(), "invited");
    assert.deepEqual(await firstNotice(app.feed(), "invited"), invited);
    const games = await Promise.all(people.map((each) => each.join(id, { expect: { players } })));
    await Promise.all([firstNotice(app.feed(), "your_turn"), ...games.map((game) => game.ready())]);

    // News comes only to a reader with a cursor from before it.
    await app.stop(id);
    assert.equal((await firstNotice((await open()).feed(), "game_ended")).game, id);
    for (const game of games) assert.deepEqual(await openTopics(game), ["movers"]);
  },

  async an_away_seat_returns() {
    const game = await (await person("Ada")).create({ ...DUEL, bots: ["easy"], turn_seconds: 1 });
    for (let view = await game.ready(); !view.stops_at;)
      view = await game.look({ after: view.seq });
    assert.deepEqual(await openTopics(game), ["movers"]);
    assert.equal(
      game.events.find(({ type }) => type === "returned").data.signed.command.type,
      "return",
    );
  },
};

await SCENES[scene]();
