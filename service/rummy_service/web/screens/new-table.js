// Setting a table. The form is built from what the API says of each ruleset.

import { readdress } from "../lib/address.js";
import { alertLine, attempt, field, h, redraw, select } from "../lib/dom.js";
import { createAndSit, rulesets } from "../lib/games.js";
import { counted } from "../lib/time.js";
import { HouseRules, tick } from "./house-rules.js";

const SITTERS = [["person", "A person"], ["easy", "Easy bot"], ["medium", "Medium bot"], ["hard", "Hard bot"]];
export const CLOCKS = [["", "2 minutes, if others play"], ["30", "30 seconds"], ["120", "2 minutes"], ["600", "10 minutes"], ["86400", "A day"]];
const ALONE_SECONDS = 600;
// Without this, a newcomer gets no turn in a fifth of the hands.
const KINDER = { first_round: true };

// The form is kept until its table is set, so that a look at another screen loses nothing.
let unfinished;

export async function newTableScreen({ main, query, signal }) {
  const all = await rulesets();
  const { form, choose } = (unfinished ??= tableForm(all));
  const { ruleset } = form.elements;
  choose(query.get("ruleset"));
  // The address names the chosen game, so that Back does not choose another.
  ruleset.addEventListener("change", () => readdress(signal, `#/new?ruleset=${ruleset.value}`), { signal });
  if (!signal.aborted) main.replaceChildren(h("section", { class: "page narrow" }, h("h1", {}, "Set a table"), form));
}

function tableForm(all) {
  const alert = alertLine();
  const details = h("div", { class: "stack" });
  const sitters = h("div", { class: "grid" });
  const outlook = h("p", { class: "aside", role: "status" });
  const ratedNote = h("p", { class: "aside", role: "status" });
  const publicNote = h("p", { class: "aside", role: "status" });
  let houseRules;
  const chosen = () => all.find(({ id }) => id === form.elements.ruleset.value);
  const hasPartners = () => chosen().seats.partners.includes(Number(form.elements.seats.value));

  function drawSitters() {
    const before = new FormData(form).getAll("sitter");
    const others = Array.from({ length: form.elements.seats.value - 1 }, (_, index) => index);
    const role = (index) => (!hasPartners() ? "" : index % 2 ? ", your partner" : ", against you");
    redraw(sitters, others.map((index) => field(`Player ${index + 2}${role(index)}`, select(SITTERS, before[index] ?? "medium", { name: "sitter" }))));
    houseRules.seat(others.length + 1);
  }

  function drawDetails() {
    const { seats } = chosen();
    houseRules = new HouseRules(chosen(), KINDER);
    redraw(details,
      houseRules.presets,
      houseRules.about,
      field("Players", select(seats.allowed.map((count) => [count, count]), seats.default, { name: "seats", onchange: drawSitters })),
      sitters,
      h("h2", {}, "House rules"),
      houseRules.fields);
    drawSitters();
  }

  function follow(event) {
    const seats = [...form.querySelectorAll("[name=sitter]")];
    const people = () => seats.filter(({ value }) => value === "person").length;
    // Nobody could join a public table whose seats are all bots'. The player's latest choice stands.
    const isClosed = form.elements.public.checked && !people();
    const choseBot = seats.includes(event?.target);
    if (isClosed && choseBot) form.elements.public.checked = false;
    else if (isClosed) for (const seat of seats) seat.value = "person";
    // A typed field reports its change as the next press begins, when no button may move.
    if (!event?.target.matches("input:not([type=checkbox])")) publicNote.textContent = !isClosed ? "" : choseBot ? "The table is private now, since no seat is left for a person." : "The other seats are for people now, so that somebody can join.";
    outlook.textContent = people() ? `The game starts once ${counted(people(), "more player")} ${people() > 1 ? "have" : "has"} joined.` : "The game starts at once.";
    const isOpposed = seats.some(({ value }, index) => value === "person" && !(hasPartners() && index % 2));
    const whyUnrated = !isOpposed ? "A rated game needs a person playing against you." : form.elements.hints.checked ? "A rated game has no hints." : "";
    ratedNote.textContent = whyUnrated;
    form.elements.rated.disabled = Boolean(whyUnrated);
    if (whyUnrated) form.elements.rated.checked = false;
    // A short time to answer protects other people from waiting. Bots do not mind.
    for (const [name, { unit, default: usual }] of Object.entries(chosen().options)) {
      const input = form.elements[name];
      if (event?.target === input) input.dataset.isChosen = true;
      if (unit === "seconds" && !input.dataset.isChosen) input.value = people() ? usual : ALONE_SECONDS;
    }
  }

  const onsubmit = attempt(alert, async () => {
    const [asked, others] = [request(form, chosen(), houseRules.chosen), new FormData(form).getAll("sitter")];
    // Bots that come with a table take its last seats, which could change who plays with whom.
    const isPlaced = hasPartners() && others.includes("person");
    const game = await createAndSit(isPlaced ? { ...asked, bots: [] } : asked);
    for (const [index, sitter] of others.entries()) if (isPlaced && sitter !== "person") await game.addBot(sitter, index + 1);
    unfinished = undefined;
    location.hash = `#/game/${game.id}`;
  });
  const form = h("form", { class: "panel stack", onsubmit, onchange: follow },
    field("Game", select(all.map(({ id, name }) => [id, name]), undefined, { name: "ruleset", onchange: drawDetails })),
    details,
    tick("public", "List it publicly, so that anyone may join or watch"),
    publicNote,
    field("Time for a turn", select(CLOCKS, "", { name: "clock" })),
    tick("hints", "Allow hints even with other people"),
    tick("rated", "Rated: it counts for the ratings of the people in it"),
    ratedNote,
    h("div", { class: "grid" },
      field("Name of the table, if any", h("input", { name: "name", maxlength: 64 })),
      field("Series, for standings", h("input", { name: "series", maxlength: 64 }))),
    h("button", { class: "button primary large" }, "Sit down"),
    outlook,
    alert);
  drawDetails();
  follow();

  function choose(id) {
    if (id === chosen().id || !all.some((each) => each.id === id)) return;
    form.elements.ruleset.value = id;
    drawDetails();
    follow();
  }
  return { form, choose };
}

function request(form, { id }, chosen) {
  const data = new FormData(form);
  return {
    ruleset: id,
    seats: Number(data.get("seats")),
    bots: data.getAll("sitter").filter((sitter) => sitter !== "person"),
    options: chosen,
    visibility: data.has("public") ? "public" : "private",
    hints: data.has("hints"),
    rated: data.has("rated"),
    ...Object.fromEntries(["name", "series"].flatMap((name) => (data.get(name).trim() ? [[name, data.get(name)]] : []))),
    ...(data.get("clock") && { turn_seconds: Number(data.get("clock")) }),
  };
}
