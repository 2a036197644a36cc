// The panel beside the board: the round's moves, the score sheet, or the odds.

import { button, el, redraw, setAttribute } from "./dom";
import type { OddsRow, Scene, Table } from "./protocol";

const PAGES = ["Log", "Scores", "Odds"] as const;
type Page = (typeof PAGES)[number];

export class Panel {
  readonly element = el("div", { class: "dw-panel", role: "group", tabindex: 0, hidden: "" });
  readonly buttons = PAGES.map((page) => button(page, () => this.toggle(page)));
  page?: Page;

  constructor(private readonly onToggle: () => void) {}

  draw(table: Table, scene: Scene, chances: OddsRow[]): void {
    this.element.hidden = !this.page;
    this.buttons.forEach((tab, index) => {
      setAttribute(tab, "aria-pressed", `${PAGES[index] === this.page}`);
    });
    if (!this.page) return;
    setAttribute(this.element, "aria-label", this.page);
    if (this.page === "Log") {
      // The table has the whole exchange already; show no more than has been played out.
      const moves = table.log.slice(0, scene.moves);
      redraw(this.element, ["log", scene.round, moves], () => log(scene, moves));
    } else if (this.page === "Scores") {
      const rounds = [...table.sheet, scene.gains];
      redraw(this.element, ["sheet", rounds, scene.seats], () => [sheet(rounds, scene)]);
    } else {
      redraw(this.element, ["odds", chances], () => odds(chances));
    }
  }

  private toggle(page: Page): void {
    this.page = this.page === page ? undefined : page;
    this.onToggle();
  }
}

function log({ round, result }: Scene, moves: string[]): HTMLElement[] {
  const items = moves.map((words) => el("li", {}, words)).reverse();
  return [
    el("b", {}, `Round ${round}, latest first`),
    el("div", {}, result?.headline ?? ""),
    el("ol", { reversed: "" }, ...items),
  ];
}

function sheet(rounds: number[][], { seats }: Scene): HTMLElement {
  const rows = rounds.map((gains, index) => row(`${index + 1}`, gains.map(String)));
  const totals = seats.map(({ score }) => `${score}`);
  const names = seats.map(({ name }) => name);
  return grid(["Round", ...names], [...rows, row("Total", totals)]);
}

function odds(seats: OddsRow[]): HTMLElement[] {
  const rows = [0, 1, 2, 3, 4, 5, 6].map((number) =>
    row(
      `${number}`,
      seats.map(
        ({ chances, missed }) =>
          (missed.includes(number) ? "✗ " : "") + percent(chances[number] ?? 0),
      ),
    ),
  );
  return [
    el("b", {}, "Chance of holding each number"),
    grid(["Has", ...seats.map(({ name }) => name)], rows),
    el("small", {}, "✗ drew or passed on this number"),
  ];
}

/** Only a certainty is shown as 0% or 100%. */
function percent(chance: number): string {
  if (chance > 0 && chance < 0.01) return "<1%";
  return chance < 1 && chance > 0.99 ? ">99%" : `${Math.round(100 * chance)}%`;
}

function grid(headings: string[], rows: HTMLElement[]): HTMLElement {
  const head = el("tr", {}, ...headings.map((text) => el("th", { scope: "col" }, text)));
  return el("table", {}, el("thead", {}, head), el("tbody", {}, ...rows));
}

function row(heading: string, cells: string[]): HTMLElement {
  return el(
    "tr",
    {},
    el("th", { scope: "row" }, heading),
    ...cells.map((text) => el("td", {}, text)),
  );
}
