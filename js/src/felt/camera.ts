// Chooses one of Python's layouts of the line, and scales it to fit the felt.

import type { Pair } from "../dom";
import type { Layout } from "../wire";

const PADDING_PX = 5;
const TINY_PADDING_PX = 10;
/** Tiles narrower than this are hard to read. */
export const TINY_UNIT_PX = 11;
const LARGEST_UNIT_EM = 5.1;
const READABLE_UNIT_EM = 1.2;
const SMALL_UNIT_EM = 1;
const WORTH_LAYING_ANEW = 1.08;

/** `unit` is a tile's width and `x`, `y` the layout's origin, all in pixels. */
export interface Camera {
  unit: number;
  x: number;
  y: number;
}

function fit([across, down]: Pair, [width, height]: Pair, padding = PADDING_PX): number {
  return Math.min((width - 2 * padding) / across, (height - 2 * padding) / down);
}

/**
 * Returns the layout whose usual room suits a felt of the size `shapedFor`, unless its tiles would be too
 * small and another's are larger.
 */
export function layoutFor(layouts: Layout[], shapedFor: Pair, size: Pair, em: number): Layout {
  const unit = (layout: Layout) => cameraFor(layout, size, em).unit;
  const suits = ({ room }: Layout) => (room ? fit(room, shapedFor) : -Infinity);
  const usual = layouts.reduce((a, b) => (suits(b) > suits(a) ? b : a));
  if (unit(usual) >= READABLE_UNIT_EM * em) return usual;
  const best = layouts.reduce((a, b) => (unit(b) > unit(a) ? b : a));
  if (unit(usual) < SMALL_UNIT_EM * em) return unit(best) > unit(usual) ? best : usual;
  return unit(best) > WORTH_LAYING_ANEW * unit(usual) ? best : usual;
}

/** Returns how many tiles lie in each tile's place, or 0 if it is under the top of a pile. */
export function pilesOf({ places }: Layout): number[] {
  const spots = places.map(String);
  return spots.map((spot, i) => (spot === spots[i - 1] ? 0 : spots.lastIndexOf(spot) - i + 1));
}

/** Returns the camera that centres the layout, with the largest tiles that fit. */
export function cameraFor({ box }: Layout, size: Pair, em: number): Camera {
  const [left, top, right, bottom] = box;
  const largest = Math.min(LARGEST_UNIT_EM * em, size[1] / 3);
  const extent: Pair = [right - left, bottom - top];
  // Markers do not shrink with the tiles, so beside tiny ones they need more of a margin.
  const padding = fit(extent, size) < TINY_UNIT_PX ? TINY_PADDING_PX : PADDING_PX;
  const unit = Math.max(Math.min(fit(extent, size, padding), largest), 1);
  return {
    unit,
    x: (size[0] - (left + right) * unit) / 2,
    y: (size[1] - (top + bottom) * unit) / 2,
  };
}
