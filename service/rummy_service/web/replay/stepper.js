// Stepping through a replay's frames. The address always names the moment on show.

/** @import { Api, Child, Screen, View } from "../types.js" */
/** @import { Deal } from "./again.js" */
/** @import { Mark } from "./review.js" */
/** @import { Source } from "./source.js" */
/**
 * @typedef {object} Showing
 * @property {Source} source
 * @property {Api["Replay"]} replay
 * @property {View} table The first frame's view.
 * @property {Child} title
 * @property {string[]} names
 * @property {number} [own]
 * @property {Child} verdict
 * @property {{ seq: number, text: string }} [fault]
 * @property {boolean} mayReview
 * @property {(hand: number, deal: Deal) => Child} actions
 * @property {Child} [footer]
 */

import { Board } from "../board/board.js";
import { fitText } from "../board/fit.js";
import { openSide } from "../board/side.js";
import { readdress } from "../lib/address.js";
import { prose, sorted, spoken } from "../lib/cards.js";
import { announce, button, h, select } from "../lib/dom.js";
import { shortNote } from "../lib/notes.js";
import { plain } from "../lib/plain.js";
import { showRules } from "../rules/table-rules.js";
import { flags, marksOf, reviewPanel } from "./review.js";
import { scoresPanel } from "./scores.js";

const STEP_MS = 900;

/** Asking for a review reloads the screen, so this flag lives outside `Stepper`. */
let isReviewAsked = false;

export class Stepper {
  /** @type {ReturnType<typeof setInterval> | undefined} */
  #playing;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #addressing;
  #actions = h("div", { class: "replay-actions" });

  /**
   * @param {Screen} screen
   * @param {Showing} showing
   */
  constructor(screen, showing) {
    const { replay, names, title, fault, own } = showing;
    this.screen = screen;
    this.showing = showing;
    this.hands = [...(replay.hands ?? []), ...(replay.cut_short ? [replay.cut_short] : [])];
    this.marks = marksOf(replay.review, own);
    this.scores = scoresPanel(replay.hands ?? [], names);
    this.first = this.hands[0].first_seq;
    this.last = this.hands[this.hands.length - 1].last_seq;
    this.seq = this.first;
    this.board = new Board(screen, { title: ["Replay: ", title], isLive: false, look: "replay" });

    const seat = screen.query.get("seat") ?? "";
    const seats = names.map(
      (name, number) => /** @type {[string, string]} */ ([String(number), name]),
    );
    this.slider = h("input", {
      type: "range",
      min: this.first,
      max: this.last,
      "aria-label": "Moment",
      oninput: () => this.jump(Number(this.slider.value)),
    });
    this.handChoice = select(
      this.hands.map(({ hand }) => [hand, `Hand ${hand}`]),
      1,
      {
        "aria-label": "Hand",
        onchange: () => this.jump(this.hands[this.handChoice.selectedIndex].first_seq),
      },
    );
    this.seatChoice = select([["all", "All cards"], ...seats], seat, {
      "aria-label": "Show",
      onchange: () => this.go(this.seq),
    });
    this.playButton = button("Play", () => this.play(!this.#playing), { class: "primary" });
    const { board } = this;
    const visit = (/** @type {Mark} */ mark) => this.#visitMark(mark);
    const ask = (/** @type {number} */ reviewed) => this.#askForReview(reviewed);
    board.own.append(this.handChoice, this.seatChoice);
    board.moves.replaceWith(
      h(
        "div",
        {
          class: "transport",
          role: "group",
          "aria-label": "Replay controls",
          "data-repeats": true,
        },
        h("div", { class: "timeline" }, this.slider, flags(this.marks, names, this, visit)),
        button("‹", () => this.jump(this.seq - 1), { "aria-label": "Back" }),
        this.playButton,
        button("›", () => this.jump(this.seq + 1), { "aria-label": "Next" }),
      ),
    );
    const verdict = replay.report?.verdict;
    board.tools.append(
      shortNote(screen.signal),
      button("Rules", () => showRules(board.root, showing.table), { class: "small" }),
      button(
        verdict === "faulty" ? "✗ Faulty" : "Details",
        () => openSide(board, "This game", "Back to the replay"),
        {
          class: ["small", "opens-side", verdict === "faulty" && "danger"],
        },
      ),
    );
    board.side.append(
      h(
        "div",
        { class: "stack" },
        showing.verdict,
        fault && button("Go to the fault", () => this.#visit(fault.seq), { class: "danger" }),
        this.#actions,
        this.scores.element,
        showing.mayReview && reviewPanel(this.marks, names, replay.review?.seat, { ask, visit }),
        showing.footer,
      ),
    );
    addEventListener(
      "keydown",
      ({ key, target }) => {
        const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
        if (by && !(target instanceof Element && target.closest("input, select, textarea, dialog")))
          this.jump(this.seq + by);
      },
      { signal: screen.signal },
    );
    screen.signal.addEventListener("abort", () => this.play(false));
  }

  async start() {
    const { query } = this.screen;
    const hand = this.hands.find((each) => String(each.hand) === query.get("hand"));
    await this.go(
      Math.trunc(Number(query.get("at"))) || (hand?.first_seq ?? this.showing.fault?.seq ?? 0),
    );
    if (!isReviewAsked) return;
    isReviewAsked = false;
    if (!this.board.side.offsetParent) openSide(this.board, "This game", "Back to the replay");
    this.board.root.querySelector(".review")?.scrollIntoView();
  }

  /** Returns the address of this moment, without the `#`. @param {Record<string, string>} [more] */
  address(more) {
    const { review } = this.showing.replay;
    const query = new URLSearchParams({
      ...Object.fromEntries(this.screen.query),
      at: String(this.seq),
      seat: this.seatChoice.value,
      ...(review && { review: String(review.seat) }),
      ...more,
    });
    query.delete("hand");
    return `${location.hash.slice(1).split("?")[0]}?${query}`;
  }

  /** @param {number} seat */
  #askForReview(seat) {
    isReviewAsked = seat !== this.showing.replay.review?.seat;
    if (isReviewAsked) location.hash = this.address({ review: String(seat) });
  }

  /** The seat whose cards are in front. With all cards on show, it is the one under review. */
  get #from() {
    const { own, replay } = this.showing;
    const { value } = this.seatChoice;
    return value === "all" ? (replay.review?.seat ?? own ?? 0) : Number(value);
  }

  /** @param {Mark} mark */
  #visitMark({ seq }) {
    const reviewed = this.showing.replay.review?.seat;
    if (this.#from !== reviewed) this.seatChoice.value = String(reviewed);
    return this.#visit(seq);
  }

  /** @param {number} seq */
  #visit(seq) {
    this.board.root.querySelector("dialog")?.close();
    return this.jump(seq);
  }

  /** @param {boolean} isOn */
  play(isOn) {
    clearInterval(this.#playing);
    this.#playing = isOn
      ? setInterval(
          () => (this.seq < this.last ? this.go(this.seq + 1) : this.play(false)),
          STEP_MS,
        )
      : undefined;
    this.playButton.textContent = isOn ? "Pause" : "Play";
  }

  /** @param {number} seq */
  jump(seq) {
    this.play(false);
    return this.go(seq);
  }

  /** @param {number} wanted */
  async go(wanted) {
    const [{ board, screen }, shown] = [this, Number(this.slider.value)];
    const seq = (this.seq = Math.max(this.first, Math.min(this.last, wanted)));
    const {
      hand,
      first_seq: start,
      points,
    } = this.hands.find(({ last_seq: end }) => seq <= end) ?? this.hands[0];
    // Between two hands there can be events that belong to neither.
    if (seq < start)
      return void (await this.go(
        seq < shown
          ? this.hands[this.hands.findIndex((each) => each.hand === hand) - 1].last_seq
          : start,
      ));
    try {
      const frames = await this.showing.source.frames(hand);
      if (seq !== this.seq || screen.signal.aborted) return;
      this.#draw(frames[seq - start]);
      this.scores.showHand(hand);
      const deal = { dealt: frames[0], points, seat: this.#from };
      board.put(this.#actions, [hand, deal.seat], () => this.showing.actions(hand, deal));
      [this.slider.value, this.handChoice.value] = [String(seq), String(hand)];
    } catch (error) {
      this.play(false);
      board.put(
        board.said,
        null,
        () => h("p", { class: "note refusal", role: "alert" }, plain(error)),
        fitText,
      );
    }
    // Browsers limit how often the address may change, and dragging the slider makes hundreds of
    // steps.
    clearTimeout(this.#addressing);
    this.#addressing = setTimeout(() => readdress(screen.signal, `#${this.address()}`), 150);
  }

  /** @param {Api["Frame"]} frame */
  #draw(frame) {
    const {
      board,
      showing: {
        names,
        fault,
        replay: { review },
      },
    } = this;
    const mark = this.marks.find(({ seq }) => seq === frame.seq);
    const showsAll = this.seatChoice.value === "all";
    const from = this.#from;
    const seats = frame.view.seats.map((seat) =>
      showsAll || seat.seat === from ? seat : { ...seat, cards: undefined },
    );
    const text = showsAll || frame.seat === from ? frame.text : frame.public_text;
    const isAtFault = fault && frame.seq === Math.max(this.first, Math.min(fault.seq, this.last));
    const note = isAtFault ? fault.text : mark && from === review?.seat && `Next: ${mark.advice}`;
    const cards = sorted(
      seats[from].cards ?? [],
      frame.view.melds_belong_to_sides ? "rank" : "suit",
    );
    board.root.classList.toggle("face-up", showsAll);
    board.draw({ ...frame.view, seats }, names, from);
    board.hand.draw(
      [cards.map((card, place) => card + (place - cards.indexOf(card)))],
      frame.view.wilds,
    );
    board.put(
      board.said,
      [frame.seq, text, note],
      () => [
        h("p", { class: "prompt" }, prose(text, names)),
        note && h("p", { class: ["note", isAtFault ? "refusal" : "hint"] }, prose(note, names)),
      ],
      fitText,
    );
    announce(spoken([text, note].filter(Boolean).join(" "), names));
  }
}
