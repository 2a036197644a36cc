// The felt, the line of tiles and its two open ends.

import { type Camera, cameraFor } from "./camera";
import { el, redraw, setAttribute, setText, watchSize } from "./dom";
import { arrive, centreOf } from "./motion";
import type { End, Pair, Scene } from "./protocol";
import { spoken, tileFace } from "./tile";

const ENDS: End[] = ["start", "end"];
const DROP_REACH_PX = 40;
const BANNER_MARGIN_PX = 10;

export class Board {
  private readonly line = el("div", { "data-line": "", role: "group", "aria-label": "The line" });
  private readonly points = el("div", { class: "dw-points", "aria-hidden": "true" });
  private readonly banner = el("div", { class: "dw-banner" });
  private readonly markers: HTMLElement[];
  private readonly tiles = new Map<string, HTMLElement>();
  readonly element = el("div", { class: "dw-board" }, this.line);
  private size: Pair = [640, 240];
  private scene?: Scene;
  private camera?: Camera;

  constructor(onEnd: (end: End) => void, signal: AbortSignal) {
    this.markers = ENDS.map((end) => {
      const marker = el("div", { class: "dw-marker", "data-end": end, role: "img" });
      marker.addEventListener("click", () => onEnd(end));
      return marker;
    });
    this.element.append(...this.markers, this.points, this.banner);
    const onSize = (width: number, height: number) => {
      this.size = [width, height];
      this.element.classList.remove("dw-gliding"); // a resize is followed at once
      if (this.scene) this.place(this.scene);
    };
    watchSize(this.element, onSize, signal);
  }

  /** An element's centre, measured from the board's corner. */
  offsetOf(element: Element): Pair {
    const [x, y] = centreOf(element);
    const { left, top } = this.element.getBoundingClientRect();
    return [x - left, y - top];
  }

  /** `from` is the offset that the tile just laid comes from. */
  draw(scene: Scene, from?: Pair): void {
    this.element.classList.toggle("dw-gliding", this.scene !== undefined);
    this.scene = scene;
    setText(this.banner, scene.result?.match ?? "");
    this.lay(scene);
    const camera = this.place(scene);

    const index = scene.line.findIndex(({ tile }) => tile === scene.last?.laid);
    const [x = 0, y = 0] = camera.layout.places[index] ?? [];
    const laid = this.line.children[index];
    if (from && laid) {
      const dx = from[0] - camera.x - x * camera.unit;
      const dy = from[1] - camera.y - y * camera.unit;
      arrive(laid, { translate: `${dx}px ${dy}px`, rotate: "90deg", scale: 1.25 });
    }
    setText(this.points, scene.last?.points ? `+${scene.last.points}` : "");
    if (scene.last?.points) arrive(this.points, { opacity: 0, scale: 0.3 });
  }

  /** Lights the ends that a tile may go to, and marks the one that it is over or is meant for. */
  light(ends: (End | null)[], aimed?: End | null): void {
    this.element.classList.toggle("dw-lit", ends.includes(null));
    ENDS.forEach((end, index) => {
      this.markers[index]?.classList.toggle("dw-lit", ends.includes(end));
      this.markers[index]?.classList.toggle("dw-aimed", aimed === end);
    });
  }

  /** The end at a point of the screen; `null` for an empty table, and undefined for neither. */
  endAt([x, y]: Pair): End | null | undefined {
    if (!this.tiles.size) {
      const { left, top, right, bottom } = this.element.getBoundingClientRect();
      return x > left && x < right && y > top && y < bottom ? null : undefined;
    }
    const distances = this.markers.map(centreOf).map(([mx, my]) => Math.hypot(mx - x, my - y));
    const nearest = Math.min(...distances);
    const reach = Math.max(DROP_REACH_PX, 2.2 * (this.camera?.unit ?? 0));
    return nearest < reach ? ENDS[distances.indexOf(nearest)] : undefined;
  }

  private lay({ line, last }: Scene): void {
    // Keyed by the halves as they lie, since a new round can lay a tile the other way about.
    const keys = line.map(({ halves }) => halves.join());
    for (const [key, element] of this.tiles) {
      if (keys.includes(key)) continue;
      element.remove();
      this.tiles.delete(key);
    }
    line.forEach(({ tile, halves }, index) => {
      const attributes = { class: "dw-laid", "data-tile": tile, role: "img" };
      const element =
        this.tiles.get(halves.join()) ?? el("div", attributes, tileFace(halves, false));
      this.tiles.set(halves.join(), element);
      const there = this.line.children[index];
      if (there !== element) this.line.insertBefore(element, there ?? null);
      const isLast = tile === last?.laid;
      element.classList.toggle("dw-last", isLast);
      setAttribute(element, "aria-label", spoken(halves.join("-")) + (isLast ? ", laid last" : ""));
    });
    const numbers = [line[0]?.halves[0], line.at(-1)?.halves[1]];
    this.markers.forEach((marker, index) => {
      marker.hidden = !line.length;
      setAttribute(marker, "aria-label", `Open ${ENDS[index]}: ${numbers[index]}`);
      redraw(marker, numbers[index] ?? null, () => [
        el("b", {}, `${numbers[index] ?? ""}`),
        el("small", {}, ENDS[index] ?? ""),
      ]);
    });
  }

  private place(scene: Scene): Camera {
    const covered = scene.result?.match ? this.banner.offsetHeight + BANNER_MARGIN_PX : 0;
    const camera = cameraFor(scene.layouts, this.size, covered);
    const { layout, unit } = camera;
    const at = (x: number, y: number) =>
      `left:${camera.x + x * unit}px;top:${camera.y + y * unit}px`;
    setAttribute(this.element, "style", `--dw-unit:${unit}px`);
    layout.places.forEach(([x, y, angle], index) => {
      const tile = this.line.children[index];
      if (tile) setAttribute(tile, "style", `${at(x, y)};rotate:${angle}deg`);
      if (tile?.classList.contains("dw-last")) setAttribute(this.points, "style", at(x, y - 1.2));
    });
    layout.markers.forEach(([x, y], index) => {
      const marker = this.markers[index];
      if (marker) setAttribute(marker, "style", at(x, y));
    });
    this.camera = camera;
    return camera;
  }
}
