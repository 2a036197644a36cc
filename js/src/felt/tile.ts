// A tile's face. drawing/svg.py draws the same one for cells.

import { el, type Pair, svg } from "../dom";

export const NUMBERS = [0, 1, 2, 3, 4, 5, 6];

/** The cells of a 3 × 3 grid, in reading order, that carry a pip. */
const PIPS = ["", "4", "26", "246", "0268", "02468", "012678"];

export function halvesOf(tile: string): Pair {
  return [Number(tile[0]), Number(tile[2])];
}

/** Rewrites tiles for a screen reader, which would read "6-4" as a subtraction or a date. */
export function spoken(text: string): string {
  return text.replace(/\b([0-6])-([0-6])\b/g, (_, a, b) => (a === b ? `double ${a}` : `${a} ${b}`));
}

/** Makes a small tile that has been turned face up. */
export function shownTile(tile: string): HTMLElement {
  const attributes = { class: "dw-shown", role: "img", "aria-label": spoken(tile) };
  return el("span", attributes, tileFace(halvesOf(tile), true));
}

export function tileFace(halves: Pair, upright: boolean): SVGElement {
  const pips = halves.flatMap((number, half) =>
    [...(PIPS[number] ?? "")].map(Number).map((cell) => {
      const cx = 100 * half - 75 + 25 * (cell % 3);
      return svg("circle", { cx, cy: 25 * Math.floor(cell / 3) - 25, r: 10 });
    }),
  );
  const viewBox = upright ? "-50 -100 100 200" : "-100 -50 200 100";
  return svg(
    "svg",
    { viewBox, class: "dw-face", "aria-hidden": "true" },
    svg(
      "g",
      { transform: `rotate(${upright ? 90 : 0})` },
      svg("rect", { x: -96, y: -47, width: 192, height: 94, rx: 15 }),
      svg("path", { d: "M0-36V36" }),
      ...pips,
    ),
  );
}
