// A player's history: the counts for all time, and an entry for each game that is still kept.
import { keyOf, noGames } from "./keeping.js";
import { pack } from "./link.js";
import { settle } from "./rules.js";

/** @import { Game, Kept, Outcome } from "./keeping.js" */

/**
 * @typedef {object} Entry
 * @property {string} id
 * @property {number} seat
 * @property {Outcome} outcome
 * @property {string[]} others
 * @property {boolean} blamed
 * @property {string[]} [missing]
 * @property {string} [date]
 * @property {number} [net]
 * @property {string} [currency]
 * @property {string} [link]
 */

/**
 * @param {Kept} kept
 * @param {string[]} keys
 * @param {string} [page]
 */
export async function historyOf({ games, dropped }, keys, page) {
  const counts = noGames();
  const own = games.filter((game) => keys.includes(keyOf(game))).reverse();
  for (const outcome of /** @type {Outcome[]} */ (Object.keys(counts))) {
    counts[outcome] = own.filter((game) => game.outcome === outcome).length;
    for (const key of keys) counts[outcome] += dropped[key]?.[outcome] ?? 0;
  }
  return { ...counts, games: await Promise.all(own.map((game) => entryOf(game, page))) };
}

/** @type {(game: Game, page?: string) => Promise<Entry>} */
async function entryOf(game, page) {
  const { start, seen, end = seen, seat, outcome, date } = game;
  const record = { start, end, seen, public_key: keyOf(game) };
  // Only a valid end has an outcome, and no other may speak of money.
  const payouts = outcome === "unfinished" ? undefined : settle(/** @type {any} */ (end)).payouts;
  const missing = end.players.filter(({ seed_hash, seed }) => seed_hash && !seed);
  return {
    id: start.seal?.game_id ?? "",
    seat,
    outcome,
    others: start.players.filter((_, other) => other !== seat).map(({ name }) => name),
    blamed: end.no_winner === "void" && !end.players[seat]?.seed,
    ...(end.no_winner === "void" && missing.length && { missing: missing.map(({ name }) => name) }),
    ...(date && { date }),
    ...(payouts && { net: payouts[seat].net }),
    ...(start.stakes && { currency: start.stakes.currency }),
    ...(page && { link: `${page.split("#")[0]}#${await pack(record)}` }),
  };
}
