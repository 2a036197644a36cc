// Fitting Python's layouts to the board.

import type { Layout, Pair, Scene } from "./protocol";

const PADDING_PX = 5;
const LARGEST_UNIT_PX = 64;

/** `unit` is a tile's width and `x`, `y` the first tile's centre, all in pixels. */
export interface Camera {
  layout: Layout;
  unit: number;
  x: number;
  y: number;
}

/**
 * The layout and the scale depend on the board alone, so they hold through a round. Only a line
 * that outgrows its layout's room makes the view slide, or shrink, and by as little as will do.
 * So does one that would reach into the `covered` pixels at the bottom.
 */
export function cameraFor(
  layouts: Scene["layouts"],
  [width, height]: Pair,
  covered: number,
): Camera {
  const fit = (across: number, down: number, free = height) =>
    Math.min((width - 2 * PADDING_PX) / across, (free - 2 * PADDING_PX) / down);
  const layout = layouts.reduce((best, next) =>
    fit(...next.room) > fit(...best.room) ? next : best,
  );
  const [left, top, right, bottom] = layout.box;
  const unit = Math.min(
    fit(...layout.room),
    fit(right - left, bottom - top, height - covered),
    LARGEST_UNIT_PX,
  );
  const place = (size: number, low: number, high: number) =>
    Math.min(Math.max(size / 2, PADDING_PX - low * unit), size - PADDING_PX - high * unit);
  return { layout, unit, x: place(width, left, right), y: place(height - covered, top, bottom) };
}
