// Saves a file that the page has made or fetched.

import { h } from "./dom.js";

/** @type {(name: string, content: string | Blob, type: string) => void} */
export function download(name, content, type) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}
