import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import { SharedAudio } from "../src/felt/audio";

/** A context whose `resume` does what the test says. A browser cannot be made to take a call. */
class FakeContext extends EventTarget {
  state = "suspended";
  connected = 0;
  resume = async () => this.become("running");
  suspend = async () => this.become("suspended");
  createGain = () => ({ connect: () => this.connected++, disconnect: () => this.connected-- });

  become(state: string): void {
    this.state = state;
    this.dispatchEvent(new Event("statechange"));
  }
}

function listening(t: TestContext) {
  t.mock.timers.enable({ apis: ["setTimeout", "Date"] });
  const [context, heard] = [new FakeContext(), [] as string[]];
  const audio = new SharedAudio(context as unknown as AudioContext);
  const play = (name: string) =>
    audio.play(() => {
      heard.push(name);
      return 1;
    });
  return { context, heard, play };
}

test("it sleeps two seconds after the last sound has ended, and wakes for the next", async (t) => {
  const { context, heard, play } = listening(t);
  await play("first");
  t.mock.timers.tick(2999);
  assert.equal(context.state, "running");
  t.mock.timers.tick(1);
  assert.equal(context.state, "suspended");
  await play("second");
  assert.deepEqual([context.state, heard], ["running", ["first", "second"]]);
});

test("an interruption cuts off what was scheduled, and what falls due in it is lost", async (t) => {
  const { context, heard, play } = listening(t);
  await play("before");
  context.become("interrupted");
  assert.equal(context.connected, 0);
  context.resume = () => Promise.reject();
  await play("refused");
  context.resume = async () => {
    t.mock.timers.tick(1000);
    context.become("running");
  };
  await play("late");
  await play("after");
  assert.deepEqual(heard, ["before", "after"]);
});
