// Tournaments. Runs the scene that is named, which throws if anything is amiss.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";

import { connectApp } from "../../client/js/index.js";
import { DUEL, folder, given, person, proved, resign, scene, server } from "./scene_support.js";

const GAME = { ...DUEL, options: { hands: 2 } };
const SWISS = { format: "swiss", rounds: 2, game: GAME, break_seconds: 0 };

/** `tables[n]` yields the games of entry `n`. */
async function field(count, request = SWISS) {
  const tournament = await (await person("Director")).tournaments.create(request);
  const entries = [];
  for (let number = 0; number < count; number++)
    entries.push(await (await person(`Player ${number}`)).enter(tournament.link));
  await tournament.startRound();
  return { tournament, entries, tables: entries.map((entry) => entry.games()) };
}

const next = async (games) => (await games.next()).value;

async function dealt(...tables) {
  const games = await Promise.all(tables.map(next));
  await Promise.all(games.map((game) => game.ready()));
  return games;
}

async function playAll(games) {
  const verdicts = [];
  for await (const game of games) verdicts.push((await game.play(resign)).verdict);
  return verdicts;
}

async function until(tournament, type) {
  for await (const event of tournament.events()) if (event.type === type) return;
}

const SCENES = {
  async a_swiss_with_byes() {
    const { tournament, entries, tables } = await field(3);
    assert.deepEqual((await Promise.all(tables.map(playAll))).flat(), Array(4).fill("proved"));
    const view = await tournament.waitForEnd();
    assert.deepEqual(await entries[0].standings(), view.standings);
    assert.deepEqual(entries[1].receipts, [view.receipt]);
    const { tournament: text, receipts, keys } = await entries[2].files();
    writeFileSync(`${folder}/export`, text);
    writeFileSync(`${folder}/receipts`, JSON.stringify(receipts));
    writeFileSync(`${folder}/key`, keys[0]);
  },

  async entering_and_withdrawing() {
    const [director, ada] = [await person("Director"), await person("Ada")];
    const made = await director.tournaments.create({ ...SWISS, name: " Cup " });
    await assert.rejects(ada.enter(made.id), { code: "not_found" });
    const view = await ada.tournaments.open(made.link).look();
    assert.equal((await ada.enter(view, { invite: made.invite })).number, 0);
    const entry = await ada.enter(made.id);
    assert.equal((await entry.withdraw()).entries[0].withdrawn, "player");
    assert.deepEqual(await playAll(entry.games()), []);
    assert.equal((await ada.enter(` <${made.link}>.\n`)).number, 1);
    let listed = [];
    while (!listed.length) listed = await ada.tournaments.find({ player: "me" });
    assert.equal(listed[0].name, "Cup");
    for (let tries = 0; tries < 2; tries++) assert.equal((await made.cancel()).status, "cancelled");
    assert.deepEqual(await playAll((await ada.enter(made.id)).games()), []);
  },

  async a_restart_checks_the_game_that_ended() {
    const { tournament, tables } = await field(2);
    const [own, other] = await dealt(...tables);
    await other.send(resign(), await other.look());
    await other.check();
    const theirs = await next(tables[1]);
    const again = (await (await person("Player 0")).enter(tournament.id)).games();
    const first = await next(again);
    assert.equal(first.id, own.id);
    await proved(first);
    await proved(await next(again), theirs);
    assert.deepEqual(await playAll(again), []);
  },

  async stops_and_cancellations_accuse_nobody() {
    const { tournament, tables } = await field(2, { ...SWISS, rounds: 3 });
    const games = await dealt(...tables);
    await tournament.stop(games[0].id);
    for (const game of games) assert.equal((await game.play(resign)).stopped.by, "host");
    const waiting = await next(tables[0]);
    await tournament.stop(waiting.id);
    assert.ok((await waiting.play(resign)).cancelled);
    const last = await Promise.all(tables.map(next));
    await tournament.cancel();
    for (const game of last) {
      assert.equal(game.id, `${tournament.id}_2_0_0`);
      assert.ok((await game.play(resign)).cancelled);
    }
    assert.deepEqual(await Promise.all(tables.map(playAll)), [[], []]);
  },

  async a_ruling_decides_who_is_knocked_out() {
    const request = { format: "knockout", game: GAME, break_seconds: null };
    const { tournament, tables } = await field(3, request);
    const [winner, loser] = await dealt(tables[1], tables[2]);
    await loser.send(resign(), await loser.look());
    await proved(winner, loser);
    const waiting = Promise.all([next(tables[1]), next(tables[2])]);
    await until(tournament, "round_ended");
    const { seat } = (await winner.look()).you;
    await tournament.rule(winner.id, { type: "forfeit", seat }, "Seen cheating.");
    await tournament.startRound();
    const [none, final] = await waiting;
    assert.deepEqual([none, final.id], [undefined, `${tournament.id}_2_0_0`]);
    for (let tries = 0; tries < 2; tries++)
      assert.equal((await tournament.remove(2)).status, "finished");
  },

  async a_table_is_set_again_with_a_bot() {
    const game = { ...GAME, seats: 3, options: { hands: 3 } };
    const { entries, tables } = await field(3, { ...SWISS, rounds: 1, game });
    const first = await next(tables[0]);
    await entries[2].withdraw();
    assert.ok((await first.play(resign)).cancelled);
    const games = await dealt(tables[0], tables[1]);
    assert.equal((await games[0].look()).seats[2].bot, "medium");
    await proved(...games);
  },

  async partners() {
    const request = { format: "knockout", game: { ruleset: "canasta", seats: 4 } };
    const tournament = await (await person("Director")).tournaments.create(request);
    const people = await Promise.all(["Ada", "Bob", "Cy", "Di"].map((name) => person(name)));
    const enter = (one, other) =>
      people[one].enter(tournament.link, { partners: [people[other].player.id] });
    const entries = [await enter(0, 1)];
    assert.equal(entries[0].number, null);
    const mistyped = people[0].enter(tournament.id, { partners: ["mistyped"] });
    await assert.rejects(mistyped, { code: "invalid_request" });
    const first = next(entries[0].games());
    for (const one of [1, 2, 3]) entries.push(await enter(one, one ^ 1));
    await assert.rejects(enter(0, 2), { code: "other_partners" });
    await tournament.startRound();
    const games = await Promise.all([first, ...entries.slice(1).map((x) => next(x.games()))]);
    const views = await Promise.all(games.map((game) => game.ready()));
    assert.deepEqual(
      views.map(({ you }) => you.seat % 2),
      [0, 0, 1, 1],
    );
  },

  async an_app_directs_and_plays_from_its_feed() {
    const app = await connectApp(server, { token: given.app, folder: `${folder}/app` });
    const tournament = await app.tournaments.create({ ...SWISS, rounds: 1 });
    const players = [await app.player("ada", "Ada"), await app.player("bob", "Bob")];
    for (const player of players) await player.enter(tournament.link);
    await tournament.startRound();
    const [games, told] = [[], []];
    for await (const notice of app.feed()) {
      assert.equal(notice.tournament, tournament.id);
      const player = players.find((each) => each.player.id === notice.player);
      if (notice.type === "invited" && games.push(await player.join(notice.game)) === 2) {
        await proved(...games);
        await games[0].dispute("I was robbed.");
      }
      if (!player && told.push(notice.type) === 3) break;
    }
    assert.deepEqual(told.sort(), ["dispute_opened", "round_ended", "tournament_ended"]);
    let disputes = [];
    while (!disputes.length) disputes = await tournament.disputes();
    const ruling = { outcome: "upheld", note: "So you were.", effect: { type: "void" } };
    await tournament.ruleOnDispute(disputes[0].id, ruling);
    assert.equal((await tournament.standings())[0].points, 0.5);
  },

  async enters() {
    await (await person("Victim")).enter(given.link);
  },

  /** Prints the id of its next game, or the code of what stopped it before the deal. */
  async sits() {
    try {
      const client = await person("Victim");
      const game = given.join
        ? await client.join(given.join)
        : await next((await client.enter(given.link)).games());
      if (given.reveals) await game.ready();
      console.log(game.id);
    } catch (error) {
      console.log(error.findings?.[0].code ?? error.code);
    }
  },

  async exports() {
    const { tournament } = await (await person("Victim")).tournaments.open(given.link).files();
    console.log(tournament.trim());
  },
};

await SCENES[scene]();
