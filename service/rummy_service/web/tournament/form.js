// Setting up a tournament.

/** @import { Api, Screen } from "../types.js" */

import { call, serverNow, signIn } from "../lib/api.js";
import { alertLine, attempt, field, h, redraw, select } from "../lib/dom.js";
import { rulesets } from "../lib/games.js";
import { duration } from "../lib/time.js";
import { tournamentAddress } from "../lib/tournaments.js";
import { HouseRules, tick } from "../screens/house-rules.js";
import { CLOCKS } from "../screens/new-table.js";
import { FORMATS } from "./words.js";

const TURN_SECONDS = 60;
const ROUNDS = 3;

/** @type {(name: string, all: number[], usual: number, ...more: [string, string][])
 *   => HTMLSelectElement} */
const lengths = (name, all, usual, ...more) =>
  select(
    [...all.map((each) => /** @type {[number, string]} */ ([each, duration(each)])), ...more],
    usual,
    { name },
  );

/** @type {(ruleset: Api["Ruleset"], format: string) => number[]} */
const seatsFor = ({ seats: { allowed, partners } }, format) =>
  allowed.filter((count) => format !== "round_robin" || count === 2 || partners.includes(count));

/** @type {(form: HTMLFormElement, rules: HouseRules) => Api["TournamentRequest"]} */
function request(form, { ruleset, chosen }) {
  const data = new FormData(form);
  const text = (/** @type {string} */ name) => String(data.get(name) ?? "").trim();
  const number = (/** @type {string} */ name) => (text(name) ? Number(text(name)) : undefined);
  const start = text("start") ? new Date(text("start")) : null;
  if (start && start.getTime() <= serverNow())
    throw new Error("That start has passed. Choose a later one, or leave it empty.");
  return {
    format: /** @type {Api["TournamentFormat"]} */ (text("format")),
    name: text("name") || null,
    game: {
      ruleset: ruleset.id,
      seats: number("seats"),
      options: chosen,
      turn_seconds: number("clock"),
      rated: data.has("rated"),
    },
    rounds: number("rounds"),
    visibility: data.has("public") ? "public" : "private",
    starts_at: start?.toISOString(),
    show_seconds: number("show"),
    break_seconds: number("break") ?? null,
    most_entries: number("most"),
  };
}

/** The form is kept until its tournament is made, so that a look at another screen loses nothing.
 * @type {HTMLFormElement | undefined} */
let unfinished;

/** @param {Screen} screen */
export async function newTournamentScreen({ main, signal }) {
  const all = await rulesets();
  if (signal.aborted) return;
  unfinished ??= tournamentForm(all);
  main.replaceChildren(
    h("section", { class: "page narrow" }, h("h1", {}, "Hold a tournament"), unfinished),
  );
}

/** @type {(all: Api["Ruleset"][]) => HTMLFormElement} */
function tournamentForm(all) {
  const [alert, seating, houseRules] = [alertLine(), h("div"), h("div", { class: "stack" })];
  const [aboutFormat, aboutGame] = [h("p", { class: "aside" }), h("div")];
  const format = select(
    Object.entries(FORMATS).map(([id, { name }]) => [id, name]),
    "swiss",
    { name: "format", onchange: drawFormat },
  );
  const game = select(
    all.map(({ id, name }) => [id, name]),
    undefined,
    { name: "ruleset", onchange: drawGame },
  );
  /** @type {(name: string, more: object) => HTMLInputElement} */
  const count = (name, more) => h("input", { type: "number", name, ...more });
  const rounds = count("rounds", { min: 1, max: 30, value: ROUNDS, required: true });
  const most = count("most", { min: 2 });
  const roundsField = field("Rounds", rounds);
  const chosen = () => all[game.selectedIndex];
  const presets = h("div");
  let rules = new HouseRules(chosen());

  /** @param {number} [wanted] */
  function drawSeats(wanted) {
    const { seats } = chosen();
    const choices = seatsFor(chosen(), format.value).map(
      (each) =>
        /** @type {[number, string]} */ ([
          each,
          seats.partners.includes(each) ? `${each}, in partnerships` : String(each),
        ]),
    );
    const onchange = () => rules.seat(Number(choice.value));
    const choice = select(choices, wanted, { name: "seats", onchange });
    redraw(seating, field("Players at a table", choice));
    onchange();
  }

  function drawGame() {
    const { seats } = chosen();
    rules = new HouseRules(chosen());
    redraw(aboutGame, rules.about);
    redraw(presets, rules.presets);
    redraw(houseRules, rules.fields);
    drawSeats(seats.default);
  }

  function drawFormat() {
    const id = /** @type {Api["TournamentFormat"]} */ (format.value);
    const isRobin = id === "round_robin";
    aboutFormat.textContent = FORMATS[id].means + (isRobin ? " Its tables have two sides." : "");
    roundsField.hidden = rounds.disabled = id !== "swiss";
    most.max = most.placeholder = isRobin ? "31" : "1000";
    for (const option of game.options) option.disabled = !seatsFor(all[option.index], id).length;
    if (!game.selectedOptions[0].disabled)
      return drawSeats(Number(new FormData(form).get("seats")));
    game.selectedIndex = [...game.options].findIndex(({ disabled }) => !disabled);
    drawGame();
  }

  const onsubmit = attempt(alert, async () => {
    const asked = request(form, rules);
    await signIn();
    const { id } = await call("/tournaments", asked);
    unfinished = undefined;
    location.hash = tournamentAddress(id);
  });
  const clocks = [TURN_SECONDS, ...CLOCKS.flatMap(([seconds]) => (seconds ? Number(seconds) : []))];
  const form = h(
    "form",
    { class: "panel stack", onsubmit },
    field("Name, if any", h("input", { name: "name", maxlength: 64 })),
    h("div", { class: "grid" }, field("Format", format), roundsField),
    aboutFormat,
    field("Game", game),
    presets,
    aboutGame,
    seating,
    h("h2", {}, "House rules"),
    houseRules,
    h("h2", {}, "Times"),
    h(
      "div",
      { class: "grid" },
      field(
        "Time for a turn",
        lengths(
          "clock",
          clocks.sort((one, other) => one - other),
          TURN_SECONDS,
        ),
      ),
      field("Time to sit down", lengths("show", [60, 120, 600, 3600, 86400], 120)),
      field("Between rounds", lengths("break", [30, 120, 600, 86400], 30, ["", "Until I say"])),
    ),
    field(
      "Start, in your own time zone. Leave it empty to start it yourself",
      h("input", { type: "datetime-local", name: "start" }),
    ),
    h("h2", {}, "Entries"),
    field("Most entries", most),
    tick("public", "List it publicly, so that anyone may enter or watch"),
    tick("rated", "Rated: its games count for ratings, and you cannot stop one"),
    h("button", { class: "button primary large" }, "Create the tournament"),
    h("p", { class: "aside" }, "You will be its director, and get a link for others to enter by."),
    alert,
  );
  drawGame();
  drawFormat();
  return form;
}
