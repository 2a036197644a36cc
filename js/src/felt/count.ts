// The count at a round's end. Python gives its steps, so no rule is known here.

import { el, setText } from "../dom";
import type { Count } from "../wire";
import type { Stage } from "./stage";
import { halvesOf, shownTile } from "./tile";

const TILE_MS = 300;
const ALL_TILES_MS = 2100;
const STEP_MS = 600;

/** Makes the card that shows a finished count. `title` goes before its heading. */
export function countCard(
  { heading, verdict, steps, side, points }: Count,
  title = "",
): HTMLElement {
  const rows = steps.map(({ words, tiles, figure, total }) =>
    el(
      "div",
      { class: total === null ? "dw-step dw-uncounted" : "dw-step" },
      el("span", { class: tiles.length ? "dw-name" : "dw-words" }, words),
      tiles.length ? el("div", {}, ...tiles.map(shownTile)) : "",
      el("b", {}, figure),
    ),
  );
  return el(
    "div",
    { class: "dw-tally" },
    el("b", {}, title + heading, el("span", {}, verdict ? `: ${verdict}` : "")),
    ...rows,
    el(
      "div",
      { class: "dw-total" },
      el("span", { class: "dw-name" }, side ?? "No score"),
      el("b", {}, side ? `+${points}` : ""),
    ),
  );
}

/**
 * Empties a count's card, and fills it in again from the time `start`: the hands tile by tile,
 * then who won a blocked round, and then each other step. Returns the time at which that ends.
 */
export function countAloud(
  stage: Stage,
  card: HTMLElement,
  { steps, verdict }: Count,
  start: number,
  onTick: () => void,
): number {
  const part = (selector: string) => card.querySelector(selector) as Element;
  const [sum, rows] = [part(".dw-total b"), [...card.querySelectorAll(".dw-step")]];
  const hands = steps.filter(({ tiles }) => tiles.length);
  const tileMs = Math.min(TILE_MS, ALL_TILES_MS / hands.flatMap(({ tiles }) => tiles).length);
  let [time, total] = [start, 0];
  const write = (element: Element, text: string) =>
    stage.after(time, () => {
      setText(element, text);
      stage.arrive(element, { scale: 1.35 });
    });
  const withhold = (element: Element) => stage.mark(element, "data-untold", "", time);

  setText(sum, "");
  hands.forEach((hand, index) => {
    const row = rows[index] as Element;
    const figure = row.lastElementChild as Element;
    let pips = 0;
    setText(figure, "");
    row.querySelectorAll(".dw-shown").forEach((face, place) => {
      const [high, low] = halvesOf(hand.tiles[place] ?? "");
      pips += high + low;
      stage.mark(face, "data-waiting", "", time);
      stage.after(time, onTick);
      stage.animate(face, [{}, { scale: 1.3 }, {}], TILE_MS, time);
      write(figure, `${pips}`);
      if (!verdict) write(sum, `+${total + pips}`);
      time += tileMs;
    });
    total = hand.total ?? total;
    time += STEP_MS / 2;
  });
  if (verdict) {
    if (total) write(sum, `+${total}`);
    stage.mark(card, "data-undecided", "", time);
    for (const told of [part(":scope > b span"), part(".dw-total .dw-name")]) withhold(told);
    time += STEP_MS;
  }
  steps.slice(hands.length).forEach((step, index) => {
    withhold(rows[hands.length + index] as Element);
    stage.after(time, onTick);
    write(sum, `+${step.total}`);
    time += STEP_MS;
  });
  return time;
}
