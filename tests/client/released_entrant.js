// As `released_entrant.py`, for the JavaScript client of release 0.2.0.

import { createInterface } from "node:readline";

const [server, tournament, invite, code, name] = process.argv.slice(2);
const { connect } = await import(`${code}/client/js/index.js`);
const client = await connect(server, { name, folder: name });
const feed = client.feed();
await client.call(`/tournaments/${tournament}/entries`, { invite });

const size = (command) => command.cards?.length ?? 0;
const bot = (view) => view.you.legal.toSorted((a, b) => size(b) - size(a))[0];

async function nextInvitation() {
  for (;;) {
    const { type, game } = (await feed.next()).value;
    if (type === "invited" && (await client.call(`/games/${game}`)).status === "waiting")
      return game;
  }
}

let game;
for await (const order of createInterface({ input: process.stdin })) {
  if (order === "play") {
    const { cancelled, stopped, verdict } = await game.play(bot);
    console.log(cancelled ? "cancelled" : stopped ? "stopped" : verdict);
  } else {
    game = await client.join(await nextInvitation());
    if (order === "deal") await game.ready();
    console.log("ready");
  }
}
