// The first thing that a player reads. Only a finished game, signed by the key that the player
// gave, is called valid: every other record that adds up still leaves something to doubt.

/**
 * @typedef {object} Own What the player gave beside the record.
 * @property {string} [key]
 * @property {string} [seedHash]
 *
 * @typedef {[outcome: "valid" | "doubtful" | "invalid", title: string, meaning: string]} Headline
 */

const ADD_THE_KEY =
  "Get the house’s key from its own site, not from whoever sent this link, and enter it below.";

/**
 * @param {Api["VerifyRequest"]} record
 * @param {Api["Verdict"]} verdict
 * @param {Own} own
 * @param {string[]} names
 * @returns {Headline}
 */
export function headline(record, verdict, own, names) {
  if (!verdict.valid) return whatIsWrong(record, verdict, own);
  const ownSeat = seatOf(record.start, own);
  if (own.seedHash && ownSeat < 0) {
    const meaning =
      "The record agrees with itself, but it may not be the game that you played. Check your seed, and ask the house for your own game’s link.";
    return ["doubtful", "Your seed is not in this game", meaning];
  }
  if (record.end.no_winner === "void") return calledOff(record.end, verdict, own, names, ownSeat);
  if (!verdict.signed_by) {
    const meaning =
      "The rolls follow from the seeds, but anyone could have written this record, and its amounts. Ask the house for a signed one, or compare it with the start that you saved.";
    return ["doubtful", "This game is not signed", meaning];
  }
  if (!own.key) {
    const meaning = `The rolls follow from the seeds, but anyone can sign a record with a key of their own. ${ADD_THE_KEY}`;
    return ["doubtful", "Who signed this is not checked yet", meaning];
  }
  return [
    "valid",
    "This game is valid",
    "It is signed by the key that you gave. Every roll follows from the seeds, and the game ends as recorded.",
  ];
}

/**
 * The seat that promised the player's own seed, or -1.
 * @param {Api["State"]} start
 * @param {Own} own
 */
export const seatOf = ({ players }, { seedHash }) =>
  players.findIndex(({ seed_hash }) => seedHash && seed_hash === seedHash);

/**
 * @param {Api["VerifyRequest"]} record
 * @param {Api["Verdict"]} verdict
 * @param {Own} own
 * @returns {Headline}
 */
function whatIsWrong({ start, end }, { reason, detail = "", signed_by }, own) {
  if (reason === "commitment_mismatch" && end.phase !== "finished" && !end.seal?.server_seed) {
    const meaning =
      "Its dice stay secret until it ends, so no roll can be checked yet. Keep this record, and ask the house for the link once the game is over.";
    return ["doubtful", "This game is not finished", meaning];
  }
  if (reason === "seen_mismatch" && signed_by) {
    const signer = own.key ? "The house" : "Whoever holds this key";
    const meaning = `${signer} signed the state that you were shown, and also a record in which it never happened. Keep both: they are the proof.`;
    return own.key
      ? ["invalid", "The house has contradicted itself", meaning]
      : ["invalid", "This record contradicts what you saw", `${meaning} ${ADD_THE_KEY}`];
  }
  const isOtherKey = reason === "bad_signature" && own.key && own.key !== start.seal?.public_key;
  return [
    "invalid",
    "This game is not valid",
    isOtherKey ? `${detail} If the key below is another house’s, change it.` : detail,
  ];
}

/**
 * @param {Api["State"]} end
 * @param {Api["Verdict"]} verdict
 * @param {Own} own
 * @param {string[]} names
 * @param {number} ownSeat
 * @returns {Headline}
 */
function calledOff(end, { would_have_won, missing_seats = [], signed_by }, own, names, ownSeat) {
  const isOwnSeedMissing = missing_seats.includes(ownSeat);
  const missing = new Intl.ListFormat("en").format(missing_seats.map((seat) => names[seat]));
  const winner =
    would_have_won === undefined
      ? "no winner was found"
      : `${names[would_have_won]} would have won`;
  const meaning = [
    end.stakes ? "Nobody wins, and the stakes come back." : "Nobody wins.",
    missing
      ? `The house says that no seed came from ${missing}.`
      : `Played on with the same dice, ${winner}.`,
    isOwnSeedMissing
      ? "If you did give yours, that is false: complain, and never use that seed again."
      : "If this happens often, ask the house why.",
    !signed_by && "The record is not signed, so anyone could have written it.",
    signed_by && !own.key && `Who signed it is not checked yet. ${ADD_THE_KEY}`,
  ];
  const title = isOwnSeedMissing
    ? "The house says that your seed never came"
    : "This game was called off";
  return ["doubtful", title, meaning.filter(Boolean).join(" ")];
}
