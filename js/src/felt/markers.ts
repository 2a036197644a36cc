// Where the open ends' markers go. On a small table a marker is larger than the spot that the
// layout leaves for it, so it is moved until it lies on no tile and no other marker.

import type { Pair } from "../dom";

/** A rectangle by its centre, and half its width and height, all in pixels. */
export type Box = [x: number, y: number, across: number, down: number];

const DIRECTIONS = 16;
const STEP_PX = 1.5;

function overlap([x, y, across, down]: Box, [u, v, wide, high]: Box): boolean {
  return Math.abs(x - u) < across + wide && Math.abs(y - v) < down + high;
}

/** Returns, for each of `spots`, the nearest centre in `room` at which a marker is clear. */
export function placeMarkers(spots: Pair[], size: number, tiles: Box[], room: Pair): Pair[] {
  const [radius, taken] = [size / 2, [...tiles]];
  const isClear = ([x, y]: Pair) =>
    Math.min(x, y, room[0] - x, room[1] - y) >= radius &&
    !taken.some((box) => overlap(box, [x, y, radius, radius]));
  return spots.map((spot) => {
    const place = nearest(spot, Math.max(...room), isClear);
    taken.push([...place, radius, radius]);
    return place;
  });
}

function nearest(spot: Pair, farthest: number, isClear: (place: Pair) => boolean): Pair {
  for (let distance = 0; distance < farthest; distance += STEP_PX)
    for (let turn = 0; turn < DIRECTIONS; turn++) {
      const angle = (2 * Math.PI * turn) / DIRECTIONS;
      const place: Pair = [
        spot[0] + distance * Math.cos(angle),
        spot[1] + distance * Math.sin(angle),
      ];
      if (isClear(place)) return place;
    }
  return spot;
}
