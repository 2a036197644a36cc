import assert from "node:assert/strict";
import { test } from "node:test";
import { type Box, placeMarkers } from "../src/felt/markers";

const tile: Box = [50, 50, 10, 5];

const placed = (size: number, tiles: Box[], ...spots: [number, number][]) =>
  placeMarkers(spots, size, tiles, [200, 100]).map(({ centre, size }) => [...centre, size]);

test("a marker that has room stays at its spot", () => {
  assert.deepEqual(placed(24, [tile], [72, 50]), [[72, 50, 24]]);
});

test("markers move off a tile, off each other and into the room, by the shortest way", () => {
  assert.deepEqual(placed(24, [tile], [69, 50], [93, 50], [191, 50]), [
    [72, 50, 24],
    [96, 50, 24],
    [188, 50, 24],
  ]);
});

test("a marker shrinks sooner than leave its end", () => {
  const wall: Box = [36, 50, 10, 50];
  assert.deepEqual(placed(30, [wall], [13, 50]), [[13, 50, 26]]);
});
