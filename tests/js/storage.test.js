// The browser's storage, when it is full for a while and another tab goes on writing.
import assert from "node:assert/strict";
import { test } from "node:test";
import { read, saveTheRest, write } from "../../service/web/shared/storage.js";

test("a write that had to wait is merged, once, with what another tab saved meanwhile", () => {
  const items = new Map();
  let isFull = false;
  const setItem = (name, text) => (isFull ? assert.fail("full") : items.set(name, text));
  const localStorage = { getItem: (name) => items.get(name) ?? null, setItem };
  Object.assign(globalThis, { localStorage, location: { pathname: "/" }, dispatchEvent() {} });
  const merge = (base, ours, theirs) => [...ours, ...theirs.slice(base.length)];

  write("list", ["first"], merge);
  const [name] = items.keys();
  isFull = true;
  write("list", ["first", "ours"], merge);
  items.set(name, '["first", "theirs"]');
  saveTheRest();
  assert.deepEqual(read("list"), ["first", "ours", "theirs"]);
  isFull = false;
  saveTheRest();
  assert.deepEqual(JSON.parse(items.get(name)), ["first", "ours", "theirs"]);
});
