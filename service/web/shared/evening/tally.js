// An evening's wins and money. In each currency, the people's nets and the unwon pot add up to 0.
import { look } from "../names.js";
import { hasHappened, worthOf } from "./lines.js";

/** @import { Entry, Game, Line, Pot, Rename } from "./lines.js" */

/**
 * @typedef {object} Tally
 * @property {string[]} names Everyone who has played. The last spelling is the one to show.
 * @property {string[]} winners
 * @property {Entry[]} entries
 * @property {{name: string, hasWon: boolean}[]} [computers] One for each seat that a computer had.
 * @property {Pot} [pot]
 */

const USUAL_CHIPS = 3;
/** @type {Tally} */
export const EMPTY = { names: [], winners: [], entries: [] };
/** @type {(numbers: number[]) => number} */
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** @param {Line[]} lines */
export const tallyOf = (lines) => lines.reduce(after, EMPTY);

/** @type {(tally: Tally, line: Line) => Tally} */
export function after(tally, line) {
  if (line.isStruck || !hasHappened(line)) return tally;
  switch (line.kind) {
    case "game":
      return afterGame(tally, line);
    case "payment": {
      const { from, to, currency, units } = line;
      const entries = [
        { name: from, currency, units, isPayment: true },
        { name: to, currency, units: -units, isPayment: true },
      ];
      // Both are named, in case the games that they played are struck out.
      return plus(tally, { names: [from, to], entries });
    }
    case "seat_moved":
      return tally;
    case "pot_back":
      return givenBack(tally);
    case "rename":
      return renamed(tally, line);
    case "earlier":
      return { ...plus(givenBack(tally), line), pot: line.pot };
  }
}

/** @type {(tally: Tally, more: Partial<Tally>) => Tally} */
const plus = (tally, { names = [], winners = [], entries = [], computers = [] }) => ({
  names: [...tally.names, ...names],
  winners: [...tally.winners, ...winners],
  entries: [...tally.entries, ...entries],
  computers: [...(tally.computers ?? []), ...computers],
  pot: tally.pot,
});

/** @type {(before: Tally, game: Game) => Tally} */
function afterGame(before, { state, isPractice, computers = [] }) {
  if (state.no_winner === "void") return before;
  const names = state.players.map(({ name }) => name);
  const winners = state.result ? [names[state.result.winner_seat]] : [];
  const won = state.result?.winner_seat ?? -1;
  const played = {
    names: names.filter((_, seat) => !computers.includes(seat)),
    winners: computers.includes(won) ? [] : winners,
    computers: computers.map((seat) => ({ name: names[seat], hasWon: seat === won })),
  };
  if (!potWithinReach(before, isPractice) && before.pot) return plus(before, played);

  const stakes = isPractice ? undefined : state.stakes;
  // The pot is the one that the list has here, which a strike may have changed since the game.
  const isCarried = state.carried_pot && isSamePrice(stakes, before.pot?.stakes);
  const tally = isCarried ? before : givenBack(before);
  const bought = buyInsOf(state);
  const leavers = names.filter((_, seat) => state.players[seat].gone_since);
  const pot = {
    shares: [...(tally.pot?.shares ?? []), ...bought],
    players: names,
    leavers,
    stakes,
  };
  const paid = plus(tally, { ...played, entries: worthOf({ ...pot, shares: bought }, -1) });
  if (!state.result) return { ...paid, pot };
  const prize = worthOf({ ...pot, shares: [{ name: winners[0], chips: chipsIn(pot) }] }, 1);
  return { ...plus(paid, { entries: prize }), pot: undefined };
}

/** @param {Api["State"]} state */
export const buyInsOf = ({ players }) =>
  players.map(({ name, starting_chips }) => ({ name, chips: starting_chips ?? USUAL_CHIPS }));

/** @type {(tally: Tally, rename: Rename) => Tally} */
function renamed({ names, winners, entries, computers, pot }, { from, to }) {
  /** @param {string} name */
  const anew = (name) => ([look(from), look(to)].includes(look(name)) ? to : name);
  return {
    computers,
    names: names.map(anew),
    winners: winners.map(anew),
    entries: entries.map((entry) => ({ ...entry, name: anew(entry.name) })),
    pot: pot && {
      ...pot,
      shares: pot.shares.map((share) => ({ ...share, name: anew(share.name) })),
      players: pot.players.map(anew),
      leavers: pot.leavers?.map(anew),
    },
  };
}

/** @type {(tally: Tally) => Tally} */
export const givenBack = (tally) =>
  tally.pot ? { ...plus(tally, { entries: worthOf(tally.pot, 1) }), pot: undefined } : tally;

/**
 * The pot that a game may play for. Practice leaves a pot of money alone.
 * @type {(tally: Tally, isPractice?: boolean) => Pot | undefined}
 */
export const potWithinReach = ({ pot }, isPractice) =>
  isPractice && pot?.stakes ? undefined : pot;

/** @type {(one?: Api["Stakes"], other?: Api["Stakes"]) => boolean} */
export const isSamePrice = (one, other) =>
  one?.chip_value === other?.chip_value && one?.currency === other?.currency;

/**
 * Whether these are the people who left the pot, with or without any who left that game.
 * @type {(pot: Pot, names: string[]) => boolean}
 */
export function isTheirPot({ players, leavers = [] }, names) {
  const [played, left, seated] = [players, leavers, names].map((people) => people.map(look));
  const isAccountedFor = played.every((person) => seated.includes(person) || left.includes(person));
  return isAccountedFor && seated.every((person) => played.includes(person));
}

/** @param {Pot} [pot] */
export const chipsIn = (pot) => sum(pot?.shares.map(({ chips }) => chips) ?? []);

/** @param {Tally} tally */
export const currenciesOf = ({ entries }) => [...new Set(entries.map(({ currency }) => currency))];

/**
 * Each person's wins, what they `won` or lost, and the `net` that they are still to get or to pay.
 * @param {Tally} tally
 */
export function standings({ names, winners, entries }) {
  const wins = winners.map(look);
  const owners = entries.map(({ name }) => look(name));
  return [...new Map(names.map((name) => [look(name), name]))].map(([person, name]) => {
    const own = entries.filter((_, place) => owners[place] === person);
    /** @type {(counted: Entry[]) => (currency: string) => number} */
    const total = (counted) => (currency) =>
      sum(counted.map((entry) => (entry.currency === currency ? entry.units : 0)));
    const [net, won] = [total(own), total(own.filter(({ isPayment }) => !isPayment))];
    return { name, wins: wins.filter((winner) => winner === person).length, net, won };
  });
}

/** @param {Tally} tally Each computer's wins. None is ever the same as a person of its name. */
export const computersIn = ({ computers = [] }) =>
  standings({
    names: computers.map(({ name }) => name),
    winners: computers.flatMap(({ name, hasWon }) => (hasWon ? name : [])),
    entries: [],
  });
