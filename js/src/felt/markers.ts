// Where the open ends' markers go. On a small table a marker is larger than the spot that the
// layout leaves for it, so it is moved a little, or shrunk, until it lies on nothing else.

import type { Pair } from "../dom";

/** A rectangle by its centre, and half its width and height, all in pixels. */
export type Box = [x: number, y: number, across: number, down: number];

/** A marker's centre and width, in pixels. */
export interface Marker {
  centre: Pair;
  size: number;
}

/** Moved by more than this part of its width, a marker would seem to belong to another tile. */
const FARTHEST = 0.6;
const SMALLEST_PX = 18;
const DIRECTIONS = 16;
const STEP_PX = 1;

function overlap([x, y, across, down]: Box, [u, v, wide, high]: Box): boolean {
  return Math.abs(x - u) < across + wide && Math.abs(y - v) < down + high;
}

/** Returns a marker near each of `spots`, inside `room`, and `wanted` wide if there is space. */
export function placeMarkers(spots: Pair[], wanted: number, tiles: Box[], room: Pair): Marker[] {
  const taken = [...tiles];
  const fit = (spot: Pair, size: number): Marker => {
    const isClear = ([x, y]: Pair) =>
      Math.min(x, y, room[0] - x, room[1] - y) >= size / 2 &&
      !taken.some((box) => overlap(box, [x, y, size / 2, size / 2]));
    const isSmallest = size <= SMALLEST_PX;
    const centre = nearest(spot, isSmallest ? Math.max(...room) : FARTHEST * size, isClear);
    if (centre || isSmallest) return { centre: centre ?? spot, size };
    return fit(spot, Math.max(Math.ceil(size) - 1, SMALLEST_PX));
  };
  return spots.map((spot) => {
    const marker = fit(spot, wanted);
    taken.push([...marker.centre, marker.size / 2, marker.size / 2]);
    return marker;
  });
}

function nearest(
  spot: Pair,
  farthest: number,
  isClear: (place: Pair) => boolean,
): Pair | undefined {
  for (let distance = 0; distance < farthest; distance += STEP_PX)
    for (let turn = 0; turn < DIRECTIONS; turn++) {
      const angle = (2 * Math.PI * turn) / DIRECTIONS;
      const place: Pair = [
        spot[0] + distance * Math.cos(angle),
        spot[1] + distance * Math.sin(angle),
      ];
      if (isClear(place)) return place;
    }
  return undefined;
}
