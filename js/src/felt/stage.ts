// The stage runs timers and animations that can all be cancelled at once. The page always holds
// the scene as it will end up, and the stage only adds to it, so skipping an effect is clearing it.

import { el, type Pair, scaleOf } from "../dom";
import type { Preferences } from "../kernel/preferences";

export const ARRIVAL_MS = 280;

export class Stage {
  /** A layer over the whole table, for what travels from one part to another. */
  readonly element = el("div", { class: "dw-stage", "aria-hidden": "true" });
  private readonly removals: (() => void)[] = [];

  constructor(private readonly preferences: Pick<Preferences, "slowness" | "motion">) {}

  /** False at the pace "instant", where there is no time for any effect. */
  get hasTime(): boolean {
    return this.preferences.slowness > 0;
  }

  /** False also if the system asks for reduced motion. Timers then run, and animations do not. */
  get hasMotion(): boolean {
    return this.preferences.motion > 0;
  }

  clear(): void {
    for (const remove of this.removals.splice(0)) remove();
  }

  /** Runs `act` later, unless the stage is cleared first. */
  after(delay: number, act: () => void): void {
    const timer = setTimeout(act, delay * this.preferences.slowness);
    this.removals.push(() => clearTimeout(timer));
  }

  add<E extends Element>(element: E, parent: Element = this.element): E {
    this.removals.push(() => element.remove());
    return parent.appendChild(element);
  }

  /** Gives an element an attribute for a time. */
  mark(element: Element, name: string, value: string, duration: number): void {
    const remove = () => element.removeAttribute(name);
    element.setAttribute(name, value);
    this.removals.push(remove);
    this.after(duration, remove);
  }

  /** Animates an element, which shows the first frame until `delay` is over. */
  animate(
    element: Element,
    frames: Keyframe[],
    duration: number,
    delay = 0,
    easing = "ease-out",
  ): Animation | undefined {
    const { motion } = this.preferences;
    if (!motion) return undefined;
    const animation = element.animate(frames, {
      duration: duration * motion,
      delay: delay * motion,
      easing,
      fill: "backwards",
    });
    this.removals.push(() => animation.cancel());
    return animation;
  }

  /** Brings an element to its own state from the state `from`. */
  arrive(element: Element, from: Keyframe, delay = 0): void {
    this.animate(element, [{ ...from, offset: 0 }], ARRIVAL_MS, delay);
  }

  /** Shows `element` only while it goes through `frames`. */
  fly(element: HTMLElement, frames: Keyframe[], duration: number, easing?: string): void {
    const animation = this.animate(element, frames, duration, 0, easing);
    if (!animation) return;
    this.add(element);
    animation.onfinish = () => element.remove();
  }

  /** Returns the centre of an element, as a value of `translate` for something on the stage. */
  at(element: Element, [dx, dy]: Pair = [0, 0]): string {
    const [x, y] = offsetIn(this.element, element);
    return `calc(${x}px + ${dx}em - 50%) calc(${y}px + ${dy}em - 50%)`;
  }
}

/** Returns an element's centre, measured from the corner of `frame`. */
export function offsetIn(frame: HTMLElement, element: Element): Pair {
  const [outer, inner] = [frame.getBoundingClientRect(), element.getBoundingClientRect()];
  const scale = scaleOf(frame);
  return [
    (inner.left + inner.width / 2 - outer.left) / scale,
    (inner.top + inner.height / 2 - outer.top) / scale,
  ];
}

/** Brings an element from the state `from`, too briefly to need skipping. `pace` may be 0. */
export function arrive(element: Element, from: Keyframe, pace: number): void {
  const timing = { duration: ARRIVAL_MS * pace, easing: "ease-out" };
  // Starting an animation makes the browser work out styles, which it does for the frame anyway.
  if (pace) requestAnimationFrame(() => element.animate([{ ...from, offset: 0 }], timing));
}
