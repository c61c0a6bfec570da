// Brings a game that an earlier release saved up to date.
import { bringingIn } from "../shared/evening/lines.js";
import { DECIMALS } from "../verify/currencies.js";

/** @import { Line } from "../shared/evening/lines.js" */
/** @import { Tally } from "../shared/evening/tally.js" */

export const SAVE_VERSION = 3;
const MOST_CHIP_VALUE = 1e12;

/**
 * @typedef {{state: Api["State"], lastRoll?: {inRollOff?: boolean, purpose?: string}}} Moment
 * @typedef {object} Totals What version 2 kept of an evening.
 * @property {Tally} [tally] As it stood before the game on the table.
 * @property {boolean} [potGivenBack] Since that game.
 * @property {boolean} [isUncounted] The evening was started afresh after that game.
 * @typedef {Moment & Totals & {version?: number, start?: Api["State"], earlier: Moment[], evening?: Line[], movedAt?: number}} Game
 */

/** @type {(game: Game) => Game & {evening: Line[]}} */
export function upgraded(game) {
  if (!game.version) return upgraded(toVersion2(game));
  const { evening = [], ...rest } = game.version === 2 ? toVersion3(game) : game;
  // Without this, calling last week's game off today would make it one of tonight's.
  const dated = evening.map((line) =>
    line.kind === "game" && line.isCurrent ? { startedAt: game.movedAt ?? 0, ...line } : line,
  );
  return { ...rest, evening: dated };
}

/** @type {(game: Game) => Game} */
const toVersion2 = (game) => ({
  ...game,
  ...upgradedMoment(game),
  version: 2,
  start: game.start && repriced(game.start),
  earlier: game.earlier.map(upgradedMoment),
});

/**
 * The totals become one line. The game counts for money even with a computer in it, as it did then.
 * @type {(game: Game) => Game}
 */
function toVersion3({ tally, potGivenBack, isUncounted, ...game }) {
  const { state } = game;
  /** @type {Line[]} */
  const evening = [];
  if (tally?.names.length) evening.push({ kind: "earlier", ...tally });
  if (tally?.pot && !state.carried_pot) evening.push({ kind: "pot_back" });
  if (state.carried_pot && !tally?.pot) evening.push(bringingIn(sharedEqually(state)));
  evening.push({ kind: "game", state, isCurrent: true });
  if (potGivenBack) evening.push({ kind: "pot_back" });
  return { ...game, version: 3, evening: isUncounted ? [] : evening };
}

/**
 * Release 1.1.0 did not keep who paid a carried pot, so the game's players share that.
 * @param {Api["State"]} state
 */
function sharedEqually({ players, stakes, carried_pot }) {
  const names = players.map(({ name }) => name);
  /** @param {number} seat */
  const shareOf = (seat) => Math.ceil(((carried_pot ?? 0) - seat) / names.length) || 0;
  const shares = names.map((name, seat) => ({ name, chips: shareOf(seat) }));
  return { shares, players: names, stakes };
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
