// A store in a folder that only its owner can read. Only Node loads this file.

/** @import { Store } from "../types.js" */

import {
  closeSync,
  fsyncSync,
  linkSync,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";

import { randomHex } from "../proof/crypto.js";

/** @type {(error: unknown, code: string) => boolean} */
const is = (error, code) => error instanceof Error && "code" in error && error.code === code;

/**
 * @param {string} folder
 * @returns {Store}
 */
export function folderStore(folder) {
  /** @param {string} name */
  const pathOf = (name) => join(folder, `${name}.json`);

  /**
   * Writes and flushes a temporary file before giving it its name. So a crash leaves the old value
   * or the new one, never part of one.
   * @type {(name: string, value: unknown, put: (from: string, to: string) => void) => void}
   */
  function write(name, value, put) {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const draft = join(folder, `.${randomHex(8)}`);
    try {
      writeFileSync(draft, JSON.stringify(value), { mode: 0o600, flag: "wx" });
      flush(draft, "r+");
      put(draft, pathOf(name));
      if (process.platform !== "win32") flush(folder, "r");
    } finally {
      rmSync(draft, { force: true });
    }
  }

  /** @param {string} name */
  function get(name) {
    try {
      return JSON.parse(readFileSync(pathOf(name), "utf8"));
    } catch (error) {
      if (is(error, "ENOENT")) return null;
      throw error;
    }
  }

  return {
    room: Infinity,
    get,
    set: (name, value) => write(name, value, renameSync),
    remove: (name) => rmSync(pathOf(name), { force: true }),
    async once(name, value) {
      try {
        write(name, value, linkSync);
      } catch (error) {
        if (!is(error, "EEXIST")) throw error;
      }
      return get(name);
    },
  };
}

/** @type {(path: string, flags: string) => void} */
function flush(path, flags) {
  const file = openSync(path, flags);
  try {
    fsyncSync(file);
  } finally {
    closeSync(file);
  }
}
