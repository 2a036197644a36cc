import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import { Playback, TURN_MS } from "../src/kernel/playback";
import type { Scene } from "../src/wire";

const scenes = (...serials: number[]) =>
  serials.map((serial) => ({ serial, moves: 1, last: { action: "play" } }) as Scene);

function playing(t: TestContext, pace: number, isPaused?: () => boolean) {
  t.mock.timers.enable({ apis: ["setTimeout", "Date"] });
  const shown: number[][] = [];
  const onShow = (due: Scene[]) => shown.push(due.map(({ serial }) => serial));
  const first = scenes(0)[0] as Scene;
  return {
    shown,
    playback: new Playback(first, () => pace, onShow, new AbortController().signal, isPaused),
  };
}

test("the viewer's move shows at once, and the replies one by one", (t) => {
  const { shown, playback } = playing(t, 1);
  playback.play(scenes(1));
  playback.play(scenes(1, 2, 3));
  t.mock.timers.tick(TURN_MS - 1);
  assert.deepEqual([shown, playback.isPlaying], [[[1]], true]);
  t.mock.timers.tick(1);
  t.mock.timers.tick(TURN_MS);
  assert.deepEqual([shown, playback.isPlaying], [[[1], [2], [3]], false]);
});

test("at an instant pace they come together", (t) => {
  const { shown, playback } = playing(t, 0);
  playback.play(scenes(1, 2, 3));
  assert.deepEqual(shown, [[1, 2, 3]]);
});

test("a later turn takes the place of scenes still waiting", (t) => {
  const { shown, playback } = playing(t, 1);
  playback.play(scenes(1, 2, 3));
  playback.play(scenes(9));
  t.mock.timers.tick(10 * TURN_MS);
  assert.deepEqual(shown, [[1], [9]]);
});

test("another screen may begin at a lower serial", (t) => {
  const { playback } = playing(t, 1);
  playback.play(scenes(7, 8));
  playback.jumpTo(scenes(1)[0] as Scene);
  t.mock.timers.tick(10 * TURN_MS);
  assert.equal(playback.shown.serial, 1);
});

test("replies wait while they are held, and a skip shows them all", (t) => {
  let isPaused = true;
  const { shown, playback } = playing(t, 1, () => isPaused);
  playback.play(scenes(1, 2, 3, 4));
  t.mock.timers.tick(10 * TURN_MS);
  assert.deepEqual(shown, [[1]]);
  isPaused = false;
  playback.advance();
  playback.skip();
  assert.deepEqual(shown, [[1], [2], [3, 4]]);
});
