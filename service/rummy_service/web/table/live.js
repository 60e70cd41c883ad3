// A game in progress.

import { call, serverNow, stored } from "../lib/api.js";
import { prose, seatNames, spoken } from "../lib/cards.js";
import { announce, button, dialog, field, h, redraw, select } from "../lib/dom.js";
import { rulesetName } from "../lib/games.js";
import { disputeButton } from "../screens/disputes.js";
import { Controls } from "./controls.js";
import { felt, heading, plate } from "./felt.js";
import { PACES, Playback } from "./playback.js";
import { checkList, finalScores, scoreSheet } from "./sheet.js";
import { explain, label, prompt, tell } from "./words.js";

const LOG_LINES = 40;

// A `coach` may add a lesson to the table, object to a move, and have the last word.
export async function liveTable({ main, signal }, game, view, coach) {
  const [title] = await Promise.all([rulesetName(view.ruleset), game.catchUp()]);
  const table = new LiveTable({ main, signal, game, view, events: game.events, title, coach });
  await table.show(view, []);
  if (view.status === "finished") return table.showSheet(view.hand);
  table.playback.add();
  return game.follow(() => table.playback.add(), { signal }).catch((problem) => signal.aborted || table.stumble(problem));
}

class LiveTable {
  note = null;
  isSending = false;

  constructor({ main, signal, game, view, events, title, coach }) {
    Object.assign(this, { main, signal, game, events, title, coach, root: h("div", { class: "game" }) });
    this.controls = new Controls({ send: (command) => this.send(command), say: (text) => this.say(text), changed: () => this.draw() });
    const show = (next, told) => this.show(next, told);
    this.playback = new Playback({ game, view, events, signal, show, fail: (error) => this.stumble(error) });
    main.replaceChildren(this.root);
    const ticking = setInterval(() => this.tick(), 250);
    signal.addEventListener("abort", () => {
      clearInterval(ticking);
      document.title = "Rummy";
    });
    const release = () => setTimeout(() => {
      const { isStale } = this;
      this.isPressed = this.isStale = false;
      if (isStale) this.draw();
    }, 60);
    this.root.addEventListener("pointerdown", () => (this.isPressed = true));
    this.root.addEventListener("click", () => (this.isPressed = false), { capture: true });
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, release, { signal });
  }

  async show(view, events) {
    this.report = await this.game.check();
    const event = events.at(-1);
    const isNewHand = view.hand !== this.view?.hand;
    this.view = view;
    this.names = seatNames(view.seats);
    if (isNewHand || events.some(({ data }) => data.seat === view.you?.seat)) this.note = null;
    if (isNewHand) this.controls.reset();
    const missed = events.findLast(({ type, data }) => data.by === "clock" && data.seat === view.you?.seat && type !== "passed");
    if (missed && !this.isAway && missed.type !== "resigned") this.note = { text: `Your time ran out, so the clock played. ${tell(missed)}`, look: "refusal" };
    this.draw(event);
    for (const text of events.map(tell).filter(Boolean)) announce(spoken(text, this.names));
    if (this.playable.you?.legal.length) announce(spoken(prompt(view)));
    // The last hand's sheet waits for the next event, which names the winners.
    const goesOn = this.events[event?.seq]?.type !== "game_ended";
    if ((event?.type === "hand_ended" && goesOn) || event?.type === "game_ended") await this.showSheet(view.hand);
  }

  // A record that fails its check may not even be fit to draw, and the finding must still be shown.
  stumble(error) {
    try {
      this.say(explain(error));
    } catch {
      redraw(this.root, this.warnings(), h("p", { class: "alert" }, explain(error)));
    }
  }

  get isAway() {
    const { status, seats, you } = this.view;
    return status === "playing" && Boolean(seats[you?.seat]?.away);
  }

  // Moves are offered only once the table shows the present.
  get playable() {
    const { view } = this;
    return view.you && (this.isAway || this.playback.isBehind || this.game.whyNotMove(view)) ? { ...view, you: { ...view.you, legal: [] } } : view;
  }

  draw(event) {
    // Replacing a button between press and release would swallow the click.
    if (this.isPressed) return (this.isStale = true);
    const { names, controls, playable: view } = this;
    const { you } = view;
    const touch = you?.legal.length ? controls.touch(view) : null;
    const told = this.events.slice(0, view.seq).slice(-LOG_LINES).map(tell).filter(Boolean).reverse();
    redraw(this.root,
      h("div", { class: "game-bar" }, heading(view, this.title), this.tools()),
      this.warnings(),
      this.coach?.lesson(view),
      h("section", { class: "felt", "aria-label": "The table" },
        felt(view, { names, from: you?.seat, touch, event: event && { type: event.type, ...event.data } }),
        h("p", { class: "latest", "aria-hidden": true }, prose(told[0] ?? "", names)),
        h("div", { class: ["own", touch && "to-act"] },
          h("p", { class: "prompt", tabindex: -1, "data-home": true, "data-key": "prompt" },
            prose(prompt(view, this.events), names), view.deadline && h("span", { class: "clock", role: "timer" })),
          this.note && h("p", { class: ["note", this.note.look] }, prose(this.note.text, names)),
          you && [
            controls.hand(view, event?.private?.card),
            you.cards.length > 0 && controls.held(view),
            this.isAway && !this.game.whyNotMove(view)
              ? h("div", { class: "moves" }, button("I'm back", () => this.send({ type: "return" }), { class: "primary", "data-key": "return" }))
              : controls.moves(view),
            h("div", { class: "own-foot" },
              plate(view, view.seats[you.seat], names),
              controls.sortButton(),
              view.hints && !this.coach && button("Hint", () => this.hint(), { class: "small", disabled: !touch, "data-key": "hint" })),
          ])),
      h("aside", { class: "log", "aria-label": "Moves so far" },
        h("h2", {}, "Moves"), h("ol", { tabindex: 0, "data-key": "log" }, told.map((text) => h("li", {}, prose(text, names))))));
    document.title = touch ? "Your turn · Rummy" : "Rummy";
    return this.tick();
  }

  tools() {
    const results = this.report.hands.filter(({ seq }) => seq <= this.view.seq);
    const isVerified = this.report.verdict === "proved" && !this.game.findings.length;
    const scores = () => this.showSheet(results.length);
    return h("div", { class: "tools" },
      results.length > 0 && button(isVerified ? "✓ Scores" : "Scores", scores, { class: "small", "data-key": "scores" }),
      button("Menu", () => this.showMenu(), { class: "small", "data-key": "menu" }));
  }

  // A sheet may give way to the clock. A failed check must stay in sight.
  warnings() {
    const { game, view } = this;
    const { findings } = game;
    if (findings.length) {
      return h("section", { class: "banner verdict bad", role: "alert" },
        h("strong", {}, `✗ Hand ${findings[0].hand} failed your browser's check`),
        checkList(findings.map(({ text }) => ({ ok: false, text: prose(text, this.names) }))),
        view.you && h("div", { class: "row" }, disputeButton(this.main, game, findings[0].hand)));
    }
    const warning = game.whyNotMove(view) ?? this.report.unchecked;
    return warning && h("p", { class: "banner verdict" }, warning);
  }

  tick() {
    const seconds = Math.max(0, Math.ceil((Date.parse(this.view.deadline) - serverNow()) / 1000));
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
    try {
      const { view } = await this.game.send(command, this.view);
      this.controls.reset();
      this.playback.add(view);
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
    const { names } = this;
    const report = await this.game.check();
    if (!report.hands[hand - 1]) return;
    const parts = scoreSheet({ report, hand, names });
    if (this.signal.aborted || this.sheet?.open) return;
    const isLast = status === "finished";
    const won = !winners.length ? "Nobody wins" : winners.includes(you?.seat) ? "You win!" : `${winners.map((seat) => names[seat]).join(" and ")} ${winners.length > 1 ? "win" : "wins"}`;
    const box = (this.sheet = dialog(this.main, isLast ? won : `Hand ${hand}`,
      isLast && !winners.length && h("p", {}, this.view.stopped_by ? prompt(this.view) : "Nobody played enough of their own turns to win."),
      parts, isLast && finalScores(this.view, report.hands[hand - 1].sheet, names), isLast && this.coach?.closing(),
      h("div", { class: "row" },
        isLast ? h("a", { class: "button primary", href: "#/" }, "Play again") : button("Continue", () => box.close(), { class: "primary" }),
        h("a", { class: "button", href: `#/replay/${id}?hand=${hand}` }, "Replay"),
        you && disputeButton(this.main, this.game, hand),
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
      you && status === "playing" && !seats[you.seat].resigned && !seats[you.seat].eliminated &&
        h("details", {}, h("summary", {}, "Resign"),
          h("p", {}, "A bot will play your seat, and you cannot come back or win."),
          button("Yes, resign", resign, { class: "danger" })),
      h("div", { class: "row" },
        button("Back to the table", () => box.close(), { class: "primary" }),
        h("a", { class: "button", href: `#/rules/${ruleset}` }, "Rules")));
  }
}
