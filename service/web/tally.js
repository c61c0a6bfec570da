// The evening's wins and money. In each currency, the players' nets and the unwon pot add up to 0.
import { look } from "./setup-players.js";
import { settle } from "./verify/rules.js";

/**
 * @typedef {{name: string, currency: string, units: number}} Entry What someone gained or lost.
 * @typedef {{name: string, chips: number}} Share Chips that someone put into the unwon pot.
 * @typedef {object} Pot
 * @property {Share[]} shares
 * @property {string[]} players Who played in the last game that left it.
 * @property {Api["Stakes"]} [stakes]
 *
 * @typedef {{winners: string[], names: string[], entries: Entry[], pot?: Pot}} Tally
 *
 * @typedef {object} Game The parts of a saved game that count.
 * @property {Api["State"]} state
 * @property {Tally} [tally] As it stood before this game, so that Undo corrects it by itself.
 * @property {boolean} [potGivenBack]
 * @property {boolean} [isUncounted] The evening was started afresh after this game.
 */

const USUAL_CHIPS = 3;
/** @type {Tally} */
const EMPTY = { winners: [], names: [], entries: [] };
/** @type {(numbers: number[]) => number} */
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** @param {Game} [game] */
export function tallyOf(game) {
  if (!game || game.isUncounted) return EMPTY;
  const tally = counted(game.tally ?? EMPTY, game.state);
  return game.potGivenBack ? givenBack(tally) : tally;
}

/**
 * The tally after one more game. One that is void or unfinished changes nothing.
 * @param {Tally} before
 * @param {Api["State"]} state
 * @returns {Tally}
 */
function counted(before, state) {
  const { players, result, stakes, no_winner, carried_pot } = state;
  // A pot that this game does not play for has gone back to those who paid it.
  const tally = carried_pot ? withPotOf(state, before) : givenBack(before);
  if (!result && no_winner !== "pot_carried") return tally;

  const names = players.map(({ name }) => name);
  /** @type {Api["Payout"][]} */
  const payouts =
    settle({ stakes, players, result, no_winner, carried_pot: carried_pot ?? 0 }).payouts ?? [];
  const nets = stakes
    ? payouts.map(({ seat, net }) => ({ name: names[seat], currency: stakes.currency, units: net }))
    : [];
  const after = {
    winners: tally.winners,
    names: [...tally.names, ...names],
    entries: [...tally.entries, ...nets],
  };
  if (result) return { ...after, winners: [...tally.winners, names[result.winner_seat]] };
  const bought = players.map(({ name, starting_chips }) => ({
    name,
    chips: starting_chips ?? USUAL_CHIPS,
  }));
  return {
    ...after,
    pot: { shares: [...(tally.pot?.shares ?? []), ...bought], players: names, stakes },
  };
}

/**
 * A game saved by release 1.1.0 does not say who paid its carried pot, so its players share that.
 * @type {(state: Api["State"], tally: Tally) => Tally}
 */
function withPotOf({ players, stakes, carried_pot }, tally) {
  if (tally.pot) return tally;
  const shares = players.map(({ name }, seat) => ({
    name,
    chips: Math.ceil(((carried_pot ?? 0) - seat) / players.length) || 0,
  }));
  const pot = { shares, players: players.map(({ name }) => name), stakes };
  return {
    ...tally,
    names: [...tally.names, ...pot.players],
    entries: [...tally.entries, ...worthOf(pot, -1)],
    pot,
  };
}

/** @type {(tally: Tally) => Tally} */
export const givenBack = ({ pot, ...tally }) =>
  pot ? { ...tally, entries: [...tally.entries, ...worthOf(pot, 1)] } : tally;

/** @type {(pot: Pot, sign: number) => Entry[]} */
const worthOf = ({ shares, stakes }, sign) =>
  stakes
    ? shares.map(({ name, chips }) => ({
        name,
        currency: stakes.currency,
        units: sign * chips * stakes.chip_value,
      }))
    : [];

/** @param {Pot} [pot] */
export const chipsIn = (pot) => sum(pot?.shares.map(({ chips }) => chips) ?? []);

/** @param {Tally} tally */
export const currenciesOf = ({ entries }) => [...new Set(entries.map(({ currency }) => currency))];

/**
 * Everyone who has played, under the spelling that they used last.
 * @param {Tally} tally
 */
export function standings({ names, winners, entries }) {
  return [...new Map(names.map((name) => [look(name), name]))].map(([person, name]) => {
    const own = entries.filter((entry) => look(entry.name) === person);
    /** @param {string} currency */
    const net = (currency) =>
      sum(own.map((entry) => (entry.currency === currency ? entry.units : 0)));
    return { name, wins: winners.filter((winner) => look(winner) === person).length, net };
  });
}

/**
 * Who pays whom to end the evening, with any unwon pot given back. Each payment squares someone.
 * @param {Tally} tally
 * @param {string} currency
 */
export function payments(tally, currency) {
  const people = standings(givenBack(tally)).map(({ name, net }) => ({
    name,
    units: net(currency),
  }));
  const made = [];
  for (;;) {
    people.sort((one, other) => one.units - other.units);
    const debtors = people.filter(({ units }) => units < 0);
    // A debt that matches a gain squares two people at once.
    const from =
      debtors.find((debtor) => people.some(({ units }) => units === -debtor.units)) ?? debtors[0];
    const to = people.find(({ units }) => units === -from?.units) ?? people[people.length - 1];
    if (!from || to.units <= 0) return made;
    const units = Math.min(-from.units, to.units);
    from.units += units;
    to.units -= units;
    made.push({ from: from.name, to: to.name, units });
  }
}
