// A card for each seat: its score, its tiles, and what it did last.

import { counted, el, redraw } from "./dom";
import { PERSON, type Scene, type Seat } from "./protocol";
import { halvesOf, spoken, tileFace } from "./tile";

export class Seats {
  readonly own = el("div", { class: "dw-seat" });
  readonly others = el("div", { class: "dw-others" });
  readonly facts = el("div", { class: "dw-facts" });

  cardOf(seat: number): Element | undefined {
    return seat === PERSON ? this.own : this.others.children[seat - 1];
  }

  draw(scene: Scene, opponents: string[]): void {
    const { seats, target, result, boneyard, draws, sum } = scene;
    redraw(this.others, seats.length, () =>
      seats.slice(1).map(() => el("div", { class: "dw-seat" })),
    );
    seats.forEach((seat, index) => {
      const card = this.cardOf(index);
      if (!card) return;
      const bot = opponents[index - 1];
      const bonus = result?.winner === index ? result.points : null;
      card.classList.toggle("dw-on-turn", scene.turn === index);
      card.classList.toggle("dw-won", bonus !== null);
      redraw(card, [seat, bot, target, bonus], () => [
        row(
          el("div", { class: "dw-name" }, el("b", {}, seat.name), el("small", {}, bot ?? "")),
          score(seat.score, target, bonus),
        ),
        index === PERSON
          ? el("div", { class: "dw-size" }, held(seat))
          : row(tiles(seat), seat.shown ? "" : el("div", { class: "dw-did" }, seat.lastTurn)),
        el("div", {
          class: "dw-progress",
          style: `width:${Math.min(100, (100 * seat.score) / target)}%`,
        }),
      ]);
    });
    redraw(this.facts, [boneyard, draws, sum], () => [
      el("div", {}, draws ? "Boneyard " : "Boneyard (closed) ", el("b", {}, `${boneyard}`)),
      ...(sum ? [el("div", {}, "Ends ", el("b", { class: "dw-sum" }, sum))] : []),
    ]);
  }
}

function row(...cells: (HTMLElement | "")[]): HTMLElement {
  return el("div", { class: "dw-row" }, ...cells);
}

function score(points: number, target: number, bonus: number | null): HTMLElement {
  const gain = bonus === null ? "" : el("span", { class: "dw-bonus" }, `+${bonus}`);
  return el("div", { class: "dw-score" }, gain, el("b", {}, `${points}`), ` / ${target}`);
}

function held({ size, shown }: Seat): string {
  return shown && size ? counted(shown.pips, "pip") : size ? counted(size, "tile") : "out";
}

function tiles(seat: Seat): HTMLElement {
  const faces = seat.shown?.tiles.map((tile) =>
    el(
      "span",
      { class: "dw-shown", role: "img", "aria-label": spoken(tile) },
      tileFace(halvesOf(tile), true),
    ),
  );
  const backs = Array.from({ length: seat.size }, () => el("span", { class: "dw-back" }));
  const size = el("span", { class: "dw-size" }, held(seat));
  return el(
    "div",
    { class: faces ? "dw-tiles dw-turned-up" : "dw-tiles" },
    ...(faces ?? backs),
    size,
  );
}
