// An asynchronous store, with a file for each entry. A database or Redis can take its place.

import { link, mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";

const FOLDER = "rummy-players/webhook-app";

/** @param {string} name */
const pathOf = (name) => `${FOLDER}/${encodeURIComponent(name)}.json`;

/** @type {(code: string) => (error: NodeJS.ErrnoException) => null} */
const unless = (code) => (error) => {
  if (error.code !== code) throw error;
  return null;
};

/**
 * A value is written whole before it gets its name, so that a crash never leaves half of one.
 * @type {(name: string, value: unknown, put: typeof rename) => Promise<void>}
 */
async function write(name, value, put) {
  await mkdir(FOLDER, { recursive: true, mode: 0o700 });
  const draft = `${FOLDER}/${crypto.randomUUID()}.draft`;
  await writeFile(draft, JSON.stringify(value), { mode: 0o600, flush: true });
  await put(draft, pathOf(name)).finally(() => rm(draft, { force: true }));
}

/** @type {import("rummy-client").Store} */
export const store = {
  get: (name) => readFile(pathOf(name), "utf8").then(JSON.parse, unless("ENOENT")),
  set: (name, value) => write(name, value, rename),
  remove: (name) => rm(pathOf(name), { force: true }),
  async once(name, value) {
    await write(name, value, link).catch(unless("EEXIST"));
    return store.get(name);
  },
};
