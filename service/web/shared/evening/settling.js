// Who pays whom to end the evening, with any unwon pot given back.
// People hand over cash by this list, so it is kept for as long as it squares everyone, and has
// nobody on it who is square already.
import { look } from "../names.js";
import { hasHappened, inOrderOfCounting, isUncounted, nameAfter, namesIn } from "./lines.js";
import { EMPTY, after, currenciesOf, givenBack, standings } from "./tally.js";

/** @import { Line, Payment } from "./lines.js" */
/** @import { Tally } from "./tally.js" */
/** @typedef {{name: string, units: number}} Balance */
/** @typedef {Payment & {paidAt?: number}} Row A debt, or the payment at that place in the lines. */

/** @type {(one: string, other: string) => boolean} */
const isSame = (one, other) => look(one) === look(other);

/** @type {(one: Payment, other: Payment) => boolean} */
const isSameDebt = (one, other) =>
  one.currency === other.currency && isSame(one.from, other.from) && isSame(one.to, other.to);

/** @param {Row} row */
const isOwed = ({ paidAt }) => paidAt === undefined;

/** @type {(payment: Payment, rows: Row[]) => Row | undefined} */
const debtPaidBy = (payment, rows) => rows.find((row) => isOwed(row) && isSameDebt(row, payment));

/** @type {(lines: Line[]) => Payment[]} */
export const settlingOf = (lines) => rowsOf(lines).filter(isOwed);

/**
 * What is owed, with each payment since the last game in the place of the debt that it paid.
 * @type {(lines: Line[]) => Row[]}
 */
export const rowsOf = (lines) => settle(lines).rows;

/**
 * What players have paid during the game in progress, beyond what they owed. It counts when that
 * game ends, since until then it would be owed back.
 * @param {Line[]} lines
 */
export const waitingPaymentsOf = (lines) => settle(lines).waiting;

/** @param {Line[]} lines */
function settle(lines) {
  /** @type {(Line & {kind: "payment"})[]} */
  let waiting = [];
  let tally = EMPTY;
  /** @type {Row[]} */
  let rows = [];
  /** @type {string[]} Who is in the game in progress. */
  let players = [];
  for (const [place, line] of inOrderOfCounting(lines)) {
    if (line.isStruck) continue;
    let counted = line;
    if (line.kind === "payment") {
      const units = players.some((name) => isSame(name, line.from)) ? excessOf(line, rows) : 0;
      if (units) waiting.push({ ...line, units });
      counted = { ...line, units: line.units - units };
      rows = afterPayment(rows, counted, { ...debtOf(line), paidAt: place });
    }
    if (line.kind === "rename") {
      rows = afterRename(rows, line);
      waiting = waiting.map((payment) => renamed(payment, line));
      players = players.map((name) => nameAfter(name, [line]));
    }
    if (line.kind === "game" && hasHappened(line)) rows = rows.filter(isOwed);
    if (isUncounted(line)) players = namesIn(line);
    tally = summed(after(tally, counted));
    rows = squared(rows, tally);
  }
  return { rows, waiting };
}

/** @type {(lines: Line[], payment: Payment) => boolean} Whether it would change other people's lines. */
export function wouldRearrange(lines, payment) {
  const pair = [payment, { ...payment, from: payment.to, to: payment.from }];
  /** @param {Line[]} evening */
  const others = (evening) =>
    JSON.stringify(settlingOf(evening).filter((x) => !pair.some((own) => isSameDebt(x, own))));
  return others(lines) !== others([...lines, { kind: "payment", ...payment }]);
}

/** @type {(payment: Payment) => Payment} */
const debtOf = ({ from, to, units, currency }) => ({ from, to, units, currency });

/**
 * How much of a payment is left once it has paid all that its payer owes.
 * @type {(payment: Payment, rows: Row[]) => number}
 */
function excessOf(payment, rows) {
  const debts = rows.filter((row) => isOwed(row) && row.currency === payment.currency);
  const name = debts.find(({ from }) => isSame(from, payment.from))?.from ?? "";
  const owed = Math.max(0, total(debts, "from", name) - total(debts, "to", name));
  return Math.max(0, payment.units - owed);
}

/**
 * One entry for each person and currency, so that a line costs the same however late it comes.
 * @type {(tally: Tally) => Tally}
 */
function summed(tally) {
  const people = standings({ ...tally, winners: [] });
  const entries = currenciesOf(tally).flatMap((currency) =>
    people.map(({ name, net }) => ({ name, currency, units: net(currency) })),
  );
  return { names: people.map(({ name }) => name), winners: [], entries, pot: tally.pot };
}

/**
 * Paying too much for a line adds only the change that is owed back.
 * @type {(rows: Row[], payment: Payment, paid: Row) => Row[]}
 */
function afterPayment(rows, payment, paid) {
  const debt = debtPaidBy(payment, rows);
  if (!debt) return [...rows, paid];
  const left = debt.units - payment.units;
  if (left > 0) return [...rows.map((row) => (row === debt ? { ...row, units: left } : row)), paid];
  const change = left ? [{ ...debt, from: debt.to, to: debt.from, units: -left }] : [];
  return [...rows.map((row) => (row === debt ? paid : row)), ...change];
}

/**
 * Making two people one could leave someone paying themselves, so their debts are then dropped.
 * @type {(rows: Row[], rename: Line & {kind: "rename"}) => Row[]}
 */
function afterRename(rows, rename) {
  const owing = rows.filter(isOwed).flatMap(({ from, to }) => [look(from), look(to)]);
  const [from, to] = [look(rename.from), look(rename.to)];
  const isMerge = from !== to && owing.includes(from) && owing.includes(to);
  return rows.filter((row) => !isMerge || !isOwed(row)).map((row) => renamed(row, rename));
}

/** @type {<T extends Payment>(row: T, rename: Line) => T} */
const renamed = (row, rename) => ({
  ...row,
  from: nameAfter(row.from, [rename]),
  to: nameAfter(row.to, [rename]),
});

/**
 * Each currency's debts as they are if they square everyone, and otherwise worked out afresh.
 * @type {(rows: Row[], tally: Tally) => Row[]}
 */
function squared(rows, tally) {
  const people = standings(givenBack(tally));
  const spellings = new Map(people.map(({ name }) => [look(name), name]));
  /** @param {string} name */
  const spelled = (name) => spellings.get(look(name)) ?? name;
  return currenciesOf(tally).flatMap((currency) => {
    const balances = people.map(({ name, net }) => ({ name, units: net(currency) }));
    const kept = rows
      .filter((row) => row.currency === currency)
      .map((row) => (isOwed(row) ? { ...row, from: spelled(row.from), to: spelled(row.to) } : row));
    if (squares(kept.filter(isOwed), balances)) return kept;
    const debts = afresh(balances).map((debt) => ({ ...debt, currency }));
    return [...kept.filter((row) => !isOwed(row)), ...debts];
  });
}

/** @type {(list: Payment[], side: "from" | "to", name: string) => number} */
const total = (list, side, name) =>
  list.reduce((sum, debt) => sum + (debt[side] === name ? debt.units : 0), 0);

/** @type {(list: Payment[], balances: Balance[]) => boolean} */
const squares = (list, balances) =>
  balances.every(({ name, units }) => {
    const [gets, pays] = [total(list, "to", name), total(list, "from", name)];
    return units ? gets - pays === units : !gets && !pays;
  });

/**
 * Each payment squares someone.
 * @param {Balance[]} people
 */
function afresh(people) {
  /** @param {number} units */
  const owedExactly = (units) => people.find((person) => person.units === units);
  const made = [];
  for (;;) {
    people.sort((one, other) => one.units - other.units);
    const debtors = people.filter(({ units }) => units < 0);
    // A debt that matches a gain squares two people at once.
    const from = debtors.find(({ units }) => owedExactly(-units)) ?? debtors[0];
    const to = owedExactly(-from?.units) ?? people[people.length - 1];
    if (!from || to.units <= 0) return made;
    const units = Math.min(-from.units, to.units);
    from.units += units;
    to.units -= units;
    made.push({ from: from.name, to: to.name, units });
  }
}
