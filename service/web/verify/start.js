// The first state of a sealed game: whether it is one, and what its terms are.
// `fairness/warnings.py` gives the command the same warnings.
import { canonical } from "./record.js";
import { newGame } from "./rules.js";
import { hasWilds } from "./variants.js";

/**
 * What a player agrees to, spelled as in a request for a new game.
 * @typedef {object} Terms
 * @property {Api["Rules"] | null} [rules] `classic` by default.
 * @property {Api["Stakes"] | null} [stakes] None by default.
 * @property {number | null} [chips] Their own buy-in: 3 by default.
 */

/** @type {{rules: Api["Rules"], chips: number}} */
export const USUAL_TERMS = { rules: { variant: "classic" }, chips: 3 };

/** A sentence for each term that is legal and favors someone. */
export const WARNINGS = Object.freeze({
  unequal_buy_ins:
    "The buy-ins are unequal. One chip has nearly the chance of three, so the smallest buy-in is the best bet.",
  first_seat_chosen:
    "The house chose who starts, with no roll-off. Some seats are better than others.",
  leaving_allowed:
    "Players can be taken out of this game, and the house can time that to suit itself.",
  takes_can_be_steered:
    "This game has choices. The house can see the dice to come, and choose best for a seat of its own.",
});
const NO_SEED = "No player gave a seed, so the house alone chose the dice.";
const SOMEONE_LEFT = "A player was taken out, which may have changed who won.";

/** @type {Record<string, unknown>} To name one of these is the same as to leave it out. */
const DEFAULTS = { three_wilds: "win", final_roll: "three_dice", fee_basis_points: 0 };

/** @param {Api["State"]} state */
export function isStart({ seal, ...state }) {
  const made = newGame(/** @type {any} */ (state));
  return Boolean(seal) && !seal?.server_seed && canonical(state) === canonical(made);
}

/** @param {Api["State"]} start */
export function warningsOf({ players, opening, seal, rules }) {
  const applies = {
    unequal_buy_ins: players.some(({ chips }) => chips !== players[0].chips),
    first_seat_chosen: !opening,
    leaving_allowed: seal?.allow_leaving,
    takes_can_be_steered: hasWilds(rules),
  };
  const codes = /** @type {(keyof typeof WARNINGS)[]} */ (Object.keys(WARNINGS));
  return codes.filter((code) => applies[code]);
}

/**
 * The warnings on a game's terms, and on how it went, in words.
 * @param {Pick<Api["VerifyRequest"], "start" | "end">} record
 */
export function warningsOn({ start, end }) {
  const sentences = warningsOf(start).map((code) => String(WARNINGS[code]));
  if (!start.players.some(({ seed_hash }) => seed_hash)) sentences.push(NO_SEED);
  if (end.players.some(({ gone_since }) => gone_since)) sentences.push(SOMEONE_LEFT);
  return sentences;
}

/**
 * The first of the agreed terms that this start does not keep, in a word.
 * @type {(start: Api["State"], seat: number, agreed: Terms) => string | undefined}
 */
export function otherTerm(start, seat, { rules, stakes, chips }) {
  if (meaning(start.rules) !== meaning(rules ?? USUAL_TERMS.rules)) return "rules";
  if (meaning(start.stakes) !== meaning(stakes)) return "stakes";
  return start.players[seat].chips === (chips ?? USUAL_TERMS.chips) ? undefined : "chips";
}

/** @param {object | null} [terms] */
function meaning(terms) {
  const given = Object.entries(terms ?? {}).filter(
    ([name, value]) => value !== null && value !== DEFAULTS[name],
  );
  return canonical(Object.fromEntries(given));
}

/**
 * As against one game in which the id or the commitment was edited.
 * @type {(one: Api["State"], other: Api["State"]) => boolean}
 */
export const areTwoGames = ({ seal: one }, { seal: other }) =>
  Boolean(one && other && one.game_id !== other.game_id && one.commitment !== other.commitment);

/**
 * A start of another game fails these two checks, whose own words would blame the house.
 * @type {(record: Api["VerifyRequest"], failure: {reason: string, message: string}) => string}
 */
export function whyInvalid({ start, end }, { reason, message }) {
  const isMixUp =
    ["bad_signature", "commitment_mismatch"].includes(reason) && areTwoGames(start, end);
  return isMixUp ? "The start is of another game than the end." : message;
}

/**
 * The seats of `start` whose seed is promised in another game too.
 * @type {(start: Api["State"], other: Api["State"]) => number[]}
 */
export function seatsInBoth(start, other) {
  if (!areTwoGames(start, other)) return [];
  const hashes = other.players.flatMap(({ seed_hash }) => seed_hash ?? []);
  return start.players.flatMap(({ seed_hash }, seat) =>
    hashes.includes(seed_hash ?? "") ? seat : [],
  );
}
