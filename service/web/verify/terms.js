// A game's terms in words, for a player to read before they give up their seed.
import { codeOf, money } from "./money.js";
import { settle } from "./rules.js";
import { inSentence, list } from "./sentences.js";
import { USUAL_TERMS } from "./start.js";

/** @import { Terms } from "./start.js" */
/** @typedef {Exclude<keyof Api["Rules"], "variant">} HouseRule */

/**
 * Each house rule's sentence, from its value. `cli/findings.py` has the same for the command.
 * @type {Record<HouseRule, (value: unknown) => string>}
 */
const RULE_WORDS = {
  three_wilds: (value) =>
    value === "take_pot" ? "Three wilds take the pot." : "Three wilds win at once.",
  final_roll: (value) =>
    value === "dot_out"
      ? "The last player with chips must roll only dots, or nobody wins."
      : "The last player with chips needs three dots.",
};

/**
 * 1100 of USD is `$11.00`, and of anything that is no currency code, `1,100 coins`.
 * @type {(units: number, currency: string, options?: {signed?: boolean}) => string}
 */
export function formatAmount(units, currency, { signed } = {}) {
  if (!signed || units <= 0) return money(units || 0, labelOf(currency));
  // React Native has no working `signDisplay`. A plus goes wherever the locale puts its minus.
  return money(-units, labelOf(currency)).replace(/[-\u2212]/, "+");
}

/** @param {string} currency `money` must know `points` to write "1 point". */
const labelOf = (currency) =>
  codeOf(currency) ?? (currency === "points" ? currency : inSentence(currency));

/** @param {Terms["stakes"]} stakes */
export function describeStakes(stakes) {
  if (!stakes) return "There are no stakes.";
  const { chip_value, currency, fee_basis_points, fee_cap } = stakes;
  const cap = fee_cap ? `, up to ${formatAmount(fee_cap, currency)}` : "";
  const fee = fee_basis_points
    ? `The house keeps ${fee_basis_points / 100}% of the prize${cap}.`
    : "There is no fee.";
  return `A chip is worth ${formatAmount(chip_value, currency)}. ${fee}`;
}

/** @param {Api["Rules"]} rules */
function describeRules(rules) {
  const names = /** @type {HouseRule[]} */ (Object.keys(RULE_WORDS));
  const played = names.filter((name) => (rules[name] ?? null) !== null);
  const sentences = played.map((name) => RULE_WORDS[name](rules[name]));
  return [`The game is ${rules.variant.replaceAll("_", " ")}.`, ...sentences].join(" ");
}

/** @type {(game: Terms | Api["State"]) => string[]} The terms on offer, or those of a start. */
export function describeTerms(game) {
  const [rules, stakes] = [game.rules ?? USUAL_TERMS.rules, describeStakes(game.stakes)];
  if (!("players" in game)) {
    const chips = game.chips ?? USUAL_TERMS.chips;
    return [describeRules(rules), `You start with ${chips} chip${chips > 1 ? "s" : ""}.`, stakes];
  }
  const { players, opening, current_seat, carried_pot } = game;
  const names = players.map(({ name }) => inSentence(name));
  const buyIns = players.map(({ chips }, seat) => `${names[seat]} ${chips}`);
  return [
    describeRules(rules),
    `Chips: ${list(buyIns)}.${carried_pot ? ` The pot starts with ${carried_pot}.` : ""}`,
    stakes,
    opening ? "A roll-off decides who starts." : `${names[current_seat]} starts.`,
  ];
}

/**
 * What a player risks and can win: on these terms among so many `players`, or at a state's `seat`.
 * @type {(game: Terms | Api["State"], place: {players?: number, seat?: number}) => string[]}
 */
export function describeBet(game, { players: count, seat }) {
  const [winner_seat, table] = "players" in game ? [seat, game] : [0, tableOf(game, count)];
  if (winner_seat === undefined || !table.players[winner_seat])
    throw new TypeError("Give a state with one of its seats, or terms with a number of players.");
  if (!game.stakes) return ["No money is at stake."];
  const end = { ...table, no_winner: undefined, result: { winner_seat } };
  const won = settle(/** @type {any} */ (end)).payouts[winner_seat];
  const { currency } = game.stakes;
  const [stake, prize, gain] = [won.paid_in, won.paid_out, Math.abs(won.net)].map((units) =>
    formatAmount(units, currency),
  );
  return [
    `You put in ${stake}, and you can lose all of it.`,
    `If you win among ${table.players.length} players, you get ${prize}, which is a ${won.net < 0 ? "loss" : "gain"} of ${gain}.`,
  ];
}

/** @type {(terms: Terms, count?: number) => {players: object[]}} */
const tableOf = (terms, count = 0) => ({
  ...terms,
  players: Array(count).fill({ starting_chips: terms.chips ?? USUAL_TERMS.chips }),
});
