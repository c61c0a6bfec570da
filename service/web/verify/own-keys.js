// The keys that a player enters as the house's.
import { CannotCheck } from "./cannot-check.js";
import { readKey } from "./keys.js";
import { holdsOnlyKeys, keysIn } from "./pasted.js";

/** A message may hold a seed or a stranger's key too, so the player must vouch for them all. */
export class SeveralKeys extends CannotCheck {}

export const KEY_BESIDE_THE_GAME =
  "A key that comes with a game proves nothing, since whoever sent the game could have made both. Get the house’s key from its own site.";

/**
 * @param {string} typed
 * @param {string} [vouchedFor] The text of which the player said that all its keys are the house's.
 */
export function readOwnKeys(typed, vouchedFor) {
  const keys = keysIn(typed);
  if (keys.length && !holdsOnlyKeys(typed)) throw new CannotCheck(KEY_BESIDE_THE_GAME);
  if (keys.length < 2) return typed ? [readKey(typed)] : [];
  if (typed === vouchedFor) return keys;
  throw new SeveralKeys(
    `This holds ${keys.length} different keys. Which is the house’s? Give that one alone or, if the house has published them all, say so.`,
  );
}
