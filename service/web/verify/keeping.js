// What a player keeps under one house's key. It is a stored format: see docs/platforms.md.

/**
 * @typedef {{seed: string, hash: string}} Secret
 * @typedef {"won" | "lost" | "calledOff" | "unfinished"} Outcome
 *
 * @typedef {object} Game One whose seed was given up.
 * @property {Secret} secret
 * @property {number} seat
 * @property {Api["State"]} start
 * @property {Api["State"]} seen The state with the highest step.
 * @property {Api["State"]} [end] The first that was valid, or else the last that was signed.
 * @property {Outcome} outcome
 *
 * @typedef {{version: 1, promised: Secret[], games: Game[]}} Kept Each list has its oldest first.
 * @typedef {Pick<Storage, "getItem" | "setItem">} Store
 */

export const MOST_GAMES = 100;
const MOST_PROMISES = 20;

/** @type {(storage: Store, name: string) => Kept} */
export function read(storage, name) {
  const kept = JSON.parse(storage.getItem(name) ?? "null") ?? {
    version: 1,
    promised: [],
    games: [],
  };
  if (kept.version !== 1)
    throw new Error("What is stored has a form that this page does not know.");
  return kept;
}

/** @type {(storage: Store, name: string, kept: Kept) => void} */
export function write(storage, name, { promised, games }) {
  // An unfinished game may be the only evidence of a stake, so the finished ones go first.
  const finished = games.filter(({ outcome }) => outcome !== "unfinished");
  const dropped = new Set(
    [...finished, ...games.filter((game) => !finished.includes(game))].slice(
      0,
      Math.max(0, games.length - MOST_GAMES),
    ),
  );
  const text = JSON.stringify({
    version: 1,
    promised: promised.slice(-MOST_PROMISES),
    games: games.filter((game) => !dropped.has(game)),
  });
  storage.setItem(name, text);
  if (storage.getItem(name) !== text)
    throw new Error("The storage did not keep what it was given.");
}
