// Python sends the computer's moves all at once; this shows them one by one. Pacing them in
// Python would freeze behind a running cell and then fire in a burst.

import { prefersStillness } from "./motion";
import { PERSON, type Scene } from "./protocol";

export const PACES: Record<string, number> = { slow: 1.8, normal: 1, fast: 0.45, instant: 0 };

const TURN_MS = 750;
const FIRST_DRAW_MS = 500;
const LATER_DRAW_MS = 150;

export class Playback {
  pace = "normal";
  private queue: Scene[] = [];
  private timer = 0;
  private shownAt = 0;

  /** `onShow` gets the scenes that came due together; the last is now `shown`. */
  constructor(
    public shown: Scene,
    private readonly onShow: (scenes: Scene[]) => void,
    signal: AbortSignal,
  ) {
    signal.addEventListener("abort", () => clearTimeout(this.timer));
  }

  get isPlaying(): boolean {
    return this.queue.length > 0;
  }

  /** Takes the place of any scenes still waiting, so the table never falls far behind. */
  play(scenes: Scene[]): void {
    this.queue = scenes.filter((scene) => scene.serial > this.shown.serial);
    this.advance(scenes[0]);
  }

  private advance(atOnce?: Scene): void {
    clearTimeout(this.timer);
    const due: Scene[] = [];
    for (let next = this.queue[0]; next; next = this.queue[0]) {
      const wait = next === atOnce ? 0 : this.shownAt + this.pause(next) - performance.now();
      if (wait > 0) {
        this.timer = setTimeout(() => this.advance(), wait);
        break;
      }
      this.queue.shift();
      this.shown = next;
      this.shownAt = performance.now();
      due.push(next);
    }
    if (due.length) this.onShow(due);
  }

  private pause(next: Scene): number {
    if (prefersStillness() || next.last?.seat === PERSON) return 0;
    const isDraw = next.last?.action === "draw";
    const drawMs = this.shown.last?.action === "draw" ? LATER_DRAW_MS : FIRST_DRAW_MS;
    return (isDraw ? drawMs : TURN_MS) * (PACES[this.pace] ?? 1);
  }
}
