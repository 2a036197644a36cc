// The panel beside the board: the moves, the scores, the tiles, the odds, or a match's ending.

import { button, el, focus, icon, redraw, scroller, setAttribute, setText, show } from "../dom";
import { countCard } from "../felt/count";
import type { Client } from "../kernel/client";
import type { Scene } from "../wire";
import { oddsByNumber, seenIn, tileGrid } from "./odds";

/** Match over has room for this many rows of rounds, so it sums the earlier ones in the first. */
const ROUNDS_IN_ENDING = 4;
const CUP = "M7 3h10v6a5 5 0 0 1-10 0zM7 5H3c0 4 2 5 4 5M17 5h4c0 4-2 5-4 5M12 14v6M7 21h10";
const FLAG = "M6 22V3h13l-3 5 3 5H6";

/** What a page shows. It is drawn again only when its `data` changes. */
interface Content {
  heading: string;
  data: unknown;
  parts(): (Node | string)[];
}

/** Each page is of the scene on show, which may be behind the table's latest. */
const PAGES = { Log: log, Scores: scores, Tiles: tiles, Odds: odds, Ending: ending };
type Page = keyof typeof PAGES;
const IN_THE_MENU = ["Log", "Scores", "Tiles", "Odds"] as const;
const COVERED = { data: null, parts: () => ["This is covered while the hand is."] };

export class Panel {
  private readonly panel = el("div", { class: "dw-panel" });
  /** The panel's slot, which keeps its room even when the panel lies over the felt. */
  readonly element = el("div", { class: "dw-panel-box" }, this.panel);
  readonly buttons = IN_THE_MENU.map((page) =>
    button(page, () => this.open(page === this.shown ? undefined : page)),
  );
  shown?: Page;
  private readonly heading = el("b");
  private readonly body = scroller("");
  private chosen?: Page;
  /** Whether the ending is on show. It takes the chosen page's place until it is put away. */
  private isEnding = false;
  private isOver = false;

  constructor(
    root: HTMLElement,
    private readonly onToggle: () => void,
  ) {
    const close = button("Hide", () => {
      focus(root);
      this.open(undefined);
    });
    this.panel.append(el("div", { class: "dw-panel-top" }, this.heading, close), this.body);
  }

  draw(client: Client, isCounting: boolean): void {
    const { live } = client.snapshot;
    const isOver = Boolean(live && client.scene.result?.match) && !isCounting;
    if (isOver !== this.isOver) this.isEnding = this.isOver = isOver;
    // While a chance is asked for, the odds would give the answer away.
    const hasOdds = live && !(live.question?.asksForChance && live.question.canGiveUp);
    // The panel waits for the count, since most pages would give its result away.
    const isOffered = !isCounting && (live || this.chosen !== "Odds");
    const page = this.isEnding ? "Ending" : isOffered ? this.chosen : undefined;
    const isNewPage = page !== this.shown;
    this.shown = page;
    show(this.element, page);
    IN_THE_MENU.forEach((name, index) => {
      const tab = this.buttons[index] as HTMLElement;
      setAttribute(tab, "aria-pressed", `${name === page}`);
      show(tab, hasOdds || name !== "Odds");
    });
    const content = page && PAGES[page](client);
    setAttribute(this.panel, "data-page", page ?? "");
    setAttribute(this.body, "aria-label", page ?? "");
    setText(this.heading, content?.heading ?? "");
    redraw(this.body, [page, content?.data], () => content?.parts() ?? []);
    if (isNewPage) requestAnimationFrame(() => this.scrollToStart()); // once its size is known
  }

  /** Scrolls to a page's top, unless that would hide a score sheet's latest round. */
  private scrollToStart(): void {
    const sheet = this.body.querySelector<HTMLElement>(".dw-sheet");
    this.body.scrollTop = sheet ? sheet.offsetTop + sheet.offsetHeight - this.body.clientHeight : 0;
  }

  private open(page?: Page): void {
    this.chosen = page;
    this.isEnding = false;
    this.onToggle();
  }
}

function log({ snapshot, scene }: Client): Content {
  const moves = snapshot.log.slice(0, scene.moves).reverse();
  const headline = scene.result?.headline ?? "";
  return {
    heading: `Round ${scene.round}, latest first`,
    data: [moves, headline],
    parts: () => [headline, el("ol", { reversed: "" }, ...moves.map((each) => el("li", {}, each)))],
  };
}

function sheet({ snapshot, scene }: Client, mostRounds = Infinity): Omit<Content, "heading"> {
  const rounds = [...snapshot.earlierGains, scene.roundGains];
  return { data: [rounds, scene.sides], parts: () => [scoreSheet(rounds, scene, mostRounds)] };
}

/** Returns the Scores page: the score sheet, and under it each round's count, the latest first. */
function scores(client: Client): Content {
  const { result, terms } = client.scene;
  const { data, parts } = sheet(client);
  const counts = [...client.counts(), ...(result ? [result.count] : [])].reverse();
  const cards = () => counts.map((count) => countCard(count, `Round ${count.round}. `));
  return {
    heading: "Scores",
    data: [data, counts, terms],
    parts: () => [...parts(), ...cards(), el("p", { class: "dw-soft" }, terms)],
  };
}

function tiles({ scene }: Client): Content {
  if (scene.isCovered) return { heading: "Tiles", ...COVERED };
  const seen = seenIn(scene);
  return { heading: "Tiles", data: seen, parts: () => [tileGrid(seen)] };
}

function odds(client: Client): Content {
  const { scene } = client;
  const heading = "Who may hold what";
  if (scene.isCovered) return { heading, ...COVERED };
  const [seen, rows] = [seenIn(scene), client.odds()];
  const names = scene.seats.slice(1).map(({ name }) => name);
  const legend = el("div", { class: "dw-soft" }, "✗ drew or passed on this number");
  return {
    heading,
    data: [seen, names, rows],
    parts: () => [oddsByNumber(names, rows), tileGrid(seen, rows), legend],
  };
}

function ending(client: Client): Content {
  const { result } = client.scene;
  const [{ data, parts }, record] = [sheet(client, ROUNDS_IN_ENDING), client.record()];
  const emblem = result?.isWon === false ? FLAG : CUP;
  const verdict = () => el("div", { class: "dw-verdict" }, icon(emblem), result?.match ?? "");
  return {
    heading: "Match over",
    data: [result, record, data],
    parts: () => [verdict(), el("p", {}, record), ...parts()],
  };
}

/** Makes the score sheet, with at most `mostRounds` rows. Each row's best is in bold. */
function scoreSheet(rounds: number[][], { sides, round }: Scene, mostRounds: number): HTMLElement {
  const sum = (some: number[][]) =>
    sides.map((_, side) => some.reduce((points, gains) => points + (gains[side] ?? 0), 0));
  const first = round - rounds.length + 1;
  const folded = rounds.length > mostRounds ? rounds.length - mostRounds + 1 : 0;
  const rows = rounds.map((gains, index) => row(`${first + index}`, gains)).slice(folded);
  if (folded) rows.unshift(row(`${first}–${first + folded - 1}`, sum(rounds.slice(0, folded))));
  // A match that was set up may have begun with points.
  const atStart = sum(rounds).map((points, side) => (sides[side]?.score ?? 0) - points);
  if (atStart.some(Boolean)) rows.unshift(row("Before", atStart));
  const names = ["Round", ...sides.map(({ name }) => name)];
  const head = names.map((name) => el("th", { scope: "col", title: name }, el("div", {}, name)));
  const totals = sides.map(({ score }) => score);
  return el(
    "table",
    { class: "dw-sheet" },
    el("thead", {}, el("tr", {}, ...head)),
    el("tbody", {}, ...rows),
    el("tfoot", {}, row("Total", totals)),
  );
}

function row(heading: string, points: number[]): HTMLElement {
  const most = Math.max(...points, 1);
  const cells = points.map((each) =>
    el("td", {}, each === most ? el("b", {}, `${each}`) : `${each}`),
  );
  return el("tr", {}, el("th", { scope: "row" }, heading), ...cells);
}
