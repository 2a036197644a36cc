// Fitting Python's layouts to the felt.

import type { Pair } from "./dom";
import type { Layout } from "./wire";

const PADDING_PX = 9;
const LARGEST_UNIT_PX = 72;

/** `unit` is a tile's width and `x`, `y` the layout's origin, all in pixels. */
export interface Camera {
  unit: number;
  x: number;
  y: number;
}

function fit([across, down]: Pair, [width, height]: Pair): number {
  return Math.min((width - 2 * PADDING_PX) / across, (height - 2 * PADDING_PX) / down);
}

/** The index of the layout whose usual room suits this felt best. */
export function shapeFor(layouts: Layout[], size: Pair): number {
  const units = layouts.map(({ room }) => fit(room, size));
  return units.indexOf(Math.max(...units));
}

/** The largest tiles that fit, in the middle of the felt. */
export function cameraFor({ box: [left, top, right, bottom] }: Layout, size: Pair): Camera {
  const unit = Math.min(fit([right - left, bottom - top], size), LARGEST_UNIT_PX, size[1] / 3.6);
  return {
    unit,
    x: (size[0] - (left + right) * unit) / 2,
    y: (size[1] - (top + bottom) * unit) / 2,
  };
}
