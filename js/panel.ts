// The panel beside the board: the round's moves, the score sheet, or the odds.

import type { Client } from "./client";
import { button, el, focus, redraw, scroller, setAttribute, setText, show } from "./dom";
import type { OddsRow, Scene } from "./wire";

const PAGES = ["Log", "Scores", "Odds"] as const;
type Page = (typeof PAGES)[number];

export class Panel {
  readonly element = el("div", { class: "dw-panel" });
  readonly buttons = PAGES.map((page) => button(page, () => this.toggle(page)));
  private readonly heading = el("b");
  private readonly body = scroller("");
  private page?: Page;

  constructor(
    root: HTMLElement,
    private readonly onToggle: () => void,
  ) {
    const close = button("Hide", () => {
      focus(root);
      this.toggle(undefined);
    });
    this.element.append(el("div", { class: "dw-panel-top" }, this.heading, close), this.body);
  }

  /** Each page is of the scene on show, which may be behind the table's latest. */
  draw(client: Client): void {
    const { table, scene } = client;
    const page = this.page === "Odds" && !table.live ? undefined : this.page;
    show(this.element, page);
    this.buttons.forEach((tab, index) => {
      setAttribute(tab, "aria-pressed", `${PAGES[index] === page}`);
    });
    if (!page) return;
    setAttribute(this.body, "aria-label", page);
    if (page === "Log") {
      const moves = table.log.slice(0, scene.moves);
      setText(this.heading, `Round ${scene.round}, latest first`);
      redraw(this.body, [page, moves, scene.result], () => log(scene, moves));
    } else if (page === "Scores") {
      const rounds = [...table.earlierGains, scene.roundGains];
      setText(this.heading, "Scores");
      redraw(this.body, [page, rounds, scene.sides], () => [sheet(rounds, scene)]);
    } else {
      const rows = client.oddsShown();
      setText(this.heading, "Chance of holding each number");
      redraw(this.body, [page, rows], () => (rows?.length ? odds(rows) : []));
    }
  }

  private toggle(page?: Page): void {
    this.page = this.page === page ? undefined : page;
    this.onToggle();
  }
}

function log({ result }: Scene, moves: string[]): HTMLElement[] {
  const items = moves.map((words) => el("li", {}, words)).reverse();
  return [el("div", {}, result?.headline ?? ""), el("ol", { reversed: "" }, ...items)];
}

function sheet(rounds: number[][], { sides }: Scene): HTMLElement {
  const rows = rounds.map((gains, index) => row(`${index + 1}`, gains.map(String)));
  const totals = sides.map(({ score }) => `${score}`);
  const names = sides.map(({ name }) => name);
  const table = grid(["Round", ...names], rows);
  table.append(el("tfoot", {}, row("Total", totals)));
  return table;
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
    grid(["Has", ...seats.map(({ name }) => name)], rows),
    el("div", { class: "dw-soft" }, "✗ drew or passed on this number"),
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
