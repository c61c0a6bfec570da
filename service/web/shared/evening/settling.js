// Who pays whom to end the evening, with any unwon pot given back.
// People hand over cash by this list, so it is kept for as long as it still squares everyone.
import { look } from "../names.js";
import { EMPTY, after, currenciesOf, givenBack, standings } from "./tally.js";

/** @import { Line, Payment } from "./lines.js" */
/** @import { Tally } from "./tally.js" */
/** @typedef {{name: string, units: number}} Balance */

/** @type {(one: string, other: string) => boolean} */
const isSame = (one, other) => look(one) === look(other);

/** @type {(one: Payment, other: Payment) => boolean} */
export const isSameDebt = (one, other) =>
  one.currency === other.currency && isSame(one.from, other.from) && isSame(one.to, other.to);

/** @type {(lines: Line[]) => Payment[]} */
export function settlingOf(lines) {
  let tally = EMPTY;
  /** @type {Payment[]} */
  let list = [];
  for (const line of lines.filter(({ isStruck }) => !isStruck)) {
    tally = summed(after(tally, line));
    list = squared(carriedOver(list, line), tally);
  }
  return list;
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

/** @type {(list: Payment[], line: Line) => Payment[]} */
function carriedOver(list, line) {
  if (line.kind === "payment") {
    /** @param {Payment} debt */
    const left = (debt) => debt.units - (isSameDebt(debt, line) ? line.units : 0);
    return list.map((debt) => ({ ...debt, units: left(debt) })).filter(({ units }) => units > 0);
  }
  if (line.kind !== "rename") return list;
  /** @param {string} name */
  const anew = (name) => (isSame(name, line.from) ? line.to : name);
  return list.map((debt) => ({ ...debt, from: anew(debt.from), to: anew(debt.to) }));
}

/**
 * Each currency's lines as they are if they square everyone, and otherwise worked out afresh.
 * @type {(list: Payment[], tally: Tally) => Payment[]}
 */
function squared(list, tally) {
  const people = standings(givenBack(tally));
  const spellings = new Map(people.map(({ name }) => [look(name), name]));
  /** @param {string} name */
  const spelled = (name) => spellings.get(look(name)) ?? name;
  return currenciesOf(tally).flatMap((currency) => {
    const balances = people.map(({ name, net }) => ({ name, units: net(currency) }));
    const kept = list
      .filter((debt) => debt.currency === currency)
      .map((debt) => ({ ...debt, from: spelled(debt.from), to: spelled(debt.to) }));
    return squares(kept, balances) ? kept : afresh(balances).map((debt) => ({ ...debt, currency }));
  });
}

/**
 * Making two people one can leave someone both paying and being paid, or a pair with two lines.
 * @type {(list: Payment[], balances: Balance[]) => boolean}
 */
function squares(list, balances) {
  /** @type {(side: "from" | "to", name: string) => number} */
  const total = (side, name) =>
    list.reduce((sum, debt) => sum + (debt[side] === name ? debt.units : 0), 0);
  const pairs = new Set(list.map(({ from, to }) => JSON.stringify([from, to])));
  return (
    pairs.size === list.length &&
    balances.every(
      ({ name, units }) =>
        total("to", name) === Math.max(units, 0) && total("from", name) === Math.max(-units, 0),
    )
  );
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
