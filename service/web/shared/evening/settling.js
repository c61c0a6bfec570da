// Who pays whom to end the evening, with any unwon pot given back.
// People hand over cash by this list, so it is kept for as long as it still squares everyone.
import { look } from "../names.js";
import { hasHappened, isUncounted, nameAfter, worthOf } from "./lines.js";
import { EMPTY, after, buyInsOf, currenciesOf, givenBack, standings } from "./tally.js";

/** @import { Entry, Line, Payment } from "./lines.js" */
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
export function rowsOf(lines) {
  let tally = EMPTY;
  /** @type {Row[]} */
  let rows = [];
  /** @type {Entry[]} What the leavers of a game in progress have yet to pay toward it. */
  let stakes = [];
  for (const [place, line] of lines.entries()) {
    if (line.isStruck) continue;
    let counted = line;
    if (line.kind === "payment") {
      counted = { ...line, units: line.units - takeStake(stakes, line, rows) };
      rows = afterPayment(rows, counted, { ...debtOf(line), paidAt: place });
    }
    if (line.kind === "rename") {
      rows = afterRename(rows, line);
      stakes = stakes.map((stake) => ({ ...stake, name: nameAfter(stake.name, [line]) }));
    }
    if (line.kind === "game" && hasHappened(line)) rows = rows.filter(isOwed);
    if (isUncounted(line)) stakes = stakesOfLeavers(line.state);
    tally = summed(after(tally, counted));
    rows = squared(rows, tally);
  }
  return rows;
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

/** @param {Api["State"]} state */
function stakesOfLeavers(state) {
  const shares = buyInsOf(state).filter((_, seat) => state.players[seat].gone_since);
  return worthOf({ shares, players: [], stakes: state.stakes }, 1);
}

/**
 * How much of a payment is a leaver's stake. It waits for that game's end, or it would be owed back.
 * @type {(stakes: Entry[], payment: Payment, rows: Row[]) => number}
 */
function takeStake(stakes, payment, rows) {
  const stake = stakes.find((x) => isSame(x.name, payment.from) && x.currency === payment.currency);
  if (!stake) return 0;
  const owed = debtPaidBy(payment, rows)?.units ?? 0;
  const taken = Math.min(stake.units, Math.max(0, payment.units - owed));
  stake.units -= taken;
  return taken;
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
  return rows
    .filter((row) => !isMerge || !isOwed(row))
    .map((row) => ({
      ...row,
      from: nameAfter(row.from, [rename]),
      to: nameAfter(row.to, [rename]),
    }));
}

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

/** @type {(list: Payment[], balances: Balance[]) => boolean} */
function squares(list, balances) {
  /** @type {(side: "from" | "to", name: string) => number} */
  const total = (side, name) =>
    list.reduce((sum, debt) => sum + (debt[side] === name ? debt.units : 0), 0);
  return balances.every(({ name, units }) => total("to", name) - total("from", name) === units);
}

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
