// Dialogs that ask the player to confirm or choose before something that cannot be undone.

/** @import { Child } from "../types.js" */

import { button, dialog, h } from "./dom.js";

/**
 * Resolves to the answer that was pressed, or to undefined if the dialog was dismissed.
 * @template Answer
 * @param {HTMLElement} parent
 * @param {{ title: string, text?: Child, details?: Child, answers: [Child, Answer][],
 *   look?: "primary" | "danger", no?: string, signal?: AbortSignal }} question
 *   Aborting `signal` closes the dialog.
 * @returns {Promise<Answer | undefined>}
 */
export function ask(
  parent,
  { title, text, details, answers, look = "primary", no = "Cancel", signal },
) {
  return new Promise((resolve) => {
    const answer = (/** @type {Answer | undefined} */ value) => () => {
      resolve(value);
      box.close();
    };
    const box = dialog(
      parent,
      title,
      text && h("p", {}, text),
      details,
      h(
        "div",
        { class: "answers" },
        answers.map(([label, value]) => button(label, answer(value), { class: look })),
      ),
      h("div", { class: "row" }, button(no, answer(undefined))),
    );
    box.addEventListener("close", answer(undefined));
    signal?.addEventListener("abort", answer(undefined));
  });
}

/**
 * @type {(parent: HTMLElement, title: string, text: Child, yes: string) => Promise<boolean
 *   | undefined>}
 */
export const confirmed = (parent, title, text, yes) =>
  ask(parent, { title, text, answers: [[yes, true]], no: "No" });

/** Like `confirmed`, for an act that takes something away. @type {typeof confirmed} */
export const warned = (parent, title, text, yes) =>
  ask(parent, { title, text, answers: [[yes, true]], look: "danger", no: "No" });
