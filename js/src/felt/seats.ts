// A card for each seat: who sits there, its score, its tiles, and what it did last.

import { el, redraw, show } from "../dom";
import type { Scene, Seat, Side } from "../wire";
import { PegBoard } from "./pegs";
import { Portrait } from "./portraits";
import { shownTile } from "./tile";

const LONG_SUM = "4 + 4 + 2 = 10".length;
const PLACES = ["left", "across", "right"] as const;
type Place = (typeof PLACES)[number];

/** Where one, two or three others sit, so that the turn goes clockwise. */
export const SEATINGS: Place[][] = [["across"], ["left", "right"], ["left", "across", "right"]];

class Card {
  readonly portrait = new Portrait();
  readonly facts = el("div", { class: "dw-facts" });
  readonly element: HTMLElement;

  constructor(classes: string) {
    this.element = el("div", { class: classes }, this.portrait.element, this.facts);
  }

  draw(seat: Seat, data: unknown, facts: () => (Node | string)[]): void {
    this.element.classList.toggle("dw-on-turn", seat.isOnTurn);
    redraw(this.facts, data, facts);
  }
}

/** All the seats' cards, the boneyard and the pegs. Seats are numbered from the viewer's. */
export class Seats {
  private readonly ownCard = new Card("dw-own");
  private readonly places = new Map(
    PLACES.map((place) => [place, new Card(`dw-seat dw-${place}`)]),
  );
  private cards = [this.ownCard];
  readonly own = this.ownCard.element;
  readonly others = el(
    "div",
    { class: "dw-others" },
    ...[...this.places.values()].map(({ element }) => element),
  );
  private readonly pile = el("div", { class: "dw-pile", "aria-hidden": "true" });
  private readonly pileSize = el("span");
  /** A tap on it draws. Keys and screen readers have the Draw button. */
  readonly boneyard = el("div", { class: "dw-boneyard" }, this.pile, this.pileSize);
  readonly sum = el("div", { class: "dw-sum" });
  readonly pegs = new PegBoard();

  portraitOf(seat: number): HTMLElement {
    return (this.cards[seat] ?? this.ownCard).portrait.element;
  }

  tilesOf(seat: number): Element[] {
    return [...(this.cards[seat]?.facts.querySelectorAll(".dw-back, .dw-shown") ?? [])];
  }

  scoreOf(side: number): Element | undefined {
    return this.cards.flatMap(({ facts }) => [...facts.querySelectorAll(".dw-score")])[side];
  }

  /** Draws the portraits. While the count runs, none shows who has won. */
  drawPortraits({ seats }: Scene, isCounting: boolean): void {
    seats.forEach((seat, index) => {
      this.cards[index]?.portrait.draw(isCounting ? { ...seat, mood: null } : seat);
    });
  }

  draw(scene: Scene): void {
    const { seats, sides, target, boneyard, draws, sum } = scene;
    const hasPartners = sides.length < seats.length;
    const seating = SEATINGS[seats.length - 2] ?? [];
    this.cards = [this.ownCard, ...seating.flatMap((place) => this.places.get(place) ?? [])];
    for (const card of this.places.values()) {
      const seat = seats[this.cards.indexOf(card)];
      show(card.element, seat);
      if (!seat) {
        redraw(card.facts, null, () => []);
        continue;
      }
      const side = hasPartners ? undefined : sides[seat.side];
      card.draw(seat, [seat, side, target], () => [
        name(seat.name),
        el("span", { class: "dw-level", title: seat.level }, seat.level),
        side ? score(side, target) : "",
        tiles(seat),
        el("div", { class: "dw-did" }, seat.lastTurn),
      ]);
    }
    const own = seats[0] as Seat;
    const shown = hasPartners ? sides : sides.slice(0, 1);
    this.own.classList.toggle("dw-sides", hasPartners);
    this.ownCard.draw(own, [shown, own.name, own.holding, target], () => [
      ...shown.map((side) => el("div", {}, name(side.name), score(side, target))),
      el(
        "div",
        { class: "dw-size" },
        hasPartners ? el("span", { class: "dw-name" }, `${own.name}:`) : "",
        own.holding,
      ),
    ]);
    redraw(this.pile, draws && boneyard, () =>
      Array.from({ length: draws ? boneyard : 0 }, () => el("span")),
    );
    this.boneyard.classList.toggle("dw-drawable", scene.canDraw);
    redraw(this.pileSize, [boneyard, draws], () =>
      draws || boneyard
        ? [el("span", {}, draws ? "Boneyard " : "Not in play "), el("b", {}, `${boneyard}`)]
        : [],
    );
    redraw(this.sum, sum, () => (sum ? [el("span", {}, "Ends "), el("b", {}, sum)] : []));
    this.sum.classList.toggle("dw-long", (sum?.length ?? 0) > LONG_SUM);
    this.sum.classList.toggle("dw-scoring", Boolean(scene.last?.scoringEnds.length));
    this.pegs.draw(scene);
  }
}

/** Makes a name for a card. A long one is cut short, and whole in its tooltip. */
function name(text: string): HTMLElement {
  return el("b", { class: "dw-name", title: text }, text);
}

function score({ score, gain }: Side, target: number): HTMLElement {
  return el(
    "div",
    { class: "dw-score" },
    el("b", {}, `${score}`),
    gain
      ? el("span", { class: "dw-gain" }, `+${gain}`)
      : el("span", { class: "dw-target" }, `/ ${target}`),
  );
}

function tiles({ faceUp, size, holding }: Seat): HTMLElement {
  const faces = faceUp?.map(shownTile);
  const backs = Array.from({ length: size }, () => el("span", { class: "dw-back" }));
  const [amount = "", unit] = holding.split(" ");
  return el(
    "div",
    { class: faces ? "dw-tiles dw-turned-up" : "dw-tiles" },
    el("div", {}, ...(faces ?? backs)),
    el(
      "span",
      { class: "dw-size" },
      amount,
      unit ? el("span", { class: "dw-unit" }, ` ${unit}`) : "",
    ),
  );
}
