import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { isLongAgo, withStrike } from "../../service/web/shared/evening/lines.js";
import {
  describeAbsentShares,
  describeLine,
  describePayment,
} from "../../service/web/shared/evening/sentences.js";
import { settlingOf } from "../../service/web/shared/evening/settling.js";
import {
  chipsIn,
  currenciesOf,
  isTheirPot,
  standings,
  tallyOf,
} from "../../service/web/shared/evening/tally.js";
import { DOLLAR, debts, game, paid, seeded, wins } from "./support.js";

const PAIR = ["Mum", "Zoe"];

test("someone who has paid is not billed again", () => {
  const lines = [game(["Gran", "Zoe"], 1), paid("Gran", "Zoe", 300), game(PAIR, 0)];
  assert.deepEqual(debts(lines), ["Zoe Mum 300"]);
});

test("a game that is struck out counts for nothing until it is put back", () => {
  const struck = withStrike([game(PAIR, 1), game(PAIR, 0, { chips: [1, 1] })], 0, true);
  assert.deepEqual([debts(struck), wins(struck)], [["Zoe Mum 100"], ["Mum 1", "Zoe 0"]]);
  assert.deepEqual(debts(withStrike(struck, 0, false)), ["Mum Zoe 200"]);
});

test("a payment for a game that is struck out is owed back", () => {
  assert.deepEqual(debts([game(PAIR, 1, { isStruck: true }), paid("Mum", "Zoe", 300)]), [
    "Zoe Mum 300",
  ]);
});

test("practice counts for wins and not for money, and leaves a pot of money alone", () => {
  const practice = game(["Zoe", "Bot"], 0, { isPractice: true });
  assert.deepEqual([debts([practice]), wins([practice])], [[], ["Zoe 1", "Bot 0"]]);
  const lines = [game(PAIR, "pot_carried"), practice, game(PAIR, 1, { carried_pot: 6 })];
  assert.deepEqual(debts(lines), ["Mum Zoe 600"]);
});

test("a winner gets the pot that the list has, and none that was struck out", () => {
  const lines = [game(PAIR, "pot_carried"), game(PAIR, 1, { carried_pot: 6 })];
  assert.deepEqual(debts(withStrike(lines, 0, true)), ["Mum Zoe 300"]);
  assert.equal(chipsIn(tallyOf(withStrike(lines, 1, true)).pot), 6);
  assert.deepEqual(debts([lines[0], game(PAIR, 1)]), ["Mum Zoe 300"]);
});

test("a rename makes two people one, and leaves a later namesake alone", () => {
  const rename = { kind: "rename", from: "grandam", to: "Grandma" };
  const lines = [game(["Grandam", "Zoe"], 0), game(["Grandma", "Zoe"], 1), rename];
  assert.deepEqual([debts(lines), wins(lines)], [[], ["Grandma 1", "Zoe 1"]]);
  assert.deepEqual(debts([...lines, game(["Grandam", "Zoe"], 1)]), ["Grandam Zoe 300"]);
});

test("spellings that look alike are one person, under the last of them", () => {
  for (const [one, other] of [
    ["D'Arcy", "d’arcy"],
    ["D´Arcy", "DʼArcy"],
    ["Mary Ann", " mary\u00a0 ann"],
    ["Mary Ann", "MaryAnn"],
    ["Zo\u00eb", "ZOE\u0308"],
    ["Strauß", "STRAUSS"],
    ["Ａｌ", "Al\u200b"],
  ]) {
    assert.deepEqual(debts([game([one, "X"], 1), game([other, "X"], 1)]), [`${other} X 600`]);
  }
  assert.equal(wins([game(["Zoe", "Zoë"], 0)]).length, 2);
});

test("a pot is by default for those who left it, with or without a leaver", () => {
  const pot = { players: ["Mum", "Zoe", "Al"], leavers: ["Al"] };
  const tables = [
    ["zoe", "Mum"],
    ["Mum", "Zoe", "Al"],
    ["Mum", "Al"],
    ["Mum", "Zoe", "Dad"],
  ];
  assert.deepEqual(
    tables.map((names) => isTheirPot(pot, names)),
    [true, true, false, false],
  );
});

test("an evening is long ago after twelve hours, or with no date", () => {
  const [at, twelveHours] = [1e12, 12 * 3600_000];
  const lines = [game(PAIR, 0, { at: 5 }), game(PAIR, 0, { at })];
  assert.equal(isLongAgo(lines, at + twelveHours), false);
  assert.equal(isLongAgo(lines, at + twelveHours + 1), true);
  assert.deepEqual([isLongAgo([], at), isLongAgo([game(PAIR, 0)], at)], [false, true]);
});

test("an Arabic name is set apart from the amount after it", () => {
  assert.match(describePayment(paid("Mum", "علي\u202e", 300)), /^Mum pays \u2068علي\u2069 \D*3/);
});

function randomEvening(random) {
  const pick = (choices) => choices[random(choices.length)];
  const people = ["Mum", "mum ", "Dad", "Zoe", "__proto__", "Al"];
  const prices = [
    null,
    DOLLAR,
    DOLLAR,
    { ...DOLLAR, chip_value: 25 },
    { chip_value: 7, currency: "EUR" },
  ];
  const edits = [
    (lines) => {
      const { pot } = tallyOf(lines);
      const names = Array.from({ length: 2 + random(3) }, () => pick(people));
      const terms =
        pot && random(4)
          ? { stakes: pot.stakes ?? null, carried_pot: chipsIn(pot) }
          : { stakes: pick(prices) };
      const more = { chips: names.map(() => 1 + random(4)), isPractice: !random(6) };
      return [
        ...lines,
        game(names, pick([0, 1, "pot_carried", "pot_carried", "void"]), { ...terms, ...more }),
      ];
    },
    (lines) => [
      ...lines,
      ...settlingOf(lines)
        .slice(0, 1)
        .map((payment) => ({ kind: "payment", ...payment })),
    ],
    (lines) => withStrike(lines, random(lines.length + 1), Boolean(random(3))),
    (lines) => [...lines, { kind: "rename", from: pick(people), to: pick(people) }],
    (lines) => [...lines, { kind: "pot_back" }],
  ];
  const evenings = [[]];
  while (evenings.length < 25)
    evenings.push(edits[pick([0, 0, 0, 0, 1, 2, 2, 3, 4])](evenings.at(-1)));
  return evenings;
}

test("after any mix of lines, each currency sums to zero and the payments square everyone", () => {
  const seen = { pots: 0, payments: 0 };
  for (let seed = 1; seed <= 120; seed++) {
    for (const lines of randomEvening(seeded(seed))) {
      const tally = tallyOf(JSON.parse(JSON.stringify(lines)));
      const due = settlingOf(lines);
      const settled = tallyOf([
        ...lines,
        { kind: "pot_back" },
        ...due.map((payment) => ({ kind: "payment", ...payment })),
      ]);
      for (const currency of currenciesOf(tally)) {
        const { stakes } = tally.pot ?? {};
        const pot = stakes?.currency === currency ? chipsIn(tally.pot) * stakes.chip_value : 0;
        const total = standings(tally).reduce((sum, { net }) => sum + net(currency), pot);
        assert.equal(total, 0, `seed ${seed}`);
        assert.deepEqual(
          standings(settled).filter(({ net }) => net(currency)),
          [],
          `seed ${seed}`,
        );
        assert.ok(
          due.filter((each) => each.currency === currency).length < standings(tally).length,
        );
        seen.pots += Boolean(pot);
      }
      assert.ok(due.every(({ units }) => Number.isInteger(units) && units > 0));
      assert.ok(lines.every((line) => !describeLine(line).includes("undefined")));
      seen.payments += due.length;
    }
  }
  assert.ok(seen.pots > 500 && seen.payments > 500, JSON.stringify(seen));
});

test("a pot is not carried into a game at the same number in another currency", () => {
  const euros = { stakes: { ...DOLLAR, currency: "EUR" }, carried_pot: 6 };
  assert.deepEqual(debts([game(PAIR, "pot_carried"), game(PAIR, 1, euros)]), ["Mum Zoe 300"]);
});

test("paying a line, or part of it, changes no other line, and nor does a line without money", () => {
  let linesPaid = 0;
  for (let seed = 1; seed <= 250; seed++) {
    const random = seeded(seed);
    let lines = randomEvening(random)[5 + random(20)];
    for (let due; (due = settlingOf(lines)).length; linesPaid++) {
      const debt = due[random(due.length)];
      const units = random(3) ? debt.units : 1 + random(debt.units);
      const idle = [
        game(["Bot", "Pal"], 0, { isPractice: true }),
        game(PAIR, "void"),
        { kind: "pot_back" },
      ];
      lines = [...lines, { kind: "payment", ...debt, units }, ...idle.slice(random(3), random(4))];
      const wanted = due.map((each) =>
        each === debt ? { ...debt, units: debt.units - units } : each,
      );
      assert.deepEqual(
        settlingOf(lines),
        wanted.filter(({ units }) => units),
        `seed ${seed}`,
      );
    }
  }
  assert.ok(linesPaid > 400, String(linesPaid));
});

test("in the recorded evenings the other lines stay, through a rename and a way back", () => {
  const file = new URL("../vectors/settling.json", import.meta.url);
  for (const { chip_value, games, list, paid: line } of JSON.parse(readFileSync(file)).evenings) {
    const stakes = { ...DOLLAR, chip_value };
    const lines = games.map(({ players, winner }) =>
      game(players, players.indexOf(winner), { stakes }),
    );
    const others = list
      .filter((each) => String(each) !== String(line))
      .map((each) => each.join(" "));
    assert.deepEqual(debts([...lines, paid(...line)]), others);
    const renamed = debts([...lines, paid(...line), { kind: "rename", from: "Di", to: "Diana" }]);
    assert.deepEqual(
      renamed,
      others.map((each) => each.replace("Di", "Diana")),
    );
    assert.deepEqual(debts([...lines, { ...paid(...line), isStruck: true }]), debts(lines));
  }
});

test("a payment that is on no line, or is too large, is counted all the same", () => {
  const lines = [game(["Mum", "Dad", "Zoe"], 2)];
  assert.deepEqual(debts([...lines, paid("Mum", "Dad", 300)]), ["Dad Zoe 600"]);
  assert.deepEqual(debts([...lines, paid("Mum", "Zoe", 500)]), ["Dad Zoe 300", "Zoe Mum 200"]);
});

test("an evening's age goes by when its games were played", () => {
  const [lastWeek, now] = [1e12, 1e12 + 7 * 86_400_000];
  for (const today of [paid("Mum", "Zoe", 1), game(PAIR, "void", { startedAt: lastWeek })])
    assert.ok(isLongAgo([game(PAIR, 1, { at: lastWeek }), { ...today, at: now }], now));
});

test("playing for a pot names the share of someone who has gone, and whether they have settled", () => {
  const lines = [game(["Mum", "Zoe", "Al"], 1), game(["Mum", "Zoe", "Al"], "pot_carried")];
  assert.match(describeAbsentShares(tallyOf(lines), PAIR), /^Al is not playing.* \$3.00 [^$]*$/);
  lines.push(paid("Al", "Zoe", 300));
  assert.match(describeAbsentShares(tallyOf(lines), PAIR), /^Al has settled up.*owe the \$3.00/);
  assert.equal(describeAbsentShares(tallyOf(lines), [...PAIR, "al"]), "");
});
