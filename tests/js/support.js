// What the tests of the evening share.
import { settlingOf } from "../../service/web/shared/evening/settling.js";
import { standings, tallyOf } from "../../service/web/shared/evening/tally.js";

export const DOLLAR = { chip_value: 100, currency: "USD" };

/** A finished game's line. `end` is the winner's seat, `pot_carried` or `void`. */
export function game(names, end, { stakes = DOLLAR, carried_pot, chips = [], ...marks } = {}) {
  const players = names.map((name, seat) => ({ name, starting_chips: chips[seat] ?? 3 }));
  const ending = typeof end === "number" ? { result: { winner_seat: end } } : { no_winner: end };
  const state = { players, phase: "finished", stakes, carried_pot, ...ending };
  return { kind: "game", state, ...marks };
}

export function paid(from, to, units, at) {
  return { kind: "payment", from, to, units, currency: "USD", at };
}

export const debts = (lines) =>
  settlingOf(lines).map(({ from, to, units }) => `${from} ${to} ${units}`);

export const wins = (lines) => standings(tallyOf(lines)).map(({ name, wins }) => `${name} ${wins}`);

/** A function that gives whole numbers below its argument, by Park and Miller's generator. */
export function seeded(seed) {
  let state = seed * 7919 + 1;
  return (below) => (state = (state * 48271) % 2147483647) % below;
}
