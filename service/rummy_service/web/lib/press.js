// Holds redraws back while a control is pressed. A control that is replaced or pushed aside between
// the press and the release gets no click.

const CONTROLS = "button, a[href], summary, label, input, select, textarea";
const LONGEST_PRESS_MS = 5000;
/** On a touch screen the click comes a moment after the finger has lifted. */
const CLICK_MS = 350;

/** @type {Element | null} */
let pressed = null;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;
/** The latest redraw of each element that waits. @type {Map<Element, () => unknown>} */
const waiting = new Map();

/**
 * Whether a redraw of `element` could replace or move the pressed control. On a page or in a dialog
 * any part can push the others along. The parts of a card table keep their places.
 * @param {Element} element
 */
function isHeld(element) {
  if (!pressed?.isConnected) return false;
  const area = pressed.closest("dialog") ?? (pressed.closest(".table") ? pressed : document.body);
  return element.contains(pressed) || area.contains(element);
}

/**
 * Calls `draw` now, or once the press that it could spoil is over. A later call for the same
 * element takes the place of one that still waits.
 * @type {(element: Element, draw: () => unknown) => void}
 */
export function afterPress(element, draw) {
  waiting.delete(element);
  if (isHeld(element)) waiting.set(element, draw);
  else draw();
}

function drawWaiting() {
  for (const [element, draw] of [...waiting])
    if (waiting.get(element) === draw) afterPress(element, draw);
}

/** The click's handlers and its default action must find the page as the player saw it. */
function release() {
  clearTimeout(timer);
  pressed = null;
  setTimeout(drawWaiting);
}

/** @param {number} ms */
function releaseAfter(ms) {
  clearTimeout(timer);
  timer = setTimeout(release, ms);
}

/** @param {Event} event */
function hold({ target }) {
  pressed = target instanceof Element ? target.closest(CONTROLS) : null;
  releaseAfter(pressed ? LONGEST_PRESS_MS : 0);
}

/** @param {PointerEvent} event */
function isDraggedOff({ clientX: x, clientY: y, pointerType }) {
  if (!pressed) return false;
  // A browser counts a tap that is close to a control as a tap on it.
  const slack = pointerType === "mouse" ? 0 : 20;
  const { left, right, top, bottom } = pressed.getBoundingClientRect();
  return x < left - slack || x > right + slack || y < top - slack || y > bottom + slack;
}

/**
 * @template {keyof WindowEventMap} Type
 * @param {Type} type
 * @param {(event: WindowEventMap[Type]) => unknown} listener
 */
const on = (type, listener) => addEventListener(type, listener, { capture: true });

on("pointerdown", (event) => event.button === 0 && hold(event));
on("pointermove", (event) => event.buttons && isDraggedOff(event) && release());
on("pointerup", () => pressed && releaseAfter(CLICK_MS));
on("keydown", (event) => event.key === " " && hold(event));
on("keyup", ({ key }) => key === " " && release());
on("input", ({ target }) => target instanceof Node && pressed?.contains(target) && release());
on("pointercancel", release);
on("click", release);
