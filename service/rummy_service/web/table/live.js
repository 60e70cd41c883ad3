// A game in progress.

import { call, everyPage, follow, stored } from "../lib/api.js";
import { prose, seatNames, spoken } from "../lib/cards.js";
import { announce, button, dialog, field, h, redraw, select } from "../lib/dom.js";
import { rulesetName } from "../lib/games.js";
import { noteView } from "../proof/kept.js";
import { disputeButton } from "../screens/disputes.js";
import { Controls } from "./controls.js";
import { felt, heading, plate } from "./felt.js";
import { PACES, Playback } from "./playback.js";
import { scoreSheet } from "./sheet.js";
import { explain, label, prompt, tell } from "./words.js";

const LOG_LINES = 40;

// A `coach` may add a lesson to the table, object to a move, and have the last word.
export async function liveTable({ main, signal }, view, coach) {
  const [events, title] = await Promise.all([everyPage(`/games/${view.id}/events`), rulesetName(view.ruleset)]);
  const table = new LiveTable({ main, signal, view, events, title, coach });
  if (view.status === "finished") return table.showSheet(view.hand);
  const onEvent = (event) => table.playback.add([event]);
  table.playback.add([]);
  if (events.at(-1).type === "game_ended") return;
  return follow({ id: view.id, after: events.length, signal, onEvent, onShutOut: (problem) => table.say(problem.message) });
}

class LiveTable {
  note = null;
  isSending = false;

  constructor({ main, signal, view, events, title, coach }) {
    Object.assign(this, { main, signal, events, title, coach, root: h("div", { class: "game" }) });
    this.controls = new Controls({ send: (command) => this.send(command), changed: () => this.draw() });
    const show = (next, event) => this.show(next, event);
    this.playback = new Playback({ view, events, signal, show, fail: (error) => this.say(error.message) });
    main.replaceChildren(this.root);
    const ticking = setInterval(() => this.tick(), 250);
    signal.addEventListener("abort", () => clearInterval(ticking));
    this.show(view);
  }

  async show(view, event) {
    this.view = view;
    this.names = seatNames(view.seats);
    noteView(view);
    if (event?.data.seat === view.you?.seat || event?.type === "hand_dealt") this.note = null;
    if (event?.type === "hand_dealt") this.controls.reset();
    this.draw(event);
    if (event && tell(event)) announce(spoken(tell(event), this.names));
    if (this.playable.you?.legal.length) announce(prompt(view));
    // The last hand's sheet waits for the next event, which names the winners.
    const goesOn = this.events[event?.seq]?.type !== "game_ended";
    if ((event?.type === "hand_ended" && goesOn) || event?.type === "game_ended") await this.showSheet(view.hand);
  }

  // Moves are offered only once the table shows the present.
  get playable() {
    const { view } = this;
    return view.you && this.playback.isBehind ? { ...view, you: { ...view.you, legal: [] } } : view;
  }

  draw(event) {
    const { names, controls, playable: view } = this;
    const { you } = view;
    const touch = you?.legal.length ? controls.touch(view) : null;
    const told = this.events.slice(0, view.seq).slice(-LOG_LINES).map(tell).filter(Boolean).reverse();
    redraw(this.root,
      h("div", { class: "game-bar" }, heading(view, this.title), this.tools(view)),
      this.coach?.lesson(view),
      h("section", { class: "felt", "aria-label": "The table" },
        felt(view, { names, from: you?.seat, touch, event: event && { type: event.type, ...event.data } }),
        h("p", { class: "latest", "aria-hidden": true }, prose(told[0] ?? "", names)),
        h("div", { class: ["own", touch && "to-act"] },
          h("p", { class: "prompt", tabindex: -1, "data-home": true, "data-key": "prompt" },
            prose(prompt(view), names), view.deadline && h("span", { class: "clock", role: "timer" })),
          this.note && h("p", { class: ["note", this.note.look] }, prose(this.note.text, names)),
          you && [
            controls.hand(view, event?.private?.card),
            controls.moves(view),
            h("div", { class: "own-foot" },
              plate(view, view.seats[you.seat], names),
              controls.sortButton(),
              view.hints && !this.coach && button("Hint", () => this.hint(), { class: "small", disabled: !touch, "data-key": "hint" })),
          ])),
      h("aside", { class: "log", "aria-label": "Moves so far" },
        h("h2", {}, "Moves"), h("ol", { tabindex: 0, "data-key": "log" }, told.map((text) => h("li", {}, prose(text, names))))));
    this.tick();
  }

  tools(view) {
    const finished = view.status === "finished" ? view.hand : view.hand - 1;
    return h("div", { class: "tools" },
      finished > 0 && button("Scores", () => this.showSheet(finished), { class: "small", "data-key": "scores" }),
      button("Menu", () => this.showMenu(), { class: "small", "data-key": "menu" }));
  }

  tick() {
    const seconds = Math.max(0, Math.ceil((Date.parse(this.view.deadline) - Date.now()) / 1000));
    for (const clock of this.root.querySelectorAll(".clock")) {
      clock.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
      clock.classList.toggle("low", seconds <= 10);
    }
    if (this.playback.isUrgent && this.playback.isBehind) this.sheet?.close();
  }

  say(text, look = "refusal") {
    this.note = { text, look };
    announce(spoken(text, this.names));
    this.draw();
  }

  async send(command) {
    const objection = this.coach?.object(command, this.view);
    if (objection) return this.say(objection);
    if (this.isSending) return;
    this.isSending = true;
    // Others answer a buy at the same time, and resigning fits any moment.
    const isTimeless = this.view.phase === "buy" || command.type === "resign";
    try {
      const body = isTimeless ? command : { ...command, expected_seq: this.view.seq };
      const { events, view } = await call(`/games/${this.view.id}/commands`, body);
      this.controls.reset();
      this.playback.add(events, view);
    } catch (problem) {
      this.say(explain(problem));
    } finally {
      this.isSending = false;
    }
  }

  async hint() {
    try {
      const { command, reason } = await call(`/games/${this.view.id}/hint`);
      this.controls.point(command, this.view);
      this.say(`${label(command, this.view)}. ${reason}`, "hint");
    } catch (problem) {
      this.say(explain(problem));
    }
  }

  async showSheet(hand) {
    const { id, you, winners, status } = this.view;
    const { events, names } = this;
    const parts = await scoreSheet({ id, hand, seat: you?.seat, events, names });
    if (this.signal.aborted || this.sheet?.open) return;
    const isLast = status === "finished";
    const won = winners.includes(you?.seat) ? "You win!" : `${winners.map((seat) => names[seat]).join(" and ")} ${winners.length > 1 ? "win" : "wins"}`;
    const box = (this.sheet = dialog(this.main, isLast ? won : `Hand ${hand}`, parts, isLast && this.coach?.closing(),
      h("div", { class: "row" },
        isLast ? h("a", { class: "button primary", href: "#/" }, "Play again") : button("Continue", () => box.close(), { class: "primary" }),
        h("a", { class: "button", href: `#/replay/${id}?hand=${hand}` }, "Replay"),
        you && disputeButton(this.main, id, hand),
        isLast && button("Close", () => box.close()))));
    await new Promise((resolve) => box.addEventListener("close", resolve));
  }

  showMenu() {
    const { you, seats, status, ruleset } = this.view;
    const paces = Object.keys(PACES).map((pace) => [pace, pace]);
    const onchange = ({ target }) => stored.set("pace", target.value);
    const resign = () => {
      box.close();
      this.send({ type: "resign" });
    };
    const box = dialog(this.main, "Menu",
      field("Pace of other players' moves", select(paces, stored.get("pace") ?? "steady", { onchange })),
      you && status === "playing" && !seats[you.seat].resigned &&
        h("details", {}, h("summary", {}, "Resign"),
          h("p", {}, "A bot will play your seat, and you cannot come back or win."),
          button("Yes, resign", resign, { class: "danger" })),
      h("div", { class: "row" },
        button("Back to the table", () => box.close(), { class: "primary" }),
        h("a", { class: "button", href: `#/rules/${ruleset}` }, "Rules")));
  }
}
