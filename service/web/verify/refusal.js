const SENTENCES = {
  bad_signature: "This is not signed by the house’s published key, or it has been changed.",
  bad_start: "This is not a proper start of a game, so your seed stays with you.",
  not_my_hash: "This game does not hold the hash that you gave, so your seed stays with you.",
  seed_used:
    "The house has made a second game from your seed. Do not play it: the first game stands.",
  other_terms: "This game does not have the terms that you agreed to, so your seed stays with you.",
  other_game: "This is not a game that you accepted. The house may have put it in place of yours.",
  not_stored: "This device cannot keep the game, so it is not safe to play here.",
  unsupported: "This device cannot make a seed or check the game, so it is not safe to play here.",
};

/** @typedef {keyof typeof SENTENCES} RefusalCode */

/** Its `message` is a sentence for the player. */
export class Refusal extends Error {
  /**
   * @param {RefusalCode} code
   * @param {unknown} [cause]
   * @param {string} [sentence]
   */
  constructor(code, cause, sentence = SENTENCES[code]) {
    super(sentence, { cause });
    this.code = code;
  }
}

/**
 * What `work` gives. If it fails in any other way than a refusal, it is refused with `code`.
 * @template T
 * @param {RefusalCode} code
 * @param {() => T | Promise<T>} work
 */
export async function orRefuse(code, work) {
  try {
    return await work();
  } catch (cause) {
    throw cause instanceof Refusal ? cause : new Refusal(code, cause);
  }
}
