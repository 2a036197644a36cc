// A seat's portrait: a face for the computer, and a token for a person.

import { el, redraw, setAttribute, svg } from "../dom";
import type { Seat } from "../wire";

/** By the seat's number. A side's pegs have the colour of its first seat. */
export const SEAT_COLOURS = ["#ffd45e", "#9fdcff", "#ffb3c7", "#c9f29b"];

const INK = "#20242b";
const HEAD = "M20 9a10.5 10.5 0 0 1 10.5 10.5v3a10.5 10.5 0 0 1-21 0v-3A10.5 10.5 0 0 1 20 9z";
const SHOULDERS = "M6 34.5q14-8 28 0a20 20 0 0 1-28 0z";
const PAWN =
  "M20 6.5a5 5 0 0 1 3.2 8.8H26v3h-3.2q.4 6 4.2 9.2h2.5V32h-19v-4.5H13q3.8-3.2 4.2-9.2H14v-3h2.8A5 5 0 0 1 20 6.5z";
const FIST =
  "M3 9a2.2 2.2 0 0 1 4.4 0V7.5a2.2 2.2 0 0 1 4.4 0a2.2 2.2 0 0 1 4.4 0V9a2.2 2.2 0 0 1 4.4 0v5q0 6-6 6H9q-6 0-6-6zM7.4 9v3M11.8 7.5V12M16.2 9v3M3.5 15H11";

const CHARACTERS = [
  { skin: "#e0a878", hair: "#5a3320", style: "M9 20Q7 6 20 6t11 14q-2-4-3-6-9 3-16 0-1 2-3 6z" },
  // A flat cap and a moustache.
  {
    skin: "#c68a5c",
    hair: "#3d4a5c",
    style:
      "M8 15q0-10 13-10 10 0 11 8 5 1 4 3-14-1-28 0zM14 26q3-4 6-2 3-2 6 2-3 1-6-.5-3 1.5-6 .5z",
  },
  // A bun.
  {
    skin: "#f3cba5",
    hair: "#a8452b",
    style: "M8.5 24Q6 9 16 7.5a4.5 4.5 0 1 1 8 0Q34 9 31.5 24q-1-8-8-11-4 4-12 5z",
  },
  // Curls.
  {
    skin: "#a86f48",
    hair: "#221a18",
    style:
      "M9 21a4.5 4.5 0 0 1-1-8 5 5 0 0 1 7-6 6 6 0 0 1 10 0 5 5 0 0 1 7 6 4.5 4.5 0 0 1-1 8q-1-7-11-7T9 21z",
  },
];

const MOUTHS = {
  calm: "M17 28q3 2 6 0",
  thinking: "M19 28.5h3",
  knocking: "M16.5 29l7-1",
  won: "M15.5 27q4.5 6 9 0z",
  lost: "M17 29.5q3-2.5 6 0",
};

export class Portrait {
  readonly element = el("div", { class: "dw-portrait", "aria-hidden": "true" });

  draw({ number, isPerson, isOnTurn, mood }: Seat): void {
    const expression = mood ?? (isOnTurn ? "thinking" : "calm");
    setAttribute(this.element, "data-mood", expression);
    redraw(this.element, [number, isPerson, expression], () => [
      svg(
        "svg",
        { viewBox: "0 0 40 40" },
        svg("circle", { cx: 20, cy: 20, r: 20, fill: SEAT_COLOURS[number] ?? "" }),
        ...(isPerson ? [svg("path", { d: PAWN, fill: INK })] : features(number, expression)),
      ),
      expression === "knocking"
        ? svg("svg", { viewBox: "0 0 24 24", class: "dw-fist" }, svg("path", { d: FIST }))
        : "",
    ]);
  }
}

function features(number: number, expression: keyof typeof MOUTHS): SVGElement[] {
  const { skin = "", hair = "", style = "" } = CHARACTERS[number] ?? {};
  const line = { stroke: INK, "stroke-linecap": "round", "stroke-linejoin": "round" };
  const eyes = expression === "thinking" ? "M17 22v.2M25.5 22v.2" : "M16 20.5v.6M24 20.5v.6";
  return [
    svg("path", { d: SHOULDERS, fill: "#2c4a6b" }),
    svg("path", { d: HEAD, fill: skin }),
    svg("path", { d: style, fill: hair }),
    svg("path", { d: eyes, "stroke-width": 2.6, ...line }),
    svg("path", {
      d: MOUTHS[expression],
      "stroke-width": 1.4,
      fill: expression === "won" ? "#fff" : "none",
      ...line,
    }),
  ];
}
