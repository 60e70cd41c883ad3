// Plays one game by a plan, and prints the report, or the error and its findings.
//
//   create, or join with invite and expect, or resume   How to reach the game
//   moves      Resign after so many. Without it the game is played out
//   stopAt     Stop, as if killed, when asked for that move
//   dawdleAt   Let the clock make that move
//   looksBack  In the end, also look at the table after each event of the first hand
//   trustKeys  First accept the keys that the server lists
//   claim      Dispute the game with these words in the end

import { setTimeout as sleep } from "node:timers/promises";

import { CheckFailed, Problem, connect } from "../../client/js/index.js";

const plan = JSON.parse(process.argv[2]);
const stopped = new Problem("stopped", "The plan ends here.");
const worth = (command) => (["knock", "go_down"].includes(command.type) ? 99 : (command.play ?? command).cards?.length ?? 0);
let made = 0;

async function bot(view) {
  const move = made++;
  if (move === plan.stopAt) throw stopped;
  if (move === plan.dawdleAt) await sleep(Date.parse(view.deadline) - Date.now() + 700);
  if (move >= plan.moves) return { type: "resign" };
  if (view.phase === "buy") return view.you.legal[view.seq % view.you.legal.length];
  return [...view.you.legal].sort((a, b) => worth(b) - worth(a))[0];
}

const client = await connect(plan.server, { folder: plan.folder, patience: 60 });
const outcome = { findings: [] };
let game;
try {
  if (plan.trustKeys) await client.trustKeys();
  if (plan.create) game = await client.create(plan.create);
  else game = plan.join ? await client.join(plan.join, plan) : client.game(plan.resume);
  outcome.game = game.id;
  const { hands } = await game.play(bot);
  for (let at = plan.looksBack ? hands[0].seq + 1 : 0; at; at--) await game.look({ at });
  Object.assign(outcome, await game.check(), { files: await game.files() });
} catch (error) {
  if (!(error instanceof CheckFailed || error instanceof Problem)) throw error;
  Object.assign(outcome, { error: error.code ?? error.name, message: error.message, findings: error.findings ?? [] });
}
if (plan.claim) outcome.dispute = await game.dispute(plan.claim);
process.stdout.write(JSON.stringify(outcome));
