// Checks each game from each of its checkpoints, and compares that with the check from its start.
// Prints how many checkpoints there were.

import assert from "node:assert/strict";
import { json } from "node:stream/consumers";

import { GameRecord } from "../../client/js/proof/record.js";

const stored = (value) => JSON.parse(JSON.stringify(value ?? null));
let count = 0;

for (const events of await json(process.stdin)) {
  const whole = new GameRecord(events[0].game);
  const deals = events.filter(({ type }) => type === "hand_dealt");
  for (const end of [...deals.map(({ last }) => last), events.length]) {
    const before = stored(whole.checkpoint);
    await whole.read(events.slice(0, end));
    if (!before) continue;
    const resumed = new GameRecord(whole.game);
    assert.ok(resumed.resume(stored(before)));
    await resumed.read(events.slice(0, end));
    assert.deepEqual(stored(resumed.checkpoint ?? before), stored(whole.checkpoint));
    const [held, due] = [resumed, whole].map(({ moments }) => moments.slice(resumed.from - 1));
    assert.deepEqual(stored(held), stored(due));
    count++;
  }
}
process.stdout.write(String(count));
