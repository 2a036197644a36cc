import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import { Connection, PATIENCE_MS } from "../src/kernel/connection";
import type { Snapshot } from "../src/wire";
import { FakeLink } from "./fakes";

function connected(t: TestContext) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const [link, life] = [new FakeLink(), new AbortController()];
  const listener = { snapshot() {}, copy() {}, overdue() {} };
  return { link, life, connection: new Connection(link, listener, life.signal) };
}

test("one request is in flight, and each gets its own reply", async (t) => {
  const { link, connection } = connected(t);
  const replies = [connection.ask({ action: "odds" }), connection.ask({ action: "help" })];
  assert.equal(link.byTrait.length, 1);
  link.reply(undefined, "first");
  link.reply(undefined, "second");
  assert.deepEqual(await Promise.all(replies), [{ error: "first" }, { error: "second" }]);
  assert.deepEqual(link.byMessage, []);
});

test("the words for a wait fit its cause", (t) => {
  const { link, connection } = connected(t);
  assert.match(connection.whyWaiting, /still thinking.*Interrupt/);
  connection.snapshot.isSettled = true;
  assert.match(connection.whyWaiting, /If a cell is running/);
  link.kernelState = () => "dropped";
  assert.match(connection.whyWaiting, /connection to Jupyter has dropped/);
  link.kernelState = () => "gone";
  assert.match(connection.whyWaiting, /lost its kernel.*run this cell again/);
});

test("an overdue request is repeated as a message with its id, and so are later ones", (t) => {
  const { link, connection } = connected(t);
  void connection.ask({ action: "odds" });
  t.mock.timers.tick(PATIENCE_MS);
  assert.ok(connection.isOverdue);
  t.mock.timers.tick(2 * PATIENCE_MS);
  assert.deepEqual(link.byMessage, [link.byTrait[0], link.byTrait[0]]);
  link.reply();
  assert.ok(!connection.isOverdue);
  void connection.ask({ action: "help" });
  assert.deepEqual(link.byMessage.at(-1), link.byTrait[1]);
});

test("a second reply to a repeat does not answer the next request", async (t) => {
  const { link, connection } = connected(t);
  void connection.ask({ action: "odds" });
  const [first, next] = [link.requestId(), connection.ask({ action: "help" })];
  link.reply(first, "old");
  link.reply(first, "old");
  link.reply(undefined, "new");
  assert.deepEqual(await next, { error: "new" });
});

test("a request that another view wrote over is sent again", (t) => {
  const { link, connection } = connected(t);
  void connection.ask({ action: "odds" });
  link.setRequest({ id: "other", request: { action: "help" } });
  link.reply("other");
  assert.deepEqual(link.byTrait[2], link.byTrait[0]);
});

test("with no kernel it becomes overdue, and it stops when the view goes", (t) => {
  const { link, life, connection } = connected(t);
  link.setRequest = () => assert.fail("no comm");
  void connection.ask({ action: "odds" });
  t.mock.timers.tick(PATIENCE_MS);
  life.abort();
  t.mock.timers.tick(60 * PATIENCE_MS);
  assert.deepEqual([connection.isOverdue, link.byMessage.length], [true, 1]);
});

test("the table follows the model", (t) => {
  const { link, connection } = connected(t);
  link.state = { sent: 2 } as Snapshot;
  link.onSnapshot();
  assert.equal(connection.snapshot.sent, 2);
});
