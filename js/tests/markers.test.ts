import assert from "node:assert/strict";
import { test } from "node:test";
import { type Box, placeMarkers } from "../src/felt/markers";

const tile: Box = [50, 50, 10, 5];

test("a marker that has room stays at its spot", () => {
  assert.deepEqual(placeMarkers([[72, 50]], 24, [tile], [200, 100]), [[72, 50]]);
});

test("markers move off a tile, off each other and into the room, by the shortest way", () => {
  const spots: [number, number][] = [
    [66, 50],
    [81, 50],
    [194, 50],
  ];
  assert.deepEqual(placeMarkers(spots, 24, [tile], [200, 100]), [
    [72, 50],
    [96, 50],
    [188, 50],
  ]);
});
