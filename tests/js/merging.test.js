import assert from "node:assert/strict";
import { test } from "node:test";
import { merged } from "../../service/web/table/merging.js";
import { changesOfName, eveningOf } from "../../service/web/table/saved-evening.js";
import { debts, game, paid } from "./support.js";

const PAIR = ["Mum", "Zoe"];
const WON = game(PAIR, 1).state;
const IN_PLAY = { ...WON, phase: "rolling", result: undefined };
const [FIRST, CURRENT] = [game(PAIR, 1), game(PAIR, 1, { isCurrent: true, startedAt: 5 })];
const BASE = { state: IN_PLAY, evening: [FIRST, CURRENT] };
const adding = (line) => ({ ...BASE, evening: [...BASE.evening, line] });

for (const [name, one, other, owed] of [
  ["a game's end and a payment", { ...BASE, state: WON }, adding(paid("Mum", "Zoe", 100)), 500],
  ["two payments", adding(paid("Mum", "Zoe", 25)), adding(paid("Mum", "Zoe", 100)), 175],
  ["the same end", { ...BASE, state: WON }, { ...BASE, state: WON }, 600],
  ["an end and a move", { ...BASE, state: WON }, { ...BASE, state: { ...IN_PLAY, step: 1 } }, 600],
  [
    "a game's end and a strike",
    { ...BASE, state: WON },
    { ...BASE, evening: [{ ...FIRST, isStruck: true }, CURRENT] },
    300,
  ],
])
  test(`two tabs' saves keep ${name}, whichever tab could not save`, () => {
    for (const save of [merged(BASE, one, other), merged(BASE, other, one)])
      assert.deepEqual(debts(eveningOf(save)), [`Mum Zoe ${owed}`]);
  });

test("a new name may be that of anyone of the evening who is not there", () => {
  const lines = [game(["Dan", "Mum"], 0), game(["Kmi", "Mum", "Zoe"], 0)];
  assert.deepEqual(changesOfName(lines, ["Kim", "mum", "Dan", "Zoe"]), {
    newcomers: ["Kim"],
    missing: ["Kmi"],
  });
  const practice = game(["John", "Bot"], 0, { isPractice: true });
  assert.deepEqual(
    changesOfName([game(["Jhon", ...PAIR], 0), game(PAIR, 0), practice], ["John", ...PAIR]),
    {
      newcomers: ["John"],
      missing: ["Jhon"],
    },
  );
  assert.deepEqual(changesOfName([game(PAIR, 0)], ["Al", ...PAIR]).newcomers, []);
  assert.deepEqual(changesOfName(lines, ["Al", "Bo", "Cy"]).newcomers, []);
  assert.deepEqual(changesOfName([game(PAIR, 0, { isPractice: true })], ["Al", "Zoe"]).missing, []);
});
