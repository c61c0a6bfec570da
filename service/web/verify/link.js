// Finding the record in a link that has come through mail or chat. `cli/links.py` does the same.

/**
 * What the link's fragment may have been, likeliest first. Empty if `text` is no link.
 * DEFLATE marks its own end, so a guess cannot make up for content that was really lost.
 * @param {string} text
 * @returns {string[]}
 */
export function fragmentsIn(text) {
  // Whatever follows the base64url, such as a full stop or `&utm_source=x`, is not part of it.
  const found = /^[^{]*?(?:#|%23)([\w-][\w\s-]*)/.exec(text)?.[1];
  if (found === undefined) return [];
  // Mail may wrap a long link over several lines.
  const words = found.trim().split(/\s+/);
  // Chat takes a final `_` for the end of italics, and drops it.
  return [...new Set([words[0], words.join("")])].flatMap((fragment) => [
    fragment,
    `${fragment}_`,
    `${fragment}__`,
  ]);
}
