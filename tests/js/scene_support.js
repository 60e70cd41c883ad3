// What all scenes share. `act_out` in test_lobby_tokens_and_feeds.py gives the arguments.

import assert from "node:assert/strict";

import { connect } from "../../client/js/index.js";

export const { scene, server, folder, ...given } = JSON.parse(process.argv[2]);
export const person = (name, more) =>
  connect(server, { name, folder: `${folder}/${name}`, patience: 30, ...more });
export const resign = () => ({ type: "resign" });
export const DUEL = { ruleset: "basic", seats: 2 };

export async function proved(...games) {
  const reports = await Promise.all(games.map((game) => game.play(resign)));
  assert.deepEqual(
    reports.map(({ verdict }) => verdict),
    games.map(() => "proved"),
  );
}
