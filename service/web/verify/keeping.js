// What a player keeps. It is a stored format, which every later release must open.
import { readOwnState } from "./record.js";

/**
 * @typedef {{seed: string, hash: string}} Secret
 * @typedef {"won" | "lost" | "calledOff" | "unfinished"} Outcome
 * @typedef {Record<Outcome, number>} Counts
 *
 * @typedef {object} Game One whose seed was given up.
 * @property {Secret} secret
 * @property {number} seat
 * @property {string} [date] When it was accepted. Version 1 did not keep this.
 * @property {Api["State"]} start
 * @property {Api["State"]} seen The state with the highest step.
 * @property {Api["State"]} [end] The first that was valid, or else the last that was signed.
 * @property {Outcome} outcome
 *
 * @typedef {object} Kept One item for all keys, so that one write spends a seed for all of them.
 * @property {2} version
 * @property {number} revision How often it has been written.
 * @property {Secret[]} promised The oldest first.
 * @property {Game[]} games The oldest first.
 * @property {Record<string, Counts>} dropped For each key, the games that there was no room for.
 * @property {string[]} imported The keys whose item of version 1 has been taken in.
 *
 * @typedef {object} Store
 * @property {(name: string) => string | null | undefined | Promise<string | null | undefined>} getItem
 * @property {(name: string, text: string) => unknown} setItem
 */

const NAME = "left-center-right player";
const MOST_PROMISES = 20;
export const MOST_GAMES = 100;
// A fifth of a site's `localStorage`, and half of what Android's AsyncStorage can read as one item.
export const MOST_CHARACTERS = 1_000_000;

/** @returns {Counts} */
export const noGames = () => ({ won: 0, lost: 0, calledOff: 0, unfinished: 0 });

/** @param {Game} game */
export const keyOf = ({ start }) => start.seal?.public_key ?? "";

/**
 * Throws if anything is damaged, so that it is never written over.
 * @type {(storage: Store, keys: string[]) => Promise<Kept>}
 */
export async function read(storage, keys) {
  const blank = { version: 2, revision: 0, promised: [], games: [], dropped: {}, imported: [] };
  const kept = checked(JSON.parse((await storage.getItem(NAME)) ?? JSON.stringify(blank)), 2);
  // Version 1 had an item for each key.
  for (const key of keys.filter((key) => !kept.imported.includes(key))) {
    const text = await storage.getItem(`${NAME} ${key}`);
    if (text === null || text === undefined) continue;
    const { promised, games } = checked(
      { revision: 0, dropped: {}, imported: [], ...JSON.parse(text) },
      1,
    );
    kept.promised.unshift(...promised);
    kept.games.unshift(...games);
    kept.imported.push(key);
  }
  return kept;
}

/** @type {(item: any, version: number) => Kept} */
function checked(item, version) {
  /** @param {any} secret */
  const isSecret = ({ seed, hash }) => typeof seed === "string" && typeof hash === "string";
  /** @param {any} counts */
  const areCounts = (counts) => Object.keys(noGames()).every((o) => Number.isInteger(counts[o]));
  /** @param {any} game */
  const isGame = ({ secret, seat, outcome, start, end = start, seen }) =>
    isSecret(secret) &&
    Object.hasOwn(noGames(), outcome) &&
    start.players[seat] &&
    [start, end, seen].every((state) => readOwnState(state, "What is stored", "state").seal);

  for (const game of item.games) game.seen ??= game.end;
  const isWhole =
    item.version === version &&
    Number.isInteger(item.revision) &&
    Array.isArray(item.imported) &&
    item.promised.every(isSecret) &&
    item.games.every(isGame) &&
    Object.values(item.dropped).every(areCounts);
  if (!isWhole) throw new Error("What is stored is damaged, or is from a later release.");
  return item;
}

/**
 * @param {Store} storage
 * @param {Kept} kept
 * @param {Game} [inHand] The game that has just changed, which is never dropped.
 */
export async function write(storage, kept, inHand) {
  const surplus = surplusOf(kept.games, inHand);
  for (const game of surplus) (kept.dropped[keyOf(game)] ??= noGames())[game.outcome]++;
  kept.revision++;
  const text = JSON.stringify({
    ...kept,
    promised: kept.promised.slice(-MOST_PROMISES),
    games: kept.games.filter((game) => !surplus.has(game)).map(compact),
  });
  await storage.setItem(NAME, text);
  if ((await storage.getItem(NAME)) !== text)
    throw new Error("The storage did not keep what it was given.");
}

/** @param {Game} game The latest state of a finished game is its end, and is not stored twice. */
const compact = (game) =>
  game.seen.seal?.signature === game.end?.seal?.signature ? { ...game, seen: undefined } : game;

/** @type {(games: Game[], inHand?: Game) => Set<Game>} */
function surplusOf(games, inHand) {
  // An unfinished game may be the only evidence of a stake, so it is the last to go.
  /** @param {Game} game */
  const worth = (game) => (game === inHand ? 2 : game.outcome === "unfinished" ? 1 : 0);
  const dearestFirst = [2, 1, 0].flatMap((each) =>
    games.filter((g) => worth(g) === each).reverse(),
  );
  /** @type {Record<string, number>} */
  const gamesByKey = {};
  const surplus = new Set();
  // The rest is for the promises and the counts.
  let room = MOST_CHARACTERS * 0.99;
  for (const game of dearestFirst) {
    const [key, size] = [keyOf(game), JSON.stringify(compact(game)).length];
    gamesByKey[key] = (gamesByKey[key] ?? 0) + 1;
    if (gamesByKey[key] > MOST_GAMES || size > room) surplus.add(game);
    else room -= size;
  }
  return surplus;
}
