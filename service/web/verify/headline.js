// The first thing that a player reads. Only a finished game, signed by the key that the player
// gave, is called valid: every other record that adds up still leaves something to doubt.
import { list } from "./sentences.js";
import { areTwoGames, seatsInBoth, warningsOn } from "./start.js";
import { hasWilds } from "./variants.js";

/**
 * @typedef {object} Own What the player gave beside the record.
 * @property {string} [key] The game's own key, if the player has given it.
 * @property {boolean} [isStranger] The player has given keys, and the game's is not among them.
 * @property {boolean} [isKept] The key is from this browser's own copy of the game.
 * @property {string} [seedHash]
 * @property {boolean} [hasOtherStart] The record came with another start than the player's own.
 * @property {boolean} [hasOtherSeen] It came with a latest state that is not one of this game's.
 *
 * @typedef {"valid" | "warned" | "doubtful" | "invalid"} Outcome
 * @typedef {[outcome: Outcome, title: string, meaning: string]} Headline
 */

const ADD_THE_KEY =
  "Get the house’s key from its own site, not from whoever sent this link, and enter it below.";

/**
 * Whether nothing is wrong with a record but that its game has not ended.
 * @type {(record: Api["VerifyRequest"], verdict: Api["Verdict"]) => boolean}
 */
export const isAsFarAsItGoes = ({ start, end }, { reason }) =>
  reason === "commitment_mismatch" &&
  end.phase !== "finished" &&
  !end.seal?.server_seed &&
  end.seal?.game_id === start.seal?.game_id;

/**
 * @param {Api["VerifyRequest"]} record
 * @param {Api["Verdict"]} verdict
 * @param {Own} own
 * @param {string[]} names
 * @returns {Headline}
 */
export function headline(record, verdict, own, names) {
  const isUnfinished = isAsFarAsItGoes(record, verdict);
  if (!verdict.valid && !isUnfinished) return whatIsWrong(record, verdict, own, names);
  if (own.hasOtherStart || own.hasOtherSeen) {
    const fault = own.hasOtherStart
      ? "The start in it is not the one that you hold"
      : "The latest state in it does not fit the game that you hold";
    const meaning = `${fault}, so someone has changed it. What follows goes by your own copy. Do not pass this link on.`;
    return ["doubtful", "This link differs from your own copy", meaning];
  }
  const isVoid = record.end.no_winner === "void";
  if (verdict.signed_by && own.isStranger && !isVoid) {
    const meaning = `A house that has changed its key publishes the old one too, so enter all that it has published. If none fits, this is another house’s key or a forger’s, or yours is mistyped. ${ADD_THE_KEY}`;
    return ["doubtful", "This game is signed by a key that you have not given", meaning];
  }
  const ownSeat = seatOf(record.start, own);
  if (own.seedHash && ownSeat < 0) {
    const meaning =
      "The record agrees with itself, but it may not be the game that you played. Check your seed, and ask the house for your own game’s link.";
    return ["doubtful", "Your seed is not in this game", meaning];
  }
  if (isUnfinished) return unfinished(record.end, verdict, own);
  if (isVoid) return calledOff(record.end, verdict, own, names, ownSeat);
  if (!verdict.signed_by) {
    const meaning =
      "The rolls follow from the seeds, but anyone could have written this record. Ask the house for a signed one, or compare it with the start that you saved.";
    return ["doubtful", "This game is not signed", meaning];
  }
  if (!own.key) {
    const meaning = `The rolls follow from the seeds, but anyone can sign a record with a key of their own. ${ADD_THE_KEY}`;
    return ["doubtful", "Who signed this is not checked yet", meaning];
  }
  const signer = own.isKept
    ? "It matches the copy that this browser kept when you played."
    : "It is signed by the key that you gave.";
  const meaning = `${signer} Every roll follows from the seeds, and the game ends as recorded.`;
  if (warningsOn(record).length) return ["warned", "This game is valid, with warnings", meaning];
  return ["valid", "This game is valid", meaning];
}

/** @type {(verdict: Api["Verdict"], own: Own) => string} */
function aboutTheSigner({ signed_by }, { key, isStranger }) {
  if (!signed_by) return "The record is not signed, so anyone could have written it.";
  if (isStranger) return `It is signed by a key that you have not given. ${ADD_THE_KEY}`;
  return key ? "" : `Who signed it is not checked yet. ${ADD_THE_KEY}`;
}

/** @type {(latest: Api["State"], verdict: Api["Verdict"], own: Own) => Headline} */
function unfinished({ step }, verdict, own) {
  const advice = step
    ? "Its dice stay secret until it ends, so no roll can be checked yet."
    : "Read its terms before you give up your seed.";
  const meaning = `${advice} Keep this record, and ask the house for the link once the game is over. ${aboutTheSigner(verdict, own)}`;
  return [
    "doubtful",
    step ? "This game is not finished" : "This is the start of a game",
    meaning.trim(),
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
 * @param {string[]} names
 * @returns {Headline}
 */
function whatIsWrong({ start, end }, { reason, detail = "", signed_by }, own, names) {
  if (reason !== "bad_start" && areTwoGames(start, end)) {
    const shared = seatsInBoth(start, end).filter(
      (seat) => !own.seedHash || seat === seatOf(start, own),
    );
    if (!signed_by || !shared.length) {
      return [
        "invalid",
        "The start is of another game",
        "Give the start that you saved for this game, or leave it out.",
      ];
    }
    const whose = own.seedHash
      ? "your seed"
      : `the seed of ${list(shared.map((seat) => names[seat]))}`;
    const meaning = `Both are signed, and both hold the hash of ${whose}. If it was given for one game only, the house could pick the game that it liked. Keep both.`;
    if (own.key) return ["invalid", "The house made two games from one seed", meaning];
    return ["invalid", "Two games were made from one seed", `${meaning} ${ADD_THE_KEY}`];
  }
  if (reason === "seen_mismatch" && signed_by) {
    const signer = own.key ? "The house" : "Whoever holds this key";
    const meaning = `${signer} signed the state that you were shown, and also a record in which it never happened. Keep both: they are the proof.`;
    return own.key
      ? ["invalid", "The house has contradicted itself", meaning]
      : ["invalid", "This record contradicts what you saw", `${meaning} ${ADD_THE_KEY}`];
  }
  return ["invalid", "This game is not valid", detail];
}

/**
 * @param {Api["State"]} end
 * @param {Api["Verdict"]} verdict
 * @param {Own} own
 * @param {string[]} names
 * @param {number} ownSeat
 * @returns {Headline}
 */
function calledOff(end, verdict, own, names, ownSeat) {
  const { would_have_won, missing_seats = [] } = verdict;
  const how = hasWilds(end.rules) ? "the same dice and default takes" : "the same dice";
  const isOwnSeedMissing = missing_seats.includes(ownSeat);
  const missing = list(missing_seats.map((seat) => names[seat]));
  const winner =
    would_have_won === undefined
      ? "no winner was found"
      : `${names[would_have_won]} would have won`;
  const meaning = [
    end.stakes ? "Nobody wins, and the stakes come back." : "Nobody wins.",
    missing
      ? `The house says that no seed came from ${missing}.`
      : `Played on with ${how}, ${winner}.`,
    isOwnSeedMissing
      ? "If you did give yours, that is false: complain, and never use that seed again."
      : "If this happens often, ask the house why.",
    !missing && hasWilds(end.rules) && "With other choices, someone else might have.",
    aboutTheSigner(verdict, own),
  ];
  const title = isOwnSeedMissing
    ? "The house says that your seed never came"
    : "This game was called off";
  return ["doubtful", title, meaning.filter(Boolean).join(" ")];
}
