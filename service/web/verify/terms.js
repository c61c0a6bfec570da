// A game's terms in words, for a player to read before they give up their seed.
import { inSentence, list } from "./sentences.js";
import { codeOf, money } from "./money.js";

/** @param {NonNullable<Api["Stakes"]>} stakes */
export function describeStakes({ chip_value, currency, fee_basis_points, fee_cap }) {
  /** @param {number} units */
  const amount = (units) => money(units, codeOf(currency) ?? inSentence(currency));
  const cap = fee_cap ? `, up to ${amount(fee_cap)}` : "";
  const fee = fee_basis_points
    ? `The house keeps ${fee_basis_points / 100}% of the prize${cap}.`
    : "There is no fee.";
  return `A chip is worth ${amount(chip_value)}. ${fee}`;
}

/** @param {Api["State"]} start */
export function describeTerms({ rules, players, stakes, opening, current_seat, carried_pot }) {
  const names = players.map(({ name }) => inSentence(name));
  const buyIns = players.map(({ chips }, seat) => `${names[seat]} ${chips}`);
  return [
    `The game is ${Object.values(rules).join(", with ").replaceAll("_", " ")}.`,
    `Chips: ${list(buyIns)}.${carried_pot ? ` The pot starts with ${carried_pot}.` : ""}`,
    stakes ? describeStakes(stakes) : "There are no stakes.",
    opening ? "A roll-off decides who starts." : `${names[current_seat]} starts.`,
  ];
}
