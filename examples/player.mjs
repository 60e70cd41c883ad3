// A whole Rummy player, for Node 20 or later: node examples/player.mjs [SERVER]

import { writeFileSync } from "node:fs";

import { connect } from "rummy-client";

/** @param {Record<string, any>} command */
const size = (command) => (command.play ?? command).cards?.length ?? 0;

const client = await connect(process.argv[2], { name: "JavaScript" });
const game = await client.create({
  ruleset: "straight",
  bots: ["easy", "easy", "easy"],
  options: { target: 100 },
});
// The bot puts down as many cards as it can.
const { verdict, caveat, ended } = await game.play(
  (view) => [...view.you.legal].sort((a, b) => size(b) - size(a))[0],
);

const files = await game.files();
writeFileSync("game.json", JSON.stringify(files.game));
writeFileSync("receipt.json", JSON.stringify(files.receipts));
console.log("Scores:", ended?.scores, "Winners:", ended?.winners, "Deals:", verdict);
console.log(caveat);
const keys = files.keys.map((key) => `--key ${key}`).join(" ");
const player = `--player ${client.player?.id}=${await client.publicKey()}`;
console.log(`rummy verify game.json ${keys} ${player} --receipt receipt.json`);
