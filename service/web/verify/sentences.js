// Putting the house's text into this folder's own sentences.

/** @param {string[]} items React Native has no `Intl.ListFormat`. */
export const list = (items) =>
  items.length < 3 ? items.join(" and ") : `${items.slice(0, -1).join(", ")}, and ${items.at(-1)}`;

/**
 * Its own direction marks are dropped and it is isolated, so that it cannot reorder a sentence.
 * @param {string} text
 */
export const inSentence = (text) =>
  `\u2068${text.replace(/[\u202a-\u202e\u2066-\u2069\u2028\u2029\p{Cc}]/gu, "")}\u2069`;
