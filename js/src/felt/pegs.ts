// A peg board: a lane of holes for each side, in fives, with the target in the last.

import { el, redraw, setAttribute, show, svg } from "../dom";
import type { Scene } from "../wire";
import { SEAT_COLOURS } from "./portraits";

/** The room between two groups of five, in holes. */
const GAP = 0.7;

export class PegBoard {
  readonly element = el("div", { class: "dw-pegs", role: "img" });
  private target = 1;

  draw({ hasPegs, sides, seats, target }: Scene): void {
    show(this.element, hasPegs);
    if (!hasPegs) return;
    this.target = target;
    const colours = sides.map((_, side) => SEAT_COLOURS[(seats[side]?.number ?? 0) % sides.length]);
    redraw(this.element, [target, colours], () => [
      ...colours.map((colour) => el("div", { style: `color:${colour}` }, this.holes(), el("span"))),
      el("div", { class: "dw-tens" }, ...this.tens()),
    ]);
    const scores = sides.map(({ name, score }) => `${name} ${score}`).join(", ");
    setAttribute(this.element, "aria-label", `Peg board, to ${target}: ${scores}`);
    sides.forEach(({ score }, side) => {
      const peg = this.pegOf(side);
      if (peg) setAttribute(peg, "style", `left:${this.placeOf(score)}`);
    });
  }

  pegOf(side: number): Element | undefined {
    return (!this.element.hidden && this.element.children[side]?.lastElementChild) || undefined;
  }

  placeOf(score: number): string {
    const along = (hole: number) => hole + GAP * Math.ceil(hole / 5);
    return `${((100 * along(Math.min(score, this.target))) / along(this.target)).toFixed(2)}%`;
  }

  private holes(): SVGElement {
    const hole = (_: unknown, score: number) =>
      svg("circle", { cx: this.placeOf(score), cy: "50%", r: 1.5 });
    return svg("svg", {}, ...Array.from({ length: this.target + 1 }, hole));
  }

  private tens(): HTMLElement[] {
    const every = this.target > 70 ? 20 : 10;
    return Array.from({ length: Math.floor(this.target / every) }, (_, index) => {
      const score = every * (index + 1);
      return el("i", { style: `left:${this.placeOf(score)}` }, `${score}`);
    });
  }
}
