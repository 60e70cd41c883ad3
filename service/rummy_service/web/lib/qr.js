// Draws a link as a QR code.

import { encode } from "../vendor/uqr/index.js";
import { svg } from "./dom.js";

/** @type {(link: string, label: string) => SVGElement} */
export function qrCode(link, label) {
  const { data, size } = encode(link, { border: 4 });
  const squares = data.flatMap((row, y) =>
    row.flatMap((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : [])),
  );
  return svg(
    "svg",
    { class: "qr", viewBox: `0 0 ${size} ${size}`, role: "img", "aria-label": label },
    svg("path", { d: squares.join("") }),
  );
}
