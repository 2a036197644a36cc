// The tiles that have been laid, and the markers of their open ends.

import { el, emOf, type Pair, redraw, scaleOf, setAttribute, watchSize } from "../dom";
import type { End, LaidTile, Layout, Scene } from "../wire";
import { type Camera, cameraFor, layoutFor, pilesOf, TINY_UNIT_PX } from "./camera";
import { type Box, type Marker, placeMarkers } from "./markers";
import { arrive } from "./stage";
import { spoken, tileFace } from "./tile";

export const ENDS: End[] = ["start", "end", "top", "bottom"];

/** Tiles are drawn this wide and scaled together, so that one transform moves them all. */
const DRAWN_UNIT_PX = 50;
const LEAST_REACH_EM = 3;
/** With tiles smaller than this, a panel hides the line in place of standing beside it. */
const CRAMPED_UNIT_EM = 0.93;
const CRAMPED_MARKER_EM = 1.85;
const SMALLEST_MARKER_EM = 2.2;
const LARGEST_MARKER_EM = 4.15;
const MARKER_WITH_INITIAL_EM = 2.15;
const MARKER_WITH_NAME_EM = 3.55;

export class Board {
  private readonly line = el("div", { "data-line": "", role: "group", "aria-label": "The line" });
  private readonly markers = new Map<End, HTMLElement>();
  private readonly tiles = new Map<string, HTMLElement>();
  readonly element = el("div", { class: "dw-board" }, this.line);
  private size: Pair = [640, 240];
  private em = 14;
  private windowArea = 0;
  /** The centre of each open end's marker, in pixels. */
  private spots: Pair[] = [];
  private layout?: Layout;
  private shapedFor = this.size;
  private scene?: Scene;
  private camera: Camera = { unit: 0, x: 0, y: 0 };

  constructor(
    private readonly onEnd: (end: End) => void,
    private readonly pace: () => number,
    onResize: () => void,
    signal: AbortSignal,
  ) {
    const onSize = (width: number, height: number) => {
      // The shape holds when a longer message takes a little height, or the line would be laid anew.
      const isLike = width === this.size[0] && Math.abs(height / this.shapedFor[1] - 1) < 0.25;
      this.size = [width, height];
      if (!isLike) this.shapedFor = this.size;
      this.em = emOf(this.element);
      // The line glides when a message or a panel takes room, but follows a resize of the window at once.
      if (innerWidth * innerHeight !== this.windowArea) this.element.classList.remove("dw-gliding");
      this.windowArea = innerWidth * innerHeight;
      if (this.scene) this.place(this.scene);
      onResize();
    };
    watchSize(this.element, onSize, signal);
  }

  /** The open ends, from left to right as they lie. */
  get endsInOrder(): End[] {
    const ends = this.scene?.ends ?? [];
    const across = ends.map(({ name }, index) => ({ name, x: this.spots[index]?.[0] ?? 0 }));
    return across.sort((a, b) => a.x - b.x).map(({ name }) => name);
  }

  /** Whether the tiles are too small to read. False until the board has been measured. */
  get isTiny(): boolean {
    return this.windowArea > 0 && this.tiles.size > 0 && this.camera.unit < TINY_UNIT_PX;
  }

  get laid(): Element[] {
    return [...this.line.children];
  }

  markersOf(ends: End[]): HTMLElement[] {
    return ends.flatMap((end) => this.markers.get(end) ?? []);
  }

  /** Draws the line. The tile just laid flies in from the point `from`, if that is given. */
  draw(scene: Scene, from?: Pair): void {
    this.element.classList.toggle("dw-gliding", this.scene !== undefined);
    this.element.classList.toggle("dw-empty", !scene.laid.length);
    this.scene = scene;
    this.lay(scene.laid);
    this.mark(scene);
    const layout = this.place(scene);

    const index = scene.laid.findIndex(({ mark }) => mark === "last");
    const [x = 0, y = 0] = layout.places[index] ?? [];
    const laid = this.line.children[index];
    if (!from || !laid) return;
    const { unit, x: left, y: top } = this.camera;
    const [dx, dy] = [(from[0] - left) / unit - x, (from[1] - top) / unit - y];
    arrive(
      laid,
      { translate: `${dx * DRAWN_UNIT_PX}px ${dy * DRAWN_UNIT_PX}px`, rotate: "90deg" },
      this.pace(),
    );
  }

  /** Lights the ends that a tile may go to, and marks the one that it is over or is meant for. */
  light(ends: (End | null)[], aimed?: End | null): void {
    this.element.classList.toggle("dw-lit", ends.includes(null));
    for (const [end, marker] of this.markers) {
      marker.classList.toggle("dw-lit", ends.includes(end));
      marker.classList.toggle("dw-aimed", aimed === end);
    }
  }

  /**
   * Returns the end whose marker or last tile is at a point of the screen, preferring one that
   * `fits`. It gives `null` if no tile has been laid, and undefined if no end is there.
   */
  endAt([x, y]: Pair, fits: (End | null)[]): End | null | undefined {
    const { left, top, right, bottom } = this.element.getBoundingClientRect();
    const [scale, { unit, ...origin }] = [scaleOf(this.element), this.camera];
    if (x < left || x > right || y < top || y > bottom) return undefined;
    if (!this.tiles.size || !this.layout) return null;
    const { markers, places } = this.layout;
    const point = [((x - left) / scale - origin.x) / unit, ((y - top) / scale - origin.y) / unit];
    const reach = Math.max(1.8, (LEAST_REACH_EM * this.em) / unit);
    const near = (this.scene?.ends ?? []).map(({ name }, index) => {
      const [across = 0, down = 0] = this.spots[index] ?? [];
      const [marker, spot] = [
        [(across - origin.x) / unit, (down - origin.y) / unit],
        markers[index] ?? [],
      ];
      const lastTile = places.reduce((a, b) => (apart(a, spot) < apart(b, spot) ? a : b));
      const isOnMarker = apart(marker, point) < 1;
      const distance = Math.min(apart(marker, point), apart(lastTile, point));
      return { name, distance, rank: distance + (isOnMarker || fits.includes(name) ? 0 : reach) };
    });
    return near.filter(({ distance }) => distance < reach).sort((a, b) => a.rank - b.rank)[0]?.name;
  }

  private lay(laid: LaidTile[]): void {
    // Keyed by the halves as they lie, since a new round can lay a tile the other way about.
    const keys = laid.map(({ halves }) => halves.join());
    for (const [key, element] of this.tiles) {
      if (keys.includes(key)) continue;
      element.remove();
      this.tiles.delete(key);
    }
    laid.forEach(({ tile, halves, mark }, index) => {
      const element =
        this.tiles.get(halves.join()) ?? el("div", { role: "img" }, tileFace(halves, false));
      this.tiles.set(halves.join(), element);
      const there = this.line.children[index];
      if (there !== element) this.line.insertBefore(element, there ?? null);
      const suffix = { last: ", laid last", suggested: ", the better move", none: "" }[
        mark ?? "none"
      ];
      setAttribute(element, "class", mark ? `dw-laid dw-${mark}` : "dw-laid");
      setAttribute(element, "aria-label", spoken(halves.join("-")) + suffix);
      if (mark === "suggested") element.removeAttribute("data-tile");
      else setAttribute(element, "data-tile", tile);
    });
  }

  private mark({ ends, last }: Scene): void {
    for (const [name, marker] of this.markers) {
      if (ends.some((end) => end.name === name)) continue;
      marker.remove();
      this.markers.delete(name);
    }
    for (const { name, number } of ends) {
      const marker = this.markers.get(name) ?? this.newMarker(name);
      setAttribute(marker, "aria-label", `Open ${name}: ${number}`);
      marker.classList.toggle("dw-scoring", last?.scoringEnds.includes(name) === true);
      redraw(marker, number, () => [
        el("b", {}, `${number}`),
        el("span", { class: "dw-end-name" }, name),
      ]);
    }
  }

  private newMarker(end: End): HTMLElement {
    const marker = el("div", { class: `dw-marker dw-for-${end}`, "data-end": end, role: "img" });
    marker.dataset.initial = end.charAt(0).toUpperCase();
    marker.addEventListener("click", () => this.onEnd(end));
    this.markers.set(end, marker);
    this.element.append(marker);
    return marker;
  }

  /** Chooses the layout that suits the felt, and moves every tile and marker to its place. */
  private place({ layouts, ends }: Scene): Layout {
    const { em } = this;
    const layout = layoutFor(layouts, this.shapedFor, this.size, em);
    const piles = pilesOf(layout);
    this.layout = layout;
    this.camera = cameraFor(layout, this.size, em);
    const { unit, x: left, y: top } = this.camera;
    const moved = (x: number, y: number) => `transform:translate(${x}px,${y}px)`;
    setAttribute(this.line, "style", `${moved(left, top)} scale(${unit / DRAWN_UNIT_PX})`);
    layout.places.forEach(([x, y, angle], index) => {
      const tile = this.line.children[index];
      const at = `left:${x * DRAWN_UNIT_PX}px;top:${y * DRAWN_UNIT_PX}px`;
      if (!tile) return;
      // A tile lies over the edge and the shadow of those behind it.
      setAttribute(tile, "style", `${at};--dw-angle:${angle}deg;--dw-depth:${Math.round(2 * y)}`);
      if (piles[index] === 1) tile.removeAttribute("data-pile");
      else setAttribute(tile, "data-pile", `${piles[index]}`);
    });
    const isCramped = unit < CRAMPED_UNIT_EM * em;
    this.element.classList.toggle("dw-cramped", isCramped);
    const least = isCramped ? CRAMPED_MARKER_EM : SMALLEST_MARKER_EM;
    const size = Math.min(Math.max(1.7 * unit, least * em), LARGEST_MARKER_EM * em);
    const inPixels = (x: number, y: number): Pair => [left + x * unit, top + y * unit];
    const boxes = layout.places.map(([x, y, angle]): Box => {
      const [across, down] = angle % 180 ? [unit / 2, unit] : [unit, unit / 2];
      return [...inPixels(x, y), across, down];
    });
    const wanted = layout.markers.map(([x, y]) => inPixels(x, y));
    const placed = placeMarkers(wanted, size, boxes, this.size);
    this.spots = placed.map(({ centre }) => centre);
    ends.forEach(({ name }, index) => {
      const {
        centre: [x, y],
        size,
      } = placed[index] as Marker;
      const marker = this.markers.get(name);
      if (!marker) return;
      setAttribute(marker, "style", `${moved(x, y)};--dw-size:${size}px`);
      setAttribute(marker, "data-label", labelFor(size / em));
    });
    return layout;
  }
}

/** Returns what a marker of this width has room for under its number. */
function labelFor(widthEm: number): "name" | "initial" | "none" {
  if (widthEm >= MARKER_WITH_NAME_EM) return "name";
  return widthEm >= MARKER_WITH_INITIAL_EM ? "initial" : "none";
}

function apart([x = 0, y = 0]: number[], [u = 0, v = 0]: number[]): number {
  return Math.hypot(x - u, y - v);
}
