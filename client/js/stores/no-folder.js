// Takes the place of folder.js where there is no `node:fs`. The `imports` of package.json choose.

import { Problem } from "../errors.js";

/** @type {typeof import("./folder.js").folderStore} */
export function folderStore() {
  throw new Problem("invalid_request", "This runtime has no folders, so the client needs a store.");
}
