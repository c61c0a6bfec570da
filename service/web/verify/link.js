// A game's link: making one, and finding one in mail or chat. `cli/links.py` finds them the same way.
import { platform } from "./platform.js";

export const QUOTING = /^[ \t>]*>/gm;
// Base64url, with any line breaks and escapes that mail or chat has added.
const FRAGMENT = /(?:#|%23)\s*([\w\\%-][\w\s\\%-]*)/g;
const MOST_LINKS = 30;

/**
 * For each `#` in `text`, what its fragment may have been, likeliest first.
 * DEFLATE and JSON mark their own ends, so a guess cannot make up for content that was really lost.
 * @param {string} text
 */
export function fragmentsIn(text) {
  const found = [...text.replace(QUOTING, "").matchAll(FRAGMENT)].map(([, rest]) => rest);
  const longest = found.sort((one, other) => other.length - one.length).slice(0, MOST_LINKS);
  return longest.map((rest) => guesses(rest.trim().split(/\s+/)));
}

/** @param {string[]} words */
function guesses(words) {
  // Mail may wrap a link. It then ends at, or just before, the first line of another length.
  const odd = words.findIndex((word, place) => place > 1 && word.length !== words[1].length);
  const ends = [1, 2, odd, odd + 1, words.length].filter((end) => end > 0);
  const fragments = new Set(ends.map((end) => unescaped(words.slice(0, end).join(""))));
  // Chat takes a final `_` for the end of italics, and drops it.
  return [...fragments].flatMap((fragment) => [fragment, `${fragment}_`, `${fragment}__`]);
}

/**
 * An encoder may write `_` as `%5F`, and Markdown as `\_`. Whatever follows the base64url is dropped.
 * @param {string} fragment
 */
const unescaped = (fragment) =>
  fragment
    .replace(/%[0-7][0-9a-f]/gi, decodeURIComponent)
    .replace(/\\([_-])/g, "$1")
    .split(/[^\w-]/, 1)[0];

/**
 * The fragment of a record's link.
 * @param {object} record
 */
export async function pack(record) {
  const bytes = await platform.deflate(new TextEncoder().encode(JSON.stringify(record)));
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * The text of each different game that a message's links hold whole.
 * @param {string[][]} links As `fragmentsIn` gives them.
 * @param {(fragment: string) => Promise<string | undefined>} inflate
 */
export async function gamesIn(links, inflate) {
  /** @type {Set<string>} */
  const games = new Set();
  for (const fragments of links) {
    for (const fragment of fragments) {
      const text = await inflate(fragment);
      // By chance, a wrong guess may inflate too.
      if (!text || !isJson(text)) continue;
      games.add(text);
      break;
    }
  }
  return [...games];
}

/** @param {string} text */
export function isJson(text) {
  try {
    JSON.parse(text.trim());
    return true;
  } catch {
    return false;
  }
}
