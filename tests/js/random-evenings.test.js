// What holds for every evening at the table, whenever people pay. SEED picks other evenings.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { asCsv } from "../../service/web/shared/evening/exports.js";
import { peopleIn } from "../../service/web/shared/evening/lines.js";
import { settlingOf } from "../../service/web/shared/evening/settling.js";
import { chipsIn, tallyOf } from "../../service/web/shared/evening/tally.js";
import { DOLLAR, debts, game, paid } from "./support.js";

const PEOPLE = ["Mum", "Dad", "Kim", "Dan", "Zoe"];
const OPTIONS = { seed: Number(process.env.SEED ?? 1), numRuns: 300 };

const payments = fc.array(
  fc.record({
    how: fc.constantFrom("a line", "a line", "all that they owe", "anything"),
    pick: fc.nat(20),
    pair: fc.shuffledSubarray(PEOPLE, { minLength: 2, maxLength: 2 }),
    units: fc.constantFrom(50, 100, 300, 600),
  }),
  { maxLength: 2 },
);
const rounds = fc.array(
  fc.record({
    names: fc.shuffledSubarray(PEOPLE, { minLength: 2 }),
    end: fc.constantFrom(0, 0, 1, 1, "pot_carried", "void"),
    chip_value: fc.constantFrom(100, 100, 50),
    hasLeaver: fc.boolean(),
    isPractice: fc.constantFrom(false, false, false, false, true),
    during: payments,
    after: payments,
  }),
  { minLength: 2, maxLength: 5 },
);

/** What each person gets by the list, or below 0 pays. */
function byTheList(lines) {
  const nets = Object.fromEntries(PEOPLE.map((name) => [name, 0]));
  for (const { from, to, units } of settlingOf(lines)) {
    nets[from] -= units;
    nets[to] += units;
  }
  return nets;
}

function paymentIn(lines, { how, pick, pair, units }, at) {
  const due = settlingOf(lines);
  const debt = due[pick % due.length];
  if (!debt || how === "anything") return paid(...pair, units, at);
  const owed = how === "a line" ? debt.units : Math.abs(byTheList(lines)[debt.from]);
  return paid(debt.from, debt.to, owed, at);
}

/** Each moment of the evening, and how it would stand had every payment come between games. */
function* momentsOf(played) {
  let [lines, between, now] = [[], [], 1];
  for (const { names, end, chip_value, hasLeaver, isPractice, during, after } of played) {
    const { pot } = tallyOf(lines);
    const terms = pot?.stakes && !isPractice && { stakes: pot.stakes, carried_pot: chipsIn(pot) };
    const over = game(names, end, { stakes: { ...DOLLAR, chip_value }, isPractice, ...terms });
    if (hasLeaver && names.length > 2) over.state.players[2].gone_since = 1;
    const inPlay = { ...over, state: { ...over.state, phase: "rolling", result: undefined } };
    const meanwhile = [];
    for (const payment of during) {
      meanwhile.push(paymentIn([...lines, inPlay, ...meanwhile], payment, now++));
      yield { lines: [...lines, inPlay, ...meanwhile] };
    }
    over.at = now++;
    lines = [...lines, over, ...meanwhile];
    between = [...between, ...meanwhile, over];
    yield { lines, between };
    for (const payment of after) {
      const line = paymentIn(lines, payment, now++);
      [lines, between] = [lines, between].map((each) => [...each, line]);
      yield { lines, between };
    }
  }
}

const always = (check) => () =>
  fc.assert(
    fc.property(rounds, (played) => [...momentsOf(played)].forEach(check)),
    OPTIONS,
  );

test(
  "whoever is square is on no line",
  always(({ lines }) => {
    const nets = byTheList(lines);
    for (const { from, to } of settlingOf(lines)) assert.ok(nets[from] && nets[to]);
  }),
);

test(
  "a payment during a game gives the list that it would have given before that game",
  always(({ lines, between = lines }) => assert.deepEqual(debts(lines), debts(between))),
);

test(
  "each person's amounts in the CSV add up to what the list has them get or pay",
  always(({ lines }) => {
    const sums = Object.fromEntries(PEOPLE.map((name) => [name, 0]));
    for (const [, name, amount] of asCsv(lines).matchAll(/"(\w+)","USD",(\S+)/g))
      sums[name] += Math.round(amount * 100);
    assert.deepEqual(sums, byTheList(lines));
  }),
);

test("Dan pays and goes home during the next game, and is on no line when it ends", () => {
  const four = PEOPLE.slice(0, 4);
  const lines = [game(four, 0), game(four, 1), game(four.slice(0, 3), 0, { at: 9 })];
  const wanted = ["Kim Mum 900", "Dad Mum 300"];
  for (const at of [8, 10])
    assert.deepEqual(debts([...lines, paid("Dan", "Dad", 600, at)]), wanted);
});

test("a name that is corrected during a game counts in that game too", () => {
  const rename = { kind: "rename", from: "Kmi", to: "Kim" };
  const lines = [game(["Kmi", "Mum"], 1, { at: 9 }), rename, paid("Kim", "Mum", 100, 8)];
  assert.deepEqual([debts(lines), peopleIn(lines)], [["Kim Mum 200"], ["Kim", "Mum"]]);
});
