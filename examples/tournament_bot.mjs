// A bot that plays a whole tournament: node examples/tournament_bot.mjs LINK [NAME]
// LINK is the tournament's invite link. Stop the bot and start it again, and it goes on.

import { connect } from "rummy-client";

/** @param {Record<string, any>} command */
const size = (command) => (command.play ?? command).cards?.length ?? 0;

const [link, name = "JavaScript"] = process.argv.slice(2);
const folder = `rummy-players/${encodeURIComponent(name)}`;
const entry = await (await connect(link.split("/#")[0], { name, folder })).enter(link);
for await (const game of entry.games()) {
  // The bot puts down as many cards as it can.
  const report = await game.play(
    (view) => [...view.you.legal].sort((a, b) => size(b) - size(a))[0],
  );
  console.log(game.id, "Winners:", report.ended?.winners, "Deals:", report.verdict);
}
for (const { rank, names, points } of await entry.standings()) console.log(rank, ...names, points);
