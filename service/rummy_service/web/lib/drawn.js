// What each element was last drawn from, so that it is left alone while that stays the same.

/** @type {WeakMap<HTMLElement, string>} */
const sources = new WeakMap();

/**
 * Whether `source` differs from the last one given for this element. The caller must then redraw
 * it. A needless redraw would lose the reader's selection, and be read out again.
 * @type {(element: HTMLElement, source: unknown) => boolean}
 */
export function needsRedraw(element, source) {
  const text = JSON.stringify(source ?? null);
  if (sources.get(element) === text) return false;
  sources.set(element, text);
  return true;
}
