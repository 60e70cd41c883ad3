// Making a move: the cards that are selected, what they can do, and one command in flight at a
// time.

/** @import { Api, Child, Coach, Command, Target, View } from "../types.js" */
/** @import { Intent } from "./intents.js" */
/**
 * @typedef {object} Table What a turn needs of the table.
 * @property {HTMLElement} root
 * @property {AbortSignal} signal
 * @property {() => string | null} whyNotNow
 * @property {(command: Command, view: View) => Promise<void>} send
 * @property {(text: string, look?: string) => void} say
 * @property {() => void} changed
 * @property {Coach} [coach]
 */

import { cardOf } from "../board/hand.js";
import { call } from "../lib/api.js";
import { ask } from "../lib/ask.js";
import { prose } from "../lib/cards.js";
import { TABLE_CHANGED, plain, tidied } from "../lib/plain.js";
import { take } from "./arrangement.js";
import { gist, label, ownCards } from "./commands.js";
import { intent } from "./intents.js";

const MOST_OFFERED = 20;
const TABLING = ["meld", "go_down"];

/** @param {Intent} meant */
const isPlayable = (meant) => "ways" in meant && meant.ways.length > 0;

export class Turn {
  /** The keys of the selected cards, in the order picked. @type {string[]} */
  chosen = [];
  /**
   * The keys of the cards in the move that is being sent, or null if none is.
   * @type {string[] | null}
   */
  sending = null;
  /** Why only a draft may be sent now, if that is so. @type {() => string | null} */
  whyOnlyDraft = () => null;
  /** @type {Command | null} */
  hinted = null;
  /**
   * The server's answers about sets of cards, in this position.
   * @type {Map<string, Api["Plays"]>}
   */
  #plays = new Map();
  /** The requests for those that are under way. @type {Map<string, Promise<Api["Plays"]>>} */
  #asking = new Map();
  #position = new AbortController();

  /**
   * @param {Table} table
   * @param {View} view
   */
  constructor(table, view) {
    this.table = table;
    this.view = view;
  }

  /** A signal that aborts when the position changes, so that a pending choice is out of date. */
  get position() {
    return this.#position.signal;
  }

  /** @type {(view: View, keys: string[]) => void} */
  follow(view, keys) {
    // The others answer a buy at the same time, which changes nothing for this player.
    const isSameOffer = [view, this.view].every(
      ({ phase, to_act: toAct }) => phase === "buy" && toAct.includes(view.you?.seat ?? -1),
    );
    if (view.seq !== this.view.seq && !isSameOffer) {
      this.#position.abort();
      [this.#position, this.#plays, this.hinted] = [new AbortController(), new Map(), null];
    }
    this.chosen =
      view.hand === this.view.hand ? this.chosen.filter((key) => keys.includes(key)) : [];
    this.view = view;
  }

  /** @param {string[]} keys */
  choose(keys) {
    [this.chosen, this.hinted] = [keys, null];
    this.table.changed();
    this.prepare(keys);
  }

  /** Finds out what these cards can do, so that the table can light it. @param {string[]} keys */
  prepare(keys) {
    // If this fails the buttons stay dim, and pressing one asks again.
    if (!this.table.whyNotNow())
      this.#lookUp(keys).then(
        (isNews) => isNews && this.table.changed(),
        () => {},
      );
  }

  /** @type {(target: Target, keys?: string[]) => Intent} */
  meaning(target, keys = this.chosen) {
    const { view } = this;
    const why = target.on !== "draft" && this.whyOnlyDraft();
    if (why) return { why };
    const cards = keys.map(cardOf);
    const found = this.#plays.get(String(cards.toSorted()));
    const legal = view.you?.legal ?? [];
    const listed = new Set(found ? legal.map((each) => gist(each, view)) : []);
    const more = (found?.commands ?? []).filter((each) => !listed.has(gist(each, view)));
    return intent(target, {
      view,
      cards,
      known: [...more, ...legal],
      reason: found?.reason && tidied(found.reason),
    });
  }

  /** @type {(target: Target, keys?: string[]) => boolean} */
  works(target, keys) {
    return !this.sending && !this.table.whyNotNow() && isPlayable(this.meaning(target, keys));
  }

  /**
   * @param {Target} target
   * @param {string[]} keys
   * @param {Target} [around] What is meant instead, if that works and the target does not.
   */
  async touch(target, keys = this.chosen, around = undefined) {
    const signal = this.position;
    const isTabling =
      target.on === "pile"
        ? this.view.phase !== "play"
        : target.on === "button"
          ? TABLING.includes(target.type)
          : target.on !== "stock";
    await this.#alone(keys, this.table.whyNotNow(), async () => {
      if (isTabling) await this.#lookUp(keys);
      const meanings = [target, around ?? target].map((each) => this.meaning(each, keys));
      const meant = meanings.find(isPlayable) ?? meanings[0];
      if (signal.aborted) this.table.say(TABLE_CHANGED);
      else if ("why" in meant) this.table.say(meant.why);
      else await this.#send("literal" in meant ? meant.literal : await this.#oneOf(meant, signal));
    });
  }

  /** Sends a command that is allowed out of turn, such as resigning. @param {Command} command */
  insist(command) {
    return this.#alone([], null, () => this.#send(command));
  }

  /** @param {string[]} held The keys of the cards in the hand. */
  async hint(held) {
    const [{ position: signal, chosen }, why] = [this, this.table.whyNotNow()];
    try {
      if (why) throw new Error(why);
      /** @type {Api["Hint"]} */
      const { command, text } = await call(`/games/${this.view.id}/hint`);
      if (signal.aborted || this.sending || chosen.join() !== this.chosen.join()) return;
      this.choose(ownCards(command, this.view).flatMap((card) => take(held, card) ?? []));
      this.hinted = command;
      this.table.say(text, "hint");
    } catch (error) {
      if (!signal.aborted) this.table.say(plain(error));
    }
  }

  /** @type {(keys: string[], why: string | null, work: () => Promise<void>) => Promise<void>} */
  async #alone(keys, why, work) {
    const objection = this.sending
      ? "Your last move is still on its way, so that one was not made."
      : why;
    if (objection) return this.table.say(objection);
    this.sending = keys;
    this.table.say("");
    try {
      await work();
    } catch (error) {
      this.table.say(plain(error));
    }
    this.sending = null;
    return this.table.changed();
  }

  /** @param {Command | undefined} command */
  async #send(command) {
    const objection = command && this.table.coach?.object(command, this.view);
    if (objection) this.table.say(objection);
    if (objection || !command) return;
    const { chosen } = this;
    this.table.changed();
    await this.table.send(command, this.view);
    this.chosen = this.chosen.filter((key) => !chosen.includes(key));
  }

  /**
   * @type {(meant: { ways: Command[], isGuess?: boolean, remark?: string | null },
   *   signal: AbortSignal) => Promise<Command | undefined>}
   */
  async #oneOf({ ways, isGuess, remark }, signal) {
    if (ways.length === 1 && !isGuess) return ways[0];
    const isHinted = (/** @type {Command} */ way) =>
      Number(this.hinted !== null && label(way, this.view) === label(this.hinted, this.view));
    const offered = ways.toSorted((a, b) => isHinted(b) - isHinted(a)).slice(0, MOST_OFFERED);
    const more =
      ways.length > MOST_OFFERED && "There are more ways. Select cards first to see those.";
    const words = [remark, more].filter(Boolean).join(" ");
    const answers = offered.map(
      (way) => /** @type {[Child, Command]} */ ([prose(label(way, this.view)), way]),
    );
    const answer = ask(this.table.root, {
      title: ways.length > 1 ? "Which way?" : "Is this what you mean?",
      text: words && prose(words),
      answers,
      signal,
    });
    this.table.changed();
    return answer;
  }

  /**
   * Asks the server what these cards can do, if `legal` is incomplete. Returns whether it fetched a
   * new answer.
   * @param {string[]} keys
   */
  async #lookUp(keys) {
    const [cards, plays] = [String(keys.map(cardOf).sort()), this.#plays];
    if (!cards || this.view.you?.legal_is_complete || plays.has(cards)) return false;
    const question = `${this.view.seq} ${cards}`;
    const answer =
      this.#asking.get(question) ??
      call(`/games/${this.view.id}/plays?cards=${cards}`).finally(() =>
        this.#asking.delete(question),
      );
    this.#asking.set(question, answer);
    plays.set(cards, await answer);
    return true;
  }
}
