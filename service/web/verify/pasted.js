// Finding a record or a key inside the message that it came in. `cli/pasted.py` does the same.
import { CannotCheck } from "./cannot-check.js";
import { QUOTING, fragmentsIn, isJson } from "./link.js";

// Every state has this field, and other JSON in a message hardly does.
const SIGN_OF_A_GAME = '"phase"';
// A game's link is far longer, and a hashtag is shorter.
const SHORTEST_LINK = 200;

/**
 * The JSON of the one game in a message. Undefined if there is none, or the text is JSON already.
 * @type {(message: string, source: string) => string | undefined}
 */
export function recordIn(message, source) {
  if (isJson(message)) return undefined;
  const [record, another] = recordsIn(message);
  if (another)
    throw new CannotCheck(`${source} holds several records or states. Give one at a time.`);
  return record;
}

/** @param {string} message */
function recordsIn(message) {
  const objects = [...outermostObjects(message.replace(QUOTING, ""))];
  return new Set(objects.filter((text) => text.includes(SIGN_OF_A_GAME)));
}

/**
 * An object that is cut off gives nothing, not even the whole objects inside it.
 * @param {string} text
 */
function* outermostObjects(text) {
  const opening = /\{\s*"/g;
  const stringOrBrace = /"[^"\\]*(?:\\.[^"\\]*)*"?|[{}]/g;
  for (let first; (first = opening.exec(text)); opening.lastIndex = stringOrBrace.lastIndex) {
    stringOrBrace.lastIndex = first.index + 1;
    for (let depth = 1; depth > 0;) {
      const [token] = stringOrBrace.exec(text) ?? [];
      if (!token) return;
      if (token === "{") depth++;
      if (token === "}") depth--;
    }
    yield text.slice(first.index, stringOrBrace.lastIndex);
  }
}

/**
 * Each different key in a message.
 * @param {string} message
 */
export function keysIn(message) {
  const text = message
    .replace(QUOTING, "")
    .replace(/\p{Cf}/gu, "")
    .toLowerCase();
  // Mail may wrap a key, and people may write one in groups.
  const readings = [
    text,
    text
      .split("\n")
      .map((line) => line.trim())
      .join(""),
    text.replace(/\s/g, ""),
  ];
  const found = readings.map((reading) => reading.split(/[^0-9a-z]+/).filter(isKey));
  return [...new Set(found.find((keys) => keys.length))];
}

/** @param {string} word */
const isKey = (word) => /^[0-9a-f]{64}$/.test(word);

/**
 * A key that comes with a game does not count, since whoever sent the game chose it.
 * @param {string} message
 */
export const holdsOnlyKeys = (message) =>
  keysIn(message).length > 0 &&
  !/"(phase|seal|players)\\*"/.test(message) &&
  !fragmentsIn(message)
    .flat()
    .some((fragment) => fragment.length >= SHORTEST_LINK);

/**
 * Whether there is a key in a game's message, apart from the record, which is full of hex.
 * @param {string} message
 */
export function holdsKeyBesideGame(message) {
  const [record = "\0"] = recordsIn(message);
  return keysIn(message.replace(QUOTING, "").replaceAll(record, " ")).length > 0;
}
