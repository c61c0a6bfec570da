// Brings a game that an earlier release saved up to date.
import { DECIMALS } from "./verify/currencies.js";

export const SAVE_VERSION = 2;
const MOST_CHIP_VALUE = 1e12;

/**
 * @typedef {{state: Api["State"], lastRoll?: {inRollOff?: boolean, purpose?: string}}} Moment
 * @typedef {Moment & {version?: number, start?: Api["State"], earlier: Moment[]}} Game The parts that change.
 */

/** @type {(game: Game) => Game} */
export function upgraded(game) {
  if (game.version) return game;
  return {
    ...game,
    ...upgradedMoment(game),
    version: SAVE_VERSION,
    start: game.start && repriced(game.start),
    earlier: game.earlier.map(upgradedMoment),
  };
}

/** @type {(moment: Moment) => Moment} */
const upgradedMoment = ({ state, lastRoll, ...rest }) => ({
  ...rest,
  state: repriced(state),
  lastRoll: lastRoll?.inRollOff ? { ...lastRoll, purpose: "opening" } : lastRoll,
});

/**
 * Release 1.1.0 counted in the digits that this browser shows, such as whole forints, and not in
 * ISO 4217's minor units.
 * @param {Api["State"]} state
 * @returns {Api["State"]}
 */
function repriced(state) {
  const { currency = "", chip_value = 0 } = state.stakes ?? {};
  if (!/^[A-Z]{3}$/.test(currency)) return state;
  const shown =
    new Intl.NumberFormat("en", { style: "currency", currency }).resolvedOptions()
      .maximumFractionDigits ?? 0;
  const more = (DECIMALS.get(currency) ?? NaN) - shown;
  const worth = more < 0 ? chip_value / 10 ** -more : chip_value * 10 ** more;
  // An amount that minor units cannot hold keeps its own unit, under a label that says which.
  const label = shown ? `${currency}/${10 ** shown}` : `whole ${currency}`;
  const change =
    Number.isInteger(worth) && worth <= MOST_CHIP_VALUE
      ? { chip_value: worth }
      : { currency: label };
  return { ...state, stakes: { ...state.stakes, currency, chip_value, ...change } };
}
