// A game in progress: what is shown, and when a move may be made.

/** @import { Ruling } from "../tournament/game-ruling.js" */
/** @import { Check, Coach, Command, Game, GameEvent, Screen, View } from "../types.js" */

import { Board } from "../board/board.js";
import { fitSaid, fitText } from "../board/fit.js";
import { cardOf } from "../board/hand.js";
import { hasOffers } from "../board/offer.js";
import { travel } from "../board/travel.js";
import { doubling } from "../board/words.js";
import { prose, seatNames, spoken } from "../lib/cards.js";
import { chime } from "../lib/chime.js";
import { announce, button, h } from "../lib/dom.js";
import { rulesetName } from "../lib/games.js";
import { noteRunningClock, shortNote } from "../lib/notes.js";
import { WITHDRAWN, hasCode, plain } from "../lib/plain.js";
import { holdLastShield } from "../lib/taps.js";
import { rulesButton } from "../rules/table-rules.js";
import { isOfferDue, noteOffered, recoveryOffer } from "../screens/recovery-code.js";
import { roundTitle, wayOn } from "../tournament/at-table.js";
import { asRuled, directorsRuling } from "../tournament/game-ruling.js";
import { Aftermath } from "./aftermath.js";
import { clockFace, tick } from "./clock.js";
import { Follower } from "./follower.js";
import { latestMove, purchase } from "./latest.js";
import { showMenu } from "./menu.js";
import { Pace, lastSeen, opening } from "./pace.js";
import { task, waiting } from "./prompts.js";
import { showResults } from "./results.js";
import { Touch } from "./touch.js";
import { Turn } from "./turn.js";
import { drawWarnings } from "./warnings.js";

const LOG_LINES = 60;

/** @type {(screen: Screen, game: Game, present: View, coach?: Coach) => Promise<void>} */
export async function liveTable(screen, game, present, coach) {
  const isOver = present.status === "finished";
  const [title, mayOffer, ruling] = await Promise.all([
    rulesetName(present.ruleset),
    isOfferDue(present),
    isOver ? directorsRuling(game, screen.signal).catch(() => undefined) : undefined,
    game.catchUp(),
  ]);
  const seen = lastSeen(game, present);
  const first = await opening(game, present);
  const check = await game.check();
  if (screen.signal.aborted) return;
  const table = new Table(screen, game, { title, present, first, check, coach, mayOffer, ruling });
  if (first.status === "finished" || check.hands.some(({ seq }) => seen < seq && seq <= first.seq))
    table.showResults();
  table.follower.start();
}

class Table {
  note = { text: "", look: "" };
  isConnected = true;
  /** Why the game is no longer being followed. */
  failure = "";
  wasCalled = true;
  /** @type {HTMLDialogElement | null} */
  results = null;
  log = h("ol", { tabindex: 0, "aria-label": "Moves so far" });

  /**
   * @param {Screen} screen
   * @param {Game} game
   * @param {{ title: string, present: View, first: View, check: Check, coach?: Coach,
   *   mayOffer: boolean, ruling: Ruling }} given `mayOffer` is whether the final sheet offers a
   *   recovery code.
   */
  constructor(screen, game, { title, present, first, check, coach, mayOffer, ruling }) {
    const { signal } = screen;
    const { you } = present;
    const onFailure = (/** @type {unknown} */ error) => {
      this.failure = game.shareCode && hasCode(error, "not_found") ? WITHDRAWN : plain(error);
      this.changed();
    };
    const onChange = () =>
      this.pace
        .run()
        .then(() => this.changed())
        .catch(onFailure);
    this.game = game;
    this.coach = coach;
    this.mayOffer = mayOffer;
    this.signal = signal;
    this.board = new Board(screen, {
      title: present.tournament ? [roundTitle(game), ` · ${title}`] : title,
      isLive: Boolean(you),
      look: [coach && "taught", !you && "watched"],
    });
    this.root = this.board.root;
    this.wayOn = wayOn(game, signal, "small");
    this.wayOut =
      !coach && h("a", { class: "button small way-out", href: "#/" }, "Leave the table");
    this.follower = new Follower(game, { present, check, signal, onChange, onFailure });
    this.pace = new Pace(this.follower, first, (view, event) => this.#show(view, event));
    this.aftermath = new Aftermath(this.follower, ruling, () => this.changed());
    this.turn = new Turn(this, first);
    const ranks = game.events.find((each) => each.type === "hand_dealt")?.data.ranks ?? "";
    this.touch = you && new Touch(this.board, this.turn, present.hints && !coach, ranks);
    this.scores = button("Scores", () => this.showResults(), { class: "small" });
    const menu = () =>
      showMenu(this.board, game, this.follower.present, () => this.turn.insist({ type: "resign" }));
    this.board.tools.append(
      shortNote(signal),
      rulesButton(this.root, present),
      this.scores,
      button("Menu", menu, { class: "small" }),
    );
    this.board.status.append(clockFace());
    this.board.side.append(h("section", { class: "log" }, h("h2", {}, "Moves"), this.log));
    const ticking = setInterval(() => this.#tick(), 200);
    signal.addEventListener("abort", () => {
      clearInterval(ticking);
      document.title = "Rummy";
      noteRunningClock(this.follower.present);
    });
    addEventListener(
      "connection",
      (event) => {
        if (this.isConnected === /** @type {CustomEvent} */ (event).detail) return;
        this.isConnected = !this.isConnected;
        this.changed();
      },
      { signal },
    );
    this.#show(first);
  }

  get names() {
    return seatNames(this.follower.present.seats);
  }

  whyNotNow() {
    const { pace, game } = this;
    if (!pace.isBehind)
      return (
        (pace.shown.status === "playing" && game.whyNotMove(pace.shown)) ||
        waiting(pace.shown, game.events)
      );
    return waiting(
      { ...pace.shown, you: pace.shown.you && { ...pace.shown.you, legal: [] } },
      game.events,
    );
  }

  /** @type {(command: Command, view: View) => Promise<void>} */
  async send(command, view) {
    await this.follower.send(command, view, () => {
      this.note = { text: "", look: "" };
      if (command.type === "resign" || command.type === "return") this.pace.hurry();
    });
  }

  /** @type {(text: string, look?: string) => void} */
  say(text, look = "refusal") {
    // A player who tries to move while others' moves are being shown wants to skip ahead.
    const isEager = text && this.pace.isBehind && text === this.whyNotNow();
    if (isEager) {
      this.pace.hurry();
      holdLastShield();
    }
    this.note = { text: isEager ? "" : text, look };
    if (text) announce(spoken(text, this.names));
    this.changed();
  }

  /** @returns {Promise<unknown> | void} Resolves when the sheet is closed. */
  showResults() {
    this.results?.close();
    const { root, game, names, coach, signal } = this;
    const [offer, aftermath] = [this.#takeOffer(), this.aftermath.element];
    const box = (this.results = showResults(
      { root, game, view: this.pace.shown, names, coach, signal, offer, aftermath },
      this.follower.check,
    ));
    this.changed();
    return box
      ? new Promise((resolve) => box.addEventListener("close", resolve))
      : this.say("No hand has ended yet.", "hint");
  }

  /** Returns the offer of a recovery code once, when no move is left to make. */
  #takeOffer() {
    if (!this.mayOffer || this.pace.shown.status !== "finished") return null;
    this.mayOffer = false;
    noteOffered();
    return recoveryOffer(this.root);
  }

  /** @type {(view: View, event?: GameEvent) => Promise<void>} */
  async #show(view, event) {
    const own = view.you?.seat;
    if (event) {
      this.#noteOn(event, own);
      // Drawing the table announces the player's turn, which must come after what led to it.
      announce(spoken(event.text ?? "", this.names));
      if (event.type === "hand_dealt" && view.doubled) announce(doubling(view));
    }
    this.touch?.follow(view);
    this.changed();
    if (!event) return;
    travel(this.board, event, own);
    // The last hand's sheet waits for the event that names the winners.
    const isLastHand =
      this.game.events
        .slice(event.seq)
        .find(({ type }) => type === "game_ended" || type === "hand_dealt")?.type === "game_ended";
    if ((event.type === "hand_ended" && !isLastHand) || event.type === "game_ended") {
      await this.follower.checkAgain();
      await this.showResults();
    }
  }

  /** @type {(event: GameEvent, own: number | undefined) => void} */
  #noteOn({ type, data, text }, own) {
    const wasMissed =
      "by" in data &&
      data.by === "clock" &&
      "seat" in data &&
      data.seat === own &&
      (type !== "passed" || hasOffers(this.follower.present)) &&
      type !== "resigned";
    if (wasMissed && !this.follower.present.seats[own].away)
      this.note = { text: `Your time ran out, so the clock played. ${text}`, look: "missed" };
    else if (this.note.look !== "missed" || type === "hand_dealt" || type === "went_away")
      this.note = { text: "", look: "" };
  }

  changed() {
    if (this.signal.aborted) return;
    const { board, game, names, follower, coach, aftermath } = this;
    const view = this.pace.shown;
    const isOwnTurn = !this.whyNotNow();
    const caution =
      (view.status === "playing" && game.whyNotMove(view)) || follower.check.unchecked;
    const ended =
      view.status === "finished" && view.seq === follower.present.seq ? follower.present : null;
    if (ended) aftermath.draw(ended, names, this.results);
    drawWarnings(board, game, {
      names,
      isSeated: Boolean(view.you),
      isPlaying: view.status === "playing",
      caution,
      failure: this.failure,
      ended,
      ruling: aftermath.ruling,
      wayOn: ended ? this.wayOn : this.#isOut(view) && (this.wayOn ?? this.wayOut),
      onDismiss: () => this.changed(),
    });
    const { chosen } = this.turn;
    const thrown = chosen.length === 1 ? cardOf(chosen[0]) : undefined;
    board.draw(view, names, view.you?.seat, this.touch?.drafting?.shown, thrown);
    this.touch?.draw();
    if (coach)
      board.put(
        board.lesson,
        [coach.task(view), view.turn === view.you?.seat],
        () => coach.lesson(view),
        fitText,
      );
    this.#drawWords(asRuled(ended ?? view, aftermath.ruling), isOwnTurn);
    this.root.classList.toggle("to-act", isOwnTurn);
    this.root.ariaBusy = String(Boolean(this.turn.sending));
    const isProved =
      follower.check.verdict === "proved" &&
      !game.findings.length &&
      follower.check.hands.some(({ seq }) => seq <= view.seq);
    this.scores.classList.toggle("proved", isProved);
    this.scores.title = isProved
      ? `Your browser verified every deal so far. ${follower.check.caveat}`
      : "";
    this.#tick();
    // An open score sheet pauses the table. Use the latest view then, so that the player is still
    // told of their turn.
    const { you, to_act: toAct } = this.results?.open ? follower.present : view;
    const isCalled = this.results?.open ? toAct.includes(you?.seat ?? -1) : isOwnTurn;
    if (isCalled && !this.wasCalled) chime();
    // The table lags for a moment between the moves of one turn. That must not chime as a new turn.
    this.wasCalled = isCalled || (this.wasCalled && toAct.includes(you?.seat ?? -1));
    document.title = isCalled ? "Your turn · Rummy" : "Rummy";
  }

  /** @param {View} view */
  #isOut({ you, seats }) {
    return Boolean(you && (seats[you.seat].resigned || seats[you.seat].eliminated));
  }

  #tick() {
    const { present } = this.follower;
    tick(this.root, this.failure ? { ...present, deadline: null } : present, {
      names: this.names,
      isConnected: this.isConnected,
      comeBack: () => this.turn.insist({ type: "return" }),
    });
  }

  /** @type {(view: View, isOwnTurn: boolean) => void} */
  #drawWords(view, isOwnTurn) {
    const { board, names, game } = this;
    // A lost connection matters more than any hint or refusal, and there is room for only one.
    const note = this.isConnected ? this.note : { text: "", look: "" };
    const dealt = game.events.findIndex(({ type }) => type === "hand_dealt");
    const told = game.events
      .slice(Math.max(dealt, view.seq - LOG_LINES), view.seq)
      .map(({ text }) => text ?? "")
      .reverse();
    const isSending = this.turn.sending && !this.root.querySelector("dialog[open]");
    const due = isOwnTurn
      ? this.coach?.task(view) || this.touch?.drafting?.status || task(view)
      : waiting({ ...view, you: view.you && { ...view.you, legal: [] } }, game.events);
    const prompt = !this.isConnected
      ? "The connection is lost. Trying again…"
      : isSending
        ? "Sending your move…"
        : (due ?? "");
    const isLong = prompt.length > 60 || (told[0] ?? "").length > 110;
    const latest = purchase(view, game.events) ?? (!isLong && latestMove(view, game.events));
    board.put(
      board.said,
      [note, prompt, latest, names],
      () => [
        note.text
          ? h("p", { class: ["note", note.look] }, prose(note.text, names))
          : latest && h("p", { class: "latest", "aria-hidden": true }, prose(latest, names)),
        (!note.text || note.look === "missed" || isSending) &&
          h("p", { class: ["prompt", !this.isConnected && "lost"] }, prose(prompt, names)),
      ],
      fitSaid,
    );
    board.put(this.log, [view.seq, told.length, names], () =>
      told.map((text) => h("li", {}, prose(text, names))),
    );
    // A turn is read out only once, so it must not give way to a passing prompt such as "Sending".
    if (isOwnTurn && !this.wasCalled) announce(spoken(due ?? "", names));
  }
}
