import assert from "node:assert/strict";
import { test } from "node:test";
import { keptRoll, undone, undosAfter } from "../../service/web/table/undo.js";

const rollOf = (dice) => ({ action: "roll", seat: 1, dice });

test("a computer keeps its dice when it needs fewer or more", () => {
  const before = { state: {}, earlier: [{}], kept: [{ seat: 1, roll: [4, 5] }], evening: [] };
  const fewer = keptRoll(before, rollOf(1));
  const [game] = undone({
    ...before,
    ...undosAfter(before, "keeps", "", { seat: 1, roll: fewer }),
  });
  const more = Array.from({ length: 300 }, () => String(keptRoll(game, rollOf(3))));
  assert.deepEqual(fewer, [4]);
  assert.deepEqual(new Set(more), new Set([1, 2, 3, 4, 5, 6].map((die) => `4,5,${die}`)));
});
