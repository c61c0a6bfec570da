// People's names: how they are tidied, when two are the same, and how one stands in a sentence.

const APOSTROPHES = /[`\u00b4\u02bc\u2018\u2019\u2032]/g;
// Spaces, and whatever else shows nothing: format marks, fillers and an emoji's selector.
const UNSEEN = /[\s\p{Cc}\p{Cf}\u115f\u1160\u2800]|\ufe0f/gu;
const DIRECTION_MARKS = /[\u202a-\u202e\u2066-\u2069]/g;
// Every script that runs right to left lies past Armenian.
const MAY_RUN_LEFTWARD = /[\u0590-\u{10ffff}]/u;

/** @param {string} name */
export const tidy = (name) =>
  name
    .normalize("NFC")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();

/**
 * What a name looks like, so that "D'Arcy" and "d’arcy " are one person. It is empty for a blank.
 * @param {string} name
 */
export function look(name) {
  const plain = name.replace(APOSTROPHES, "'").normalize("NFKC").replace(APOSTROPHES, "'");
  // By way of capitals, so that ß and ss are one.
  return plain.replace(UNSEEN, "").toUpperCase().toLowerCase().normalize("NFKC");
}

/**
 * A name that cannot reorder the words and amounts around it, as an Arabic one would.
 * @param {string} name
 */
export const inSentence = (name) =>
  MAY_RUN_LEFTWARD.test(name.replaceAll("\u2019", ""))
    ? `\u2068${name.replace(DIRECTION_MARKS, "")}\u2069`
    : name;
