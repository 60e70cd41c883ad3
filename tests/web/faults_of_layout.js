// Evaluated in a page. Gives all that a designer would object to: nothing, if the screen is right.

export function faultsOfLayout() {
  const LEAST_TEXT = 10;
  const all = (selector) =>
    [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
  const name = (each) =>
    `${each.className || each.tagName} ${each.ariaLabel ?? each.textContent.slice(0, 30)}`;
  const box = (each) => each.getBoundingClientRect();
  const isInside = (inner, outer) =>
    inner.left >= outer.left - 1.5 &&
    inner.right <= outer.right + 1.5 &&
    inner.top >= outer.top - 1.5 &&
    inner.bottom <= outer.bottom + 1.5;
  const faults = [];
  const note = (what, elements) => faults.push(...elements.map((each) => `${what}: ${name(each)}`));

  note(
    "sticks out",
    all("main *").filter(
      (each) =>
        box(each).right > innerWidth + 1 &&
        !each.parentElement.closest(".clipped, .scrolls, .name, .game-title"),
    ),
  );
  if (!document.querySelector(".table") || document.querySelector("dialog")) return faults;

  const page = document.documentElement;
  if (page.scrollHeight > innerHeight || page.scrollWidth > innerWidth)
    faults.push("the page scrolls");
  const parts = all(
    ".bar, .lesson, .rivals, .piles, .melds, .status, .hand, .moves, .transport, .own",
  ).filter((each) => box(each).height && box(each).width > 8);
  note(
    "off the screen",
    parts.filter(
      (each) => !isInside(box(each), { left: 0, top: 0, right: innerWidth, bottom: innerHeight }),
    ),
  );
  for (const part of parts) {
    const contents = all(".card, .plate, .button, select, .clock").filter((each) =>
      part.contains(each),
    );
    note(
      `outside the ${part.className}`,
      contents.filter((each) => !isInside(box(each), box(part))),
    );
  }
  const isCovered = (each) => {
    const { left, top, width, height } = box(each);
    return !each.contains(
      document
        .elementsFromPoint(left + width / 2, top + height / 2)
        .find((over) => !over.matches(".shield")),
    );
  };
  note(
    "covered",
    all(".table :is(.corner, .button, .plate, .clock, .flag)").filter(
      (each) => !each.closest(".side, .travelling") && isCovered(each),
    ),
  );
  note(
    "cut",
    all(".said, .goal, .lesson, .plate > div, .moves .button, .game-title small").filter(
      (each) =>
        each.scrollWidth > each.clientWidth + 1 || each.scrollHeight > each.clientHeight + 1,
    ),
  );
  note(
    "too small",
    all(".table :is(.card:not(.back, .gap), .said, .goal, .tags)").filter(
      (each) => parseFloat(getComputedStyle(each).fontSize) < LEAST_TEXT,
    ),
  );
  return faults;
}
