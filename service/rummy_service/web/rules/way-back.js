// The way back from the rules pages, however many of them the player has read.

/** @type {Partial<Record<string, string>>} */
const LABELS = {
  game: "Back to the table",
  learn: "Back to the lesson",
  new: "Back to your new table",
  "new-tournament": "Back to your new tournament",
  tournament: "Back to the tournament",
  replay: "Back to the replay",
};

/** @param {string} address */
const screenAt = (address) => address.split(/[/?]/)[1];

/** The address of the last screen that was not a rules page. */
let left = "";
addEventListener("hashchange", ({ oldURL }) => {
  const { hash } = new URL(oldURL);
  if (screenAt(hash) !== "rules") left = hash;
});

/** The screen that the player left for the rules, if they have something to go back to there. */
export function cameFrom() {
  const label = LABELS[screenAt(left)];
  if (!label) return null;
  return { label, address: left, ruleset: new URLSearchParams(left.split("?")[1]).get("ruleset") };
}
