// What sets each variant apart, as in `game/variants.py`. No other file of this page names one.

/**
 * @typedef {object} Ending The game ends once this few players hold chips.
 * @property {number} holders
 * @property {string} reason
 * @property {boolean} hasWinner The winner is the holder, or failing one, the roller.
 *
 * @typedef {object} Variant
 * @property {Api["Face"][]} faces The face of each die value, 1 to 6.
 * @property {Ending | null} ending
 * @property {boolean} hasFinalRoll A lone holder has not won yet, and wins by rolling only dots.
 */

/** @type {Variant} */
const CLASSIC = {
  faces: ["dot", "dot", "dot", "left", "center", "right"],
  ending: { holders: 1, reason: "last_holder", hasWinner: true },
  hasFinalRoll: false,
};

/** @type {Record<Api["VariantId"], Variant>} */
export const VARIANTS = {
  classic: CLASSIC,
  wild: { ...CLASSIC, faces: ["wild", "dot", "dot", "left", "center", "right"] },
  last_chip_wins: { ...CLASSIC, ending: { holders: 0, reason: "last_chip", hasWinner: true } },
  dots_to_win: { ...CLASSIC, ending: null, hasFinalRoll: true },
};

/**
 * How a game can end under the house rule `dot_out`.
 * @type {Ending}
 */
export const POT_CARRIED = { holders: 0, reason: "pot_carried", hasWinner: false };

/** @param {Api["Rules"]} rules */
export const hasWilds = ({ variant }) => VARIANTS[variant].faces.includes("wild");
