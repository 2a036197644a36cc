// Python sends the computer's moves all at once; this shows them one by one. Pacing them in
// Python would freeze behind a running cell and then fire in a burst.

import type { Scene } from "../wire";

export const PACES: Record<string, number> = { slow: 1.8, normal: 1, fast: 0.45, instant: 0 };

export const TURN_MS = 750;
export const DEAL_MS = 1700;
/** More time after a move that scores, for the points to reach the score. */
export const SCORE_MS = 650;
const FIRST_DRAW_MS = 500;
const LATER_DRAW_MS = 150;

export function isDeal({ moves, laid }: Scene): boolean {
  return moves === 0 && laid.length === 0;
}

export class Playback {
  private queue: Scene[] = [];
  private timer?: ReturnType<typeof setTimeout>;
  private shownAt = 0;

  /**
   * Begins at the scene `shown`. `pace` scales every pause.
   * `onShow` gets the scenes that came due; the last is `shown`.
   * While `isPaused`, no reply comes due, until `advance` is called again.
   */
  constructor(
    public shown: Scene,
    private readonly pace: () => number,
    private readonly onShow: (scenes: Scene[]) => void,
    signal: AbortSignal,
    private readonly isPaused = () => false,
  ) {
    signal.addEventListener("abort", () => clearTimeout(this.timer));
  }

  get isPlaying(): boolean {
    return this.queue.length > 0;
  }

  /** Queues new scenes in place of any still waiting. The first, a person's own, has no pause. */
  play(scenes: Scene[]): void {
    // The scene on show may come again with other words, as when a cell changes the level.
    this.shown = scenes.find(({ serial }) => serial === this.shown.serial) ?? this.shown;
    this.queue = scenes.filter(({ serial }) => serial > this.shown.serial);
    this.advance(scenes[0]);
  }

  jumpTo(scene: Scene): void {
    this.queue = [scene];
    this.advance(scene);
  }

  skip(): void {
    this.advance(...this.queue);
  }

  /** Shows the scenes that are due, and those given whether they are or not. */
  advance(...atOnce: (Scene | undefined)[]): void {
    clearTimeout(this.timer);
    const due: Scene[] = [];
    for (let next = this.queue[0]; next; next = this.queue[0]) {
      const isForced = atOnce.includes(next);
      if (!isForced && this.isPaused()) break;
      const wait = isForced ? 0 : this.shownAt + this.pause(next) - Date.now();
      if (wait > 0) {
        this.timer = setTimeout(() => this.advance(), wait);
        break;
      }
      this.queue.shift();
      this.shown = next;
      this.shownAt = Date.now();
      due.push(next);
    }
    if (due.length) this.onShow(due);
  }

  private pause(next: Scene): number {
    const { last } = this.shown;
    const drawMs = last?.action === "draw" ? LATER_DRAW_MS : FIRST_DRAW_MS;
    const turnMs =
      (next.last?.action === "draw" ? drawMs : TURN_MS) + (last?.callout ? SCORE_MS : 0);
    return (isDeal(this.shown) ? DEAL_MS + FIRST_DRAW_MS : turnMs) * this.pace();
  }
}
