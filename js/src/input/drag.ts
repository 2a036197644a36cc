// Dragging a tile along the hand or out of it, by mouse, pen or touch.

import { type Pair, scaleOf, slotOf } from "../dom";

const SLOP_PX = 6;
/** A press that never slides further than this is a tap. */
const TAP_PX = 22;

interface Listener {
  over(tile: string, point: Pair): void;
  /** With no point, the drag was cancelled. */
  drop(tile: string, point?: Pair): void;
}

export class Drag {
  private pressed?: { button: HTMLElement; tile: string; pointer: number; from: Pair; slot: Pair };
  private farthest = 0;

  constructor(
    private readonly hand: HTMLElement,
    private readonly listener: Listener,
  ) {
    hand.addEventListener("pointerdown", (event) => this.press(event));
    hand.addEventListener("pointermove", (event) => this.move(event));
    hand.addEventListener("pointerup", (event) => {
      if (event.pointerId === this.pressed?.pointer) this.end([event.clientX, event.clientY]);
    });
    hand.addEventListener("pointercancel", () => this.end());
    // A drag may end with a click, which must not play the tile. A key's click has no detail.
    const swallow = (event: MouseEvent) => this.hasMoved && event.detail && event.stopPropagation();
    hand.addEventListener("click", swallow, { capture: true });
  }

  get isActive(): boolean {
    return this.pressed !== undefined && this.hasMoved;
  }

  private get hasMoved(): boolean {
    return this.farthest > SLOP_PX;
  }

  end(point?: Pair): void {
    const pressed = this.pressed;
    this.pressed = undefined;
    if (!pressed || !this.hasMoved) return;
    pressed.button.classList.remove("dw-dragged");
    if (point && this.farthest < TAP_PX) {
      pressed.button.style.transform = "";
      pressed.button.click();
    } else {
      this.listener.drop(pressed.tile, point);
    }
  }

  private press(event: PointerEvent): void {
    if (!event.isPrimary || event.button) return;
    this.end();
    this.farthest = 0;
    const button = (event.target as Element).closest<HTMLElement>("[data-tile]");
    const tile = button?.dataset.tile;
    if (!button || !tile) return;
    const from: Pair = [event.clientX, event.clientY];
    this.pressed = { button, tile, pointer: event.pointerId, from, slot: slotOf(button) };
    button.setPointerCapture(event.pointerId);
    event.preventDefault(); // or a draggable cell round the table would start a drag of its own
  }

  private move(event: PointerEvent): void {
    if (event.pointerId !== this.pressed?.pointer) return;
    const { button, tile, from, slot } = this.pressed;
    const [dx, dy] = [event.clientX - from[0], event.clientY - from[1]];
    this.farthest = Math.max(this.farthest, Math.hypot(dx, dy));
    if (!this.hasMoved) return;
    button.classList.add("dw-dragged");
    this.listener.over(tile, [event.clientX, event.clientY]); // which may give it another slot
    const [scale, [x, y]] = [scaleOf(this.hand), slotOf(button)];
    // Not `position: fixed`, which is offset inside a notebook.
    button.style.transform = `translate(${dx / scale + slot[0] - x}px, ${dy / scale + slot[1] - y}px)`;
  }
}
