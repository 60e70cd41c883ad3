// Evaluated in a page. Drags one card to many points, and tells what was lit and what came of each.
// A move from a lit point is held back, so that the position lasts. Any other goes to the server.

export async function dropEverywhere(source) {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const boxes = (selector) => all(selector).map((each) => each.getBoundingClientRect());
  const tick = () => new Promise((resolve) => setTimeout(resolve));
  const point = (target, type, [clientX, clientY]) =>
    target.dispatchEvent(
      new PointerEvent(type, { clientX, clientY, isPrimary: true, bubbles: true }),
    );
  const lift = (to) => {
    point(document.querySelector(source), "pointerdown", [-99, -99]);
    point(window, "pointermove", to);
  };
  const order = () => String(all(".hand .card").map((each) => each.dataset.key));
  const draft = () => String(all(".yours .fan").map((each) => each.textContent));
  const depth = ({ left, right, top, bottom }, [x, y]) =>
    Math.min(x - left, right - x, y - top, bottom - y);

  lift([0, 0]);
  const points = boxes(".lit, [data-spot]:not(.hand *), .pile .fan").flatMap((box) => {
    const [x, y] = [box.left + box.width / 2, box.top + box.height / 2];
    return [
      [x, y],
      [box.left + 6, y],
      [x, box.top - 6],
      [box.right + 6, y],
      [x, box.bottom - 6],
    ];
  });
  point(window, "pointercancel", [0, 0]);

  const [send, results] = [window.fetch, []];
  for (const at of points) {
    const [before, drafted] = [order(), draft()];
    lift(at);
    const depths = boxes(".lit").map((box) => depth(box, at));
    // Corners are rounded, so a point at an edge could count either way.
    if (depths.some((each) => Math.abs(each) < 4)) {
      point(window, "pointercancel", at);
      continue;
    }
    const result = { at, isLit: depths.some((each) => each > 0), sent: null };
    window.fetch = (address, request) => {
      if (!result.isLit || !String(address).endsWith("/commands")) return send(address, request);
      result.sent = JSON.parse(request.body);
      const refusal = { code: "wrong_phase", detail: "Held back.", status: 409 };
      return Promise.resolve(Response.json(refusal, refusal));
    };
    point(window, "pointerup", at);
    do await tick();
    while (all(".table[aria-busy=true]").length && !all("dialog[open]").length);
    const isInHand = source.startsWith(".hand") && depth(boxes(".hand")[0], at) > 0;
    const hasChanged = order() !== before || draft() !== drafted;
    result.isTaken = Boolean(result.sent || all("dialog[open]").length || hasChanged || isInHand);
    results.push(result);
    all("dialog[open]")[0]?.close();
    while (all(".table[aria-busy=true]").length) await tick();
    if (draft() !== drafted) all(".way-back").at(-1).click();
  }
  window.fetch = send;
  return results;
}
