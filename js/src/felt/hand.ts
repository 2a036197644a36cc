// The person's tiles.

import {
  el,
  enable,
  focus,
  focusedIn,
  isEnabled,
  type Pair,
  scaleOf,
  setAttribute,
  slotOf,
  watchSize,
} from "../dom";
import type { HeldTile } from "../wire";
import { arrive } from "./stage";
import { halvesOf, spoken, tileFace } from "./tile";

const GAP_PX = 4;
const SMALLEST_PX = 24;

/** The tiles to single out, if any. */
export interface Marks {
  selected?: string | null;
  hinted?: string | null;
  sent?: string | null;
  /** How many tiles to show face down, in place of a hand that is covered. */
  covered: number;
  /** Whose hand it is, unless it is "yours". */
  whose: string | null;
}

export class Hand {
  readonly element = el("div", { "data-hand": "", role: "group" });
  /** The tile that was added to the hand last. */
  newest?: HTMLElement;
  private readonly buttons = new Map<string, HTMLElement>();
  private readonly backs: HTMLElement[] = [];
  private size: Pair = [560, 76];

  constructor(
    private readonly onTap: (tile: string) => void,
    private readonly pace: () => number,
    signal: AbortSignal,
  ) {
    const onSize = (width: number) => {
      // Not its height, which grows if a set-up hand is larger than any that play can give.
      this.size = [width, Number.parseFloat(getComputedStyle(this.element).minHeight)];
      this.fit();
    };
    watchSize(this.element, onSize, signal);
    this.element.addEventListener("focusin", () => this.setTabStop());
  }

  /** The tile that the keys go to first: the hinted one, or else one that can be played. */
  get first(): HTMLElement | undefined {
    const { inOrder } = this;
    return inOrder.find((each) => each.matches(".dw-hinted")) ?? inOrder.find(isEnabled);
  }

  buttonOf(tile: string): HTMLElement | undefined {
    return this.buttons.get(tile);
  }

  draw(hand: HeldTile[], marks: Marks): void {
    const wasDrawn = this.buttons.size > 0;
    setAttribute(this.element, "aria-label", marks.whose ?? "Your hand");
    setAttribute(this.element, "data-whose", marks.whose ?? "");
    while (this.backs.length > marks.covered) this.backs.pop()?.remove();
    while (this.backs.length < marks.covered)
      this.backs.push(this.element.appendChild(el("span", { class: "dw-covered" })));
    for (const [tile, button] of this.buttons) {
      if (hand.some((held) => held.tile === tile)) continue;
      button.remove();
      this.buttons.delete(tile);
    }
    hand.forEach(({ tile, ends }, index) => {
      let button = this.buttons.get(tile);
      if (!button) {
        button = this.newest = this.create(tile);
        if (wasDrawn) arrive(button, { opacity: 0 }, this.pace());
      }
      const there = this.element.children[index];
      if (there !== button) this.element.insertBefore(button, there ?? null);
      enable(button, ends.length > 0);
      button.classList.toggle("dw-selected", tile === marks.selected);
      button.classList.toggle("dw-hinted", tile === marks.hinted);
      button.classList.toggle("dw-sent", tile === marks.sent);
      if (tile !== marks.sent && !button.classList.contains("dw-dragged")) {
        button.style.transform = ""; // a dropped tile waits where it fell until Python answers
      }
    });
    this.fit();
    this.setTabStop();
  }

  /** Moves the focus along the hand, round from one side to the other. */
  step(by: 1 | -1): void {
    const buttons = this.inOrder;
    const index = buttons.indexOf(focusedIn(this.element) as HTMLElement);
    focus(index < 0 ? (this.first ?? buttons[0]) : buttons.at((index + by) % buttons.length));
  }

  /** Returns the hand's order with the focused tile one place along. */
  shifted(by: 1 | -1): string[] | undefined {
    const button = focusedIn(this.element) as HTMLElement | null;
    const index = button ? Math.max(this.inOrder.indexOf(button) + by, 0) : 0;
    return button?.dataset.tile ? this.orderWith(button.dataset.tile, index) : undefined;
  }

  /** Returns the hand's order if a tile were dropped at a point, unless that is outside it. */
  orderAt(tile: string, [x, y]: Pair): string[] | undefined {
    const { left, top, right, bottom, height } = this.element.getBoundingClientRect();
    if (x < left || x > right || y < top || y > bottom + height / 2) return undefined;
    const scale = scaleOf(this.element);
    const slots = this.inOrder
      .map(
        (each) =>
          [each.offsetLeft + each.offsetWidth / 2, each.offsetTop + each.offsetHeight / 2] as Pair,
      )
      .sort((a, b) => a[1] - b[1] || a[0] - b[0]);
    const apart = slots.map(([u, v]) => Math.hypot((x - left) / scale - u, (y - top) / scale - v));
    return this.orderWith(tile, apart.indexOf(Math.min(...apart)));
  }

  /** Shows an order without moving any button in the page, which would end a drag. */
  preview(order: string[] = []): void {
    const slots = [...this.buttons].map(([tile, button]) => ({
      tile,
      button,
      was: slotOf(button),
    }));
    for (const { tile, button } of slots)
      button.style.order = order.length ? `${order.indexOf(tile)}` : "";
    for (const { button, was } of order.length ? slots : []) {
      const [x, y] = slotOf(button);
      if ((x !== was[0] || y !== was[1]) && !button.matches(".dw-dragged"))
        arrive(
          button,
          { transform: `translate(${was[0] - x}px, ${was[1] - y}px)` },
          this.pace() / 2,
        );
    }
  }

  private orderWith(tile: string, index: number): string[] {
    const others = this.inOrder.flatMap(({ dataset }) =>
      dataset.tile === tile ? [] : (dataset.tile ?? []),
    );
    return [...others.slice(0, index), tile, ...others.slice(index)];
  }

  private get inOrder(): HTMLElement[] {
    return [...this.element.querySelectorAll("button")];
  }

  private create(tile: string): HTMLElement {
    const attributes = { type: "button", class: "dw-held", "data-tile": tile };
    const button = el("button", attributes, tileFace(halvesOf(tile), true));
    button.setAttribute("aria-label", spoken(tile));
    // The second click of a double click would put the tile back.
    button.addEventListener("click", (event) => event.detail < 2 && this.onTap(tile));
    this.buttons.set(tile, button);
    return button;
  }

  private setTabStop(): void {
    const stop = focusedIn(this.element) ?? this.first ?? this.inOrder[0];
    for (const button of this.inOrder)
      setAttribute(button, "tabindex", button === stop ? "0" : "-1");
  }

  /** Makes the tiles as large as will fit, in up to three rows. */
  private fit(): void {
    const [width, height] = this.size;
    const widths = [1, 2, 3].map((rows) =>
      Math.min(
        (width + GAP_PX) / Math.ceil(this.element.children.length / rows) - GAP_PX,
        ((height + GAP_PX) / rows - GAP_PX) / 2,
      ),
    );
    const best = Math.floor(Math.max(SMALLEST_PX, ...widths));
    setAttribute(this.element, "style", `--dw-held:${best}px;gap:${GAP_PX}px`);
  }
}
