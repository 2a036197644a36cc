import assert from "node:assert/strict";
import { test } from "node:test";
import { BrowserCopy } from "../src/kernel/storage";
import type { Copy, Reply, Request } from "../src/wire";
import { fakeStorage, settled } from "./fakes";

const FORMER = "dominoes-widget:former";
const WHOLE: Copy = {
  key: "key",
  formerKey: FORMER,
  moves: [],
  base: null,
  version: 1,
  parts: [{ kept: 0, added: "saved match" }],
};
const patch = (base: number): Copy => ({
  ...WHOLE,
  base,
  version: base + 1,
  parts: [{ kept: 6, added: "game" }],
});

async function opened(items: Record<string, string>, answer: Reply = {}) {
  const store = fakeStorage();
  for (const [key, text] of Object.entries(items)) store.set(key, text);
  const asked: Request[] = [];
  const ask = async (request: Request) => {
    asked.push(request);
    return request.action === "copy" ? { copy: WHOLE } : answer;
  };
  const copy = new BrowserCopy(ask, () => {});
  copy.sync();
  assert.deepEqual([Object.fromEntries(store), copy.isReady], [items, false]);
  await settled();
  return { store, copy, asked };
}

test("what was stored goes to Python before it is written over", async () => {
  const { store, copy, asked } = await opened({ key: "older" });
  assert.deepEqual(asked.at(-1), { action: "reconcile", copy: "older", former: null });
  assert.deepEqual([store.get("key"), copy.isReady, copy.isCurrent], ["saved match", true, true]);
});

test("a renamed notebook's copies go along, but not another match under the old key", async () => {
  const { store, copy } = await opened({ block: "block match", reused: "a newcomer's" });
  const moves = [
    { old: "key", new: "new key", match: "saved" },
    { old: "block", new: "new block", match: "block" },
    { old: "reused", new: "new reused", match: "ours" },
  ];
  copy.receive({ ...patch(1), key: "new key", moves });
  assert.deepEqual(Object.fromEntries(store), {
    "new key": "saved game",
    "new block": "block match",
    reused: "a newcomer's",
  });
});

test("a copy that Python refuses is left alone", async () => {
  const { store, copy } = await opened({ key: "newer format" }, { error: "Too new." });
  copy.receive(patch(1));
  assert.deepEqual(
    [store.get("key"), copy.trouble, copy.isCurrent],
    ["newer format", "Too new.", false],
  );
});

test("a patch is applied, and after a missed one the whole is fetched", async () => {
  const { store, copy, asked } = await opened({});
  copy.receive(patch(1));
  assert.equal(store.get("key"), "saved game");
  copy.receive(patch(5));
  await settled();
  assert.deepEqual([asked.at(-1), store.get("key")], [{ action: "copy" }, "saved match"]);
});

test("a copy that is gone or cut short is written again", async () => {
  const { store, copy, asked } = await opened({});
  store.clear();
  copy.sync();
  assert.equal(store.get("key"), "saved match");
  store.set("key", "saved ma");
  copy.sync();
  assert.equal(copy.isCurrent, false);
  await settled();
  assert.deepEqual(asked.at(-1), { action: "reconcile", copy: "saved ma", former: null });
  assert.deepEqual([store.get("key"), copy.isCurrent], ["saved match", true]);
});

for (const isCopyTaken of [true, false])
  test(`a copy under the former key goes only if it was taken (${isCopyTaken})`, async () => {
    const { store, asked } = await opened({ [FORMER]: "old" }, { isCopyTaken });
    assert.deepEqual(asked.at(-1), { action: "reconcile", copy: null, former: "old" });
    assert.equal(store.has(FORMER), !isCopyTaken);
  });

test("a full store is reported", async () => {
  const { copy } = await opened({});
  localStorage.setItem = () => {
    throw new DOMException("", "QuotaExceededError");
  };
  copy.receive(patch(1));
  assert.deepEqual([copy.trouble, copy.isCurrent], ["Its storage is full.", false]);
});
