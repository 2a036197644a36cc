import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import { QuickPlay } from "../src/input/quick-play";
import type { Client } from "../src/kernel/client";

/** `at` shows a scene for a time, and gives every move that has been made. */
function table(t: TestContext, isQuick = true) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const made: string[] = [];
  const moveUnasked = (move: string) => made.push(move);
  const client = { snapshot: {}, preferences: { isQuick, slowness: 0 }, moveUnasked };
  const quickPlay = new QuickPlay(client as unknown as Client, new AbortController().signal);
  let serial = 0;
  return (scene: object, ms = 10_000) => {
    Object.assign(client, { scene: { match: "a", round: 2, serial: ++serial, ...scene } });
    quickPlay.follow();
    t.mock.timers.tick(ms);
    quickPlay.follow();
    t.mock.timers.tick(ms);
    return made;
  };
}

test("it does nothing until it is switched on", (t) => {
  assert.deepEqual(table(t, false)({ moves: 1, canDraw: true }), []);
});

test("it pauses even at an instant pace, tries once, and leaves a choice alone", (t) => {
  const at = table(t);
  assert.deepEqual(at({ moves: 1, canDraw: true }, 240), []);
  assert.deepEqual(at({ moves: 2, canPass: true }), ["pass"]);
  assert.deepEqual(at({ moves: 4 }), ["pass"]);
});

test("a move that is taken back stays so, and the next is made again", (t) => {
  const at = table(t);
  at({ moves: 3 });
  assert.deepEqual(at({ moves: 2, canDraw: true }), []);
  assert.deepEqual(at({ round: 1, moves: 9, canPass: true }), []);
  assert.deepEqual(at({ round: 1, moves: 11, canPass: true }), ["pass"]);
  assert.deepEqual(at({ match: "b", round: 1, moves: 1, canDraw: true }), ["pass", "draw"]);
});
