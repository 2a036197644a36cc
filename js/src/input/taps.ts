// The second tap of a double tap goes to no other control than the one that took the first.

const DOUBLE_TAP_MS = 500;
const FINGER_PX = 32;

interface Tap {
  control: Element | null;
  label?: string | null;
  press: PointerEvent;
  time: number;
  isAnswered: boolean;
}

export class Taps {
  private press?: PointerEvent;
  private last?: Tap;

  constructor(root: HTMLElement) {
    root.addEventListener("pointerdown", (event) => (this.press = event), { capture: true });
    root.addEventListener("click", (event) => this.click(event), { capture: true });
  }

  /** The controls may have changed only now, if Python was slow, so the wait begins again. */
  answered(): void {
    if (this.last && !this.last.isAnswered)
      this.last = { ...this.last, time: performance.now(), isAnswered: true };
  }

  private click(event: MouseEvent): void {
    const { press, last } = this;
    this.press = undefined;
    const isByKey = event.isTrusted && !event.detail;
    if (!press || isByKey) return;
    const control = (event.target as Element).closest(
      "button, label, summary, [data-end], .dw-boneyard",
    );
    const label = control?.getAttribute("aria-label");
    const isOther = last?.control && (last.control !== control || last.label !== label);
    if (isOther && isSecond(event, press, last)) {
      event.stopPropagation();
      event.preventDefault();
    } else {
      this.last = { control, label, press, time: performance.now(), isAnswered: false };
    }
  }
}

/** The system counts a mouse's clicks. Not every browser counts a finger's. */
function isSecond(click: MouseEvent, press: PointerEvent, first: Tap): boolean {
  if (press.pointerType === "mouse") return click.detail > 1;
  const apart = Math.hypot(press.x - first.press.x, press.y - first.press.y);
  return apart < FINGER_PX && press.timeStamp - first.time < DOUBLE_TAP_MS;
}
