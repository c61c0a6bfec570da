// Houses' keys: reading one as it was pasted, and remembering those that have matched a game.
import { CannotCheck } from "./cannot-check.js";
import { keysIn } from "./pasted.js";

const NAME = "left-center-right house key";

/**
 * A seed, less the spaces, quotes or full stop that came with it.
 * @param {string} pasted
 */
export const bare = (pasted) =>
  pasted.replace(/[\s\p{Cf}]/gu, "").replace(/^[^\w-]+|[^\w-]+$/g, "");

/** @param {string} pasted */
export function readKey(pasted) {
  const keys = keysIn(pasted);
  if (keys.length === 1) return keys[0];
  if (keys.length > 1) {
    throw new CannotCheck(
      `This holds ${keys.length} different keys. Which is the house’s? Give that one alone.`,
    );
  }
  throw new CannotCheck("The house’s key must be 64 characters, each 0 to 9 or a to f.");
}

/** @returns {string[]} */
export function knownKeys() {
  try {
    return localStorage.getItem(NAME)?.match(/[0-9a-f]{64}/g) ?? [];
  } catch {
    return [];
  }
}

/** @type {(key: string, isKnown: boolean) => void} */
export function setKnown(key, isKnown) {
  const others = knownKeys().filter((known) => known !== key);
  try {
    localStorage.setItem(NAME, (isKnown ? [...others, key] : others).join(" "));
  } catch {
    // Storage is blocked, so the player enters it again next time.
  }
}

/**
 * The key to hold a game to. Those that were typed for this check come before those remembered.
 * @type {(start: Api["State"], typed: string[], known: string[]) => {key?: string, isStranger: boolean}}
 */
export function keyFor({ seal }, typed, known) {
  const trusted = typed.length ? typed : known;
  const key = trusted.find((each) => each === seal?.public_key);
  return { key, isStranger: !key && trusted.length > 0 };
}
