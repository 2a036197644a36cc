// Quick play: when Draw or Pass is the scene's only move, this presses it after a pause.

import type { Client } from "../kernel/client";
import { TURN_MS } from "../kernel/playback";
import type { Scene } from "../wire";

/** Even at the pace "instant", or with reduced motion, the person must see what was drawn. */
const LEAST_PAUSE_MS = 500;

export class QuickPlay {
  private due?: number;
  /** The scene at which the move is left to the person. */
  private spared?: number;
  private before?: Scene;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly client: Client,
    signal: AbortSignal,
  ) {
    signal.addEventListener("abort", () => clearTimeout(this.timer));
  }

  /** Starts or stops the timer, after any change. A move refused or taken back is not made again. */
  follow(): void {
    const { scene, snapshot, preferences, isBusy } = this.client;
    const { serial, canDraw, canPass } = scene;
    if (this.before && isEarlier(scene, this.before)) this.spared = serial;
    else if (serial !== this.spared) this.spared = undefined;
    this.before = scene;
    const isOn = (canDraw || canPass) && !isBusy && !snapshot.isAsleep && serial !== this.spared;
    const due = isOn && preferences.isQuick && !snapshot.live?.question ? serial : undefined;
    if (due === this.due) return;
    this.due = due;
    clearTimeout(this.timer);
    if (due === undefined) return;
    const press = () => {
      this.spared = serial;
      this.client.moveUnasked(canDraw ? "draw" : "pass");
    };
    this.timer = setTimeout(press, Math.max(TURN_MS * preferences.slowness, LEAST_PAUSE_MS));
  }
}

function isEarlier(scene: Scene, other: Scene): boolean {
  return (
    scene.match === other.match && (scene.round - other.round || scene.moves - other.moves) < 0
  );
}
