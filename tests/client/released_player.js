// As `released_player.py`, for the JavaScript client of release 0.2.0.

import { createInterface } from "node:readline";

const [server, code] = process.argv.slice(2);
const { connect } = await import(`${code}/client/js/index.js`);
const client = await connect(server, { name: "JavaScript", folder: "javascript" });
const say = (value) => console.log(JSON.stringify(value));

async function play({ create, join, invite }) {
  const game = await (create ? client.create(create) : client.join(join, { invite }));
  if (create) say({ join: game.id, invite: game.invite });
  let moves = 0;
  const report = await game.play((view) => (moves++ < 4 ? view.you.legal[0] : { type: "resign" }));
  return report.verdict;
}

for await (const line of createInterface({ input: process.stdin }))
  say(await play(JSON.parse(line)).catch((error) => error.code ?? String(error)));
