// What a `Player` on this site has kept of a game, so that the page need not ask for it.
import { keyOf, read } from "./keeping.js";
import { holdsKeyBesideGame } from "./pasted.js";
import { canonical } from "./record.js";
import { verify } from "./verdict.js";

/**
 * Failing the game itself, it is the game that the same house first made from the same seed.
 * @param {Api["State"]} start As the record has it.
 */
export async function ownCopyOf({ seal, players }) {
  const games = await keptGames(seal?.public_key);
  const hashes = players.map(({ seed_hash }) => seed_hash);
  const game =
    games.find(({ start }) => start.seal?.game_id === seal?.game_id) ??
    games.find((game) => keyOf(game) === seal?.public_key && hashes.includes(game.secret.hash));
  return game && { key: keyOf(game), start: game.start, seen: game.seen, hash: game.secret.hash };
}

/** @param {string | null} [key] */
async function keptGames(key) {
  try {
    return (await read(localStorage, key ? [key] : [])).games;
  } catch {
    // Storage is blocked or damaged, so the page goes by what the player enters.
    return [];
  }
}

/**
 * What the player holds: whatever they entered, and for the rest their own copy.
 * @template {{typedKeys: string[], start?: Api["State"], seen?: Api["State"], seedHash?: string}} T
 * @param {T} entered
 * @param {Awaited<ReturnType<typeof ownCopyOf>>} copy
 */
export function withOwnCopy(entered, copy) {
  if (!copy) return entered;
  return {
    typedKeys: entered.typedKeys.length ? entered.typedKeys : [copy.key],
    start: entered.start || copy.start,
    seen: entered.seen || copy.seen,
    seedHash: entered.seedHash || copy.hash,
    isKept: !entered.typedKeys.length,
  };
}

/**
 * What the player should know of the message itself, since the verdict goes by what they hold.
 * @param {string} message
 * @param {Api["VerifyRequest"]} given The record in it.
 * @param {Api["State"]} start The one that is checked.
 */
export const aboutTheMessage = (message, given, start) => ({
  hasOtherStart: canonical(given.start) !== canonical(start),
  cameWithKey: holdsKeyBesideGame(message),
});

/**
 * The player's own latest state takes the place of the link's. But the link's may be of another
 * step, so it is checked too.
 * @param {Api["VerifyRequest"]} record With the player's own states in it.
 * @param {Api["VerifyRequest"]} given As the link has it.
 */
export async function verifyWithBoth(record, given) {
  const own = { record, verdict: await verify(record), hasOtherSeen: false };
  const isSame = !given.seen || canonical(given.seen) === canonical(record.seen);
  if (isSame || !own.verdict.valid) return own;
  const linked = { ...record, seen: given.seen };
  const verdict = await verify(linked);
  // A signed state that the game never reached is proof against the house, whoever holds it.
  if (verdict.reason === "seen_mismatch" && verdict.signed_by)
    return { ...own, record: linked, verdict };
  return { ...own, hasOtherSeen: !verdict.valid };
}
