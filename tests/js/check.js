// Reads a list of {events, kept, keys}, and prints the report on each.

import { json } from "node:stream/consumers";

import { checkGame } from "../../client/js/index.js";

const reports = [];
for (const { events, kept, keys } of await json(process.stdin))
  reports.push(await checkGame(events, kept, keys));
process.stdout.write(JSON.stringify(reports));
