import assert from "node:assert/strict";
import { test } from "node:test";
import { asCsv, asText } from "../../service/web/shared/evening/exports.js";
import { isLongAgo, peopleIn } from "../../service/web/shared/evening/lines.js";
import {
  describeAbsentShares,
  describeUncounted,
} from "../../service/web/shared/evening/sentences.js";
import {
  rowsOf,
  waitingPaymentsOf,
  wouldRearrange,
} from "../../service/web/shared/evening/settling.js";
import { tallyOf } from "../../service/web/shared/evening/tally.js";
import { DOLLAR, debts, game, paid } from "./support.js";

const TRIO = ["Mum", "Dad", "Zoe"];
const rows = (lines) =>
  rowsOf(lines).map((x) => `${x.from} ${x.paidAt ? "paid" : "pays"} ${x.to} ${x.units}`);
const waiting = (lines) => waitingPaymentsOf(lines).map((x) => `${x.from} ${x.to} ${x.units}`);

/** A game in progress, which Dad has left. */
function leftByDad() {
  const line = game(TRIO, 0);
  line.state.players[1].gone_since = 1;
  return { ...line, state: { ...line.state, phase: "rolling", result: undefined } };
}

test("rounding a debt up adds only the change, and the rest can be paid in any order", () => {
  const six = ["Ana", "Ben", "Cy", "Di", "Eve", "Flo"];
  const lines = [50, 100, 25].map((chip_value, winner) =>
    game(six, winner, { stakes: { ...DOLLAR, chip_value } }),
  );
  const others = ["Di Ben 525", "Eve Ben 525", "Flo Ana 375", "Flo Ben 150"];
  assert.deepEqual(debts(lines), [...others, "Cy Ben 75"]);
  assert.equal(wouldRearrange(lines, paid("Cy", "Ben", 100)), false);
  assert.equal(wouldRearrange(lines, paid("Cy", "Ana", 75)), true);
  lines.push(paid("Cy", "Ben", 100));
  assert.deepEqual(debts(lines), [...others, "Ben Cy 25"]);
  assert.deepEqual(debts([...lines, paid("Ben", "Cy", 25)]), others);
  assert.deepEqual(debts([...lines, paid("Di", "Ben", 525)]), [...others.slice(1), "Ben Cy 25"]);
});

test("a paid row keeps its place and its real amount until the next game has ended", () => {
  const lines = [game(TRIO, 2), paid("Mum", "Zoe", 500), paid("Dad", "Zoe", 50)];
  const wanted = ["Mum paid Zoe 500", "Dad pays Zoe 250", "Zoe pays Mum 200", "Dad paid Zoe 50"];
  assert.deepEqual([rows(lines), rows([...lines, leftByDad()])], [wanted, wanted]);
  assert.deepEqual(rows([...lines, game(TRIO, "void")]), wanted.slice(1, 3));
});

test("what a player pays in mid-game beyond their debts waits, whether or not they leave", () => {
  for (const payer of ["Dad", "Mum"]) {
    const lines = [leftByDad(), ...Array(2).fill(paid(payer, "Zoe", 200))];
    assert.deepEqual([debts(lines), waiting(lines)], [[], Array(2).fill(`${payer} Zoe 200`)]);
  }
  for (const [units, waits] of [
    [300, []],
    [301, ["Dad Zoe 1"]],
    [900, ["Dad Zoe 600"]],
  ]) {
    const lines = [game(TRIO, 2), leftByDad(), paid("Dad", "Zoe", units)];
    assert.deepEqual([debts(lines), waiting(lines)], [["Mum Zoe 300"], waits]);
  }
  const won = [paid("Dad", "Zoe", 300), game(TRIO, 0)];
  assert.deepEqual([debts(won), waiting(won)], [["Zoe Mum 600"], []]);
});

test("change is owed at once to whoever is not in the game, or paid before it", () => {
  const before = game(["Al", "Dad", "Zoe"], 2);
  const wanted = ["Dad Zoe 300", "Zoe Al 200"];
  assert.deepEqual(debts([before, leftByDad(), paid("Al", "Zoe", 500)]), wanted);
  assert.deepEqual(debts([paid("Dad", "Zoe", 300), leftByDad()]), ["Zoe Dad 300"]);
});

test("a leaver's stake has their share of a carried pot, and the list shows what waits", () => {
  const rematch = leftByDad();
  rematch.state.carried_pot = 9;
  const lines = [game(TRIO, "pot_carried"), rematch, paid("Dad", "Mum", 600)];
  assert.deepEqual(debts(lines), []);
  const said = /are \$6.00 each, with the pot from before\..* its end: Dad paid Mum \$6.00\.$/;
  assert.match(describeUncounted(lines), said);
  lines[0] = game(["Mum", "Dad", "Al"], "pot_carried", { chips: [4, 2, 3] });
  assert.match(describeUncounted(lines), /\$7.00 from Mum, \$5.00 from Dad, and \$3.00 from Zoe/);
  rematch.state.stakes = { ...DOLLAR, chip_value: 50 };
  assert.match(describeUncounted(lines), /are \$1.50 each\./);
});

test("a payment waits under a corrected name, whether that comes before it or after", () => {
  const rename = { kind: "rename", from: "Dad", to: "Pa" };
  assert.deepEqual(waiting([leftByDad(), paid("Dad", "Zoe", 300), rename]), ["Pa Zoe 300"]);
  assert.deepEqual(waiting([leftByDad(), rename, paid("Pa", "Zoe", 300)]), ["Pa Zoe 300"]);
});

test("someone who has paid nothing is not said to have settled up", () => {
  const tally = tallyOf([game(TRIO, "pot_carried")]);
  assert.match(describeAbsentShares(tally, ["Mum", "Zoe"]), /^Dad is not playing, and would lose/);
});

test("once all is paid, the text still says who won what, and keeps a computer apart", () => {
  const practice = game(["Mum", "Zoe"], 1, { isPractice: true, computers: [1] });
  const text = asText([game(["Mum", "Zoe"], 1), paid("Mum", "Zoe", 300), practice]);
  const people = "Mum: 0 wins, -$3.00\nZoe: 1 win, +$3.00\nZoe (computer): 1 win\n\nNobody owes";
  assert.ok(text.includes(people), text);
});

test("the text leaves out whoever played only practice, unless everyone did", () => {
  const practice = game(["Al", "Bot"], 0, { isPractice: true, computers: [1] });
  assert.doesNotMatch(asText([practice, game(TRIO, 0)]), /^Al:/m);
  assert.match(asText([practice]), /^Al: 1 win$/m);
});

test("a leaver whose payment makes them square is on no line, whomever they paid", () => {
  const lines = [game(TRIO, 2), leftByDad(), paid("Dad", "Mum", 300)];
  assert.deepEqual(debts(lines), ["Mum Zoe 600"]);
});

test("the names on offer are today's, with those of a game in progress and no computer's", () => {
  const practice = game(["Bot", "mum"], 0, { isPractice: true, computers: [0] });
  const rename = { kind: "rename", from: "Dad", to: "Pa" };
  assert.deepEqual(peopleIn([practice, leftByDad(), rename]), ["Mum", "Pa", "Zoe"]);
  assert.deepEqual(peopleIn([leftByDad(), { ...rename, isStruck: true }]), TRIO);
});

test("practice today does not make last week's debts tonight's", () => {
  const [lastWeek, now] = [1e12, 1e12 + 7 * 86_400_000];
  const practice = game(TRIO, 0, { isPractice: true, at: now });
  assert.equal(isLongAgo([game(TRIO, 0, { at: lastWeek }), practice], now), true);
  assert.equal(isLongAgo([practice], now), false);
});

test("a game that began last week and was won tonight is tonight's", () => {
  const [startedAt, at] = [1e12, 1e12 + 7 * 86_400_000];
  const lines = [game(TRIO, 0), game(TRIO, "pot_carried"), game(TRIO, "void"), leftByDad()];
  assert.deepEqual(
    lines.map((line) => isLongAgo([{ ...line, startedAt, at }], at)),
    [false, false, true, true],
  );
});

test("the totals count an unwon pot as given back, as the list does", () => {
  const text = asText([game(TRIO, 2), game(TRIO, "pot_carried")]);
  assert.match(text, /^Mum: 0 wins, -\$3.00$[^]*^Mum pays Zoe \$3.00$/m);
});

test("the CSV has the date on this device's clock", () => {
  process.env.TZ = "America/Los_Angeles";
  const csv = asCsv([game(TRIO, 0, { at: Date.parse("2030-01-02T04:05:00Z") })]);
  assert.equal(csv.split("\r\n")[1].split(",")[0], "2030-01-01 20:05");
});
