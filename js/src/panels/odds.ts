// Which tiles have been seen, and who may hold the rest: by number, and tile by tile.

import { el } from "../dom";
import { SEATINGS } from "../felt/seats";
import { halvesOf, NUMBERS, spoken, tileFace } from "../felt/tile";
import type { OddsRow, Scene } from "../wire";

const ARROWS = { left: "←", across: "↑", right: "→" };

/** Returns an arrow towards one of the other seats, since a name does not fit under a tile. */
function arrowTo(index: number, others: number): string {
  return ARROWS[SEATINGS[others - 1]?.[index] ?? "across"];
}

/** Writes a chance as a percentage. Only a certainty is shown as 0% or 100%. */
function percent(chance: number): string {
  if (chance > 0 && chance < 0.01) return "<1%";
  return chance < 1 && chance > 0.99 ? ">99%" : `${Math.round(100 * chance)}%`;
}

/** Makes the grid of chances by seat and number. Its cells are empty until the `rows` come. */
export function oddsByNumber(names: string[], rows: OddsRow[]): HTMLElement {
  const head = NUMBERS.map((number) => el("th", { scope: "col" }, `${number}`));
  const body = names.map((name, index) => {
    const row = rows[index];
    const cells = NUMBERS.map((number) => {
      const text = row ? percent(row.chances[number] ?? 0) : "";
      return el("td", {}, row?.missed.includes(number) ? `✗ ${text}` : text);
    });
    const arrow = names.length > 1 ? `${arrowTo(index, names.length)} ` : "";
    const heading = el("th", { scope: "row" }, el("span", { "aria-hidden": "true" }, arrow), name);
    return el("tr", {}, heading, ...cells);
  });
  return el(
    "table",
    { class: "dw-odds" },
    el(
      "thead",
      {},
      el(
        "tr",
        {},
        el("th", { scope: "col" }, "Chance of holding a tile with this number"),
        ...head,
      ),
    ),
    el("tbody", {}, ...body),
  );
}

const STATES = { laid: "laid", mine: "mine", open: "face up", unseen: "unseen" };
type State = keyof typeof STATES;

/** Returns where each tile in sight is. A review's better move counts as still in the hand. */
export function seenIn({ laid, hand, seats }: Scene): Record<string, State> {
  return Object.fromEntries([
    ...seats.flatMap(({ faceUp }) => faceUp?.map((tile) => [tile, "open"]) ?? []),
    ...laid.map(({ tile }) => [tile, "laid"]),
    ...hand.map(({ tile }) => [tile, "mine"]),
  ]);
}

/** Makes the grid of all 28 tiles. With `odds`, each has its possible holders under it. */
export function tileGrid(seen: Record<string, State>, odds?: OddsRow[]): HTMLElement {
  const tiles = NUMBERS.flatMap((high) =>
    NUMBERS.slice(0, high + 1).map((low) => `${high}-${low}`),
  );
  const states = tiles.map((tile) => seen[tile] ?? "unseen");
  const key = Object.entries(STATES).map(([state, name]) => {
    const count = states.filter((each) => each === state).length;
    return count
      ? el("div", { "data-state": state }, tileFace([0, 0], false), `${count} ${name}`)
      : "";
  });
  return el(
    "div",
    { class: odds ? "dw-grid" : "dw-grid dw-by-suit", role: "group", "aria-label": "All 28 tiles" },
    el("div", { class: "dw-key" }, el("span", {}, "Of the 28 tiles:"), ...key),
    odds ? el("div", { class: "dw-key dw-soft" }, under(odds)) : "",
    ...tiles.map((tile) => cell(tile, seen[tile] ?? "unseen", odds)),
  );
}

function under([first, second]: OddsRow[]): string {
  if (second) return "Under a tile: an arrow to each seat that may hold it";
  return first ? `Under a tile: the chance that ${first.name} holds it` : "";
}

function cell(tile: string, state: State, odds?: OddsRow[]): HTMLElement {
  const [high, low] = halvesOf(tile);
  const rows = state === "unseen" ? (odds ?? []) : [];
  const holders = rows
    .map(({ name, tiles }, index) => ({ name, chance: tiles[tile] ?? 0, index }))
    .filter(({ chance }) => chance > 0);
  const said = [STATES[state], ...holders.map(({ name, chance }) => `${name} ${percent(chance)}`)];
  const marks = holders.map(({ chance, index }) =>
    rows.length > 1 ? arrowTo(index, rows.length) : percent(chance),
  );
  return el(
    "div",
    {
      role: "img",
      "aria-label": `${spoken(tile)}: ${said.join(", ")}`,
      title: `${tile}: ${said.join(", ")}`,
      "data-state": state,
      class: low ? "" : "dw-row-start",
    },
    tileFace([high, low], false),
    odds ? el("span", {}, marks.join("") || (rows.length ? "–" : "")) : "",
  );
}
