// Runs a bundle of consumer.ts as an edge runtime would: with web APIs, and nothing of Node's.

import { readFileSync } from "node:fs";
import { runInNewContext } from "node:vm";

const WEB_APIS = `AbortController AbortSignal Blob CompressionStream DecompressionStream Headers
  Response TextDecoder TextDecoderStream TextEncoder URL URLSearchParams atob btoa clearTimeout
  crypto fetch performance queueMicrotask setTimeout structuredClone`.split(/\s+/);

const [bundle, server] = process.argv.slice(2);
const globals = Object.fromEntries(WEB_APIS.map((name) => [name, globalThis[name]]));
const { memoryStore, play, whyNoFolder } = runInNewContext(
  `${readFileSync(bundle, "utf8")}; consumer`,
  globals,
  { contextCodeGeneration: { strings: false } },
);
console.log(JSON.stringify([await play(server, memoryStore()), await whyNoFolder(server)]));
