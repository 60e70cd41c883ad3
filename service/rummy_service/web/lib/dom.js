// Building the page. Strings only ever become text nodes, so nobody's words can become markup.

import { plain } from "./plain.js";
import { afterPress } from "./press.js";

export function h(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (name === "class") element.setAttribute(name, [value].flat(Infinity).filter(Boolean).join(" "));
    else if (value != null && (value !== false || name.startsWith("aria-"))) {
      element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
    }
  }
  element.append(...present(children));
  return element;
}

const present = (children) => children.flat(Infinity).filter((each) => each || each === 0);

export function button(label, onclick, attributes = {}) {
  return h("button", { type: "button", onclick, ...attributes, class: ["button", attributes.class] }, label);
}

export const field = (label, control) => h("label", { class: "field" }, h("span", {}, label), control);

export function select(choices, chosen, attributes = {}) {
  const options = choices.map(([value, label]) => h("option", { value, selected: value === chosen }, label));
  return h("select", attributes, options);
}

// Replaces an element's children, once any press that this could spoil is over.
export function redraw(element, ...children) {
  afterPress(element, () => replaceChildren(element, children));
}

// The keyboard's place survives through `data-key`.
function replaceChildren(element, children) {
  const had = element.contains(document.activeElement) && document.activeElement;
  element.replaceChildren(...present(children));
  if (!had || had.isConnected) return;
  const keyed = [...element.querySelectorAll("[data-key]:not(:disabled)")];
  const same = keyed.find((each) => each.dataset.key === had.dataset.key);
  (same ?? element.querySelector("[data-home]"))?.focus({ preventScroll: true });
}

export function announce(text) {
  const log = document.getElementById("announcer");
  log.append(h("p", {}, text));
  if (log.childElementCount > 20) log.firstChild.remove();
}

// Runs a person's request once at a time, and shows what went wrong in `alert`.
export function attempt(alert, work) {
  let isBusy = false;
  return async (event) => {
    event?.preventDefault();
    if (isBusy) return;
    isBusy = true;
    redraw(alert);
    const pressed = event?.submitter ?? (event?.type === "click" ? event.currentTarget : null);
    pressed?.setAttribute("aria-busy", true);
    try {
      await work(event);
    } catch (error) {
      const text = plain(error);
      afterPress(alert, () => {
        replaceChildren(alert, [text]);
        // In a long form the line may lie just off the screen, and the button would seem dead.
        if (event?.type === "submit") alert.scrollIntoView({ block: "nearest" });
      });
    } finally {
      isBusy = false;
      pressed?.removeAttribute("aria-busy");
    }
  };
}

export const alertLine = () => h("p", { class: "alert", role: "alert" });

export function dialog(parent, title, ...children) {
  const box = h("dialog", { "aria-label": title, onclose: () => box.remove() },
    h("h2", { tabindex: -1, autofocus: true }, title), children);
  parent.append(box);
  box.showModal();
  return box;
}

export function copyButton(label, text) {
  const copy = button(label, async () => {
    const isCopied = await navigator.clipboard?.writeText(text()).then(() => true, () => false);
    copy.textContent = isCopied ? "Copied" : "Copy it by hand";
    setTimeout(() => (copy.textContent = label), 2000);
  });
  return copy;
}

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
