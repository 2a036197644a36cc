// Drops the second tap of a double tap if it lands on another control than the first did, as when
// a new button has appeared under the finger.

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

  /** Restarts the double tap's time when Python answers, since the controls change only then. */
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

/** Returns whether a click is the second of two. Not every browser counts a finger's taps. */
function isSecond(click: MouseEvent, press: PointerEvent, first: Tap): boolean {
  if (press.pointerType === "mouse") return click.detail > 1;
  const apart = Math.hypot(press.x - first.press.x, press.y - first.press.y);
  return apart < FINGER_PX && press.timeStamp - first.time < DOUBLE_TAP_MS;
}
