// What the parts of a tournament's page share: its view, the viewer's access, and safe redrawing.

/** @import { Child, Screen, Tournament } from "../types.js" */

import { call } from "../lib/api.js";
import { redraw } from "../lib/dom.js";
import { needsRedraw } from "../lib/drawn.js";
import { afterPress } from "../lib/press.js";
import { withQuery } from "../lib/tournaments.js";
import { readTournament } from "./follow.js";
import { entryName } from "./words.js";

/** Case and accents do not matter in a search. @param {string} text */
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();

export class TournamentPage {
  /** @type {Set<() => unknown>} */
  #drawers = new Set();
  #sought = "";

  /**
   * @param {Screen} screen
   * @param {Tournament} view
   * @param {{ invite?: string, token?: string }} access `token` is the operator's.
   */
  constructor({ main, signal }, view, { invite, token }) {
    this.main = main;
    this.signal = signal;
    this.view = view;
    this.invite = invite;
    this.token = token;
  }

  /**
   * Calls `draw` now and after each change, until the function that this returns is called.
   * @param {() => unknown} draw
   */
  onChange(draw) {
    this.#drawers.add(draw);
    draw();
    return () => this.#drawers.delete(draw);
  }

  draw() {
    afterPress(this.main, () => {
      if (!this.signal.aborted) for (const draw of this.#drawers) draw();
    });
  }

  /**
   * Replaces an element's children, unless they would be the same as last time. So a handler must
   * read `view` when it runs, and not keep the one from which it was drawn.
   * @type {(element: HTMLElement, ...children: Child[]) => void}
   */
  put(element, ...children) {
    const fresh = document.createElement("div");
    redraw(fresh, children);
    const shape = fresh.innerHTML.replace(/(data-until="[^"]*">)[^<]*/g, "$1");
    if (needsRedraw(element, shape)) redraw(element, [...fresh.childNodes]);
  }

  /** @param {Tournament} view */
  accept(view) {
    if (view.seq >= this.view.seq) this.view = view;
    this.draw();
  }

  async refresh() {
    this.accept(await readTournament(this.view.id, this));
  }

  /** @param {string} below A path under the tournament's own. */
  path(below) {
    return withQuery(`/tournaments/${this.view.id}${below}`, { invite: this.invite });
  }

  /**
   * Sends a request whose reply is the tournament's view.
   * @type {(method: string, below: string, body?: object) => Promise<void>}
   */
  async change(method, below, body) {
    this.accept(await call(this.path(below), body, { method, token: this.token }));
  }

  /** @type {(screen: "game" | "replay", game: string) => string} */
  addressOf(screen, game) {
    return withQuery(`#/${screen}/${game}`, this.token ? { operator: 1 } : { invite: this.invite });
  }

  /** @param {string} text */
  search(text) {
    this.#sought = folded(text);
    this.draw();
  }

  /** Whether an entry fits the search, as all do while there is none. @param {number} entry */
  isSought(entry) {
    return !this.#sought || folded(entryName(this.view, entry)).includes(this.#sought);
  }
}
