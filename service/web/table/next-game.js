// The questions before a new game: about the evening, any new name, and an unwon pot.
import { hasHappened, isLongAgo, lastPlayed } from "../shared/evening/lines.js";
import { describeAbsentShares, describeDate } from "../shared/evening/sentences.js";
import { settlingOf } from "../shared/evening/settling.js";
import { potWithinReach, tallyOf } from "../shared/evening/tally.js";
import { inSentence } from "../shared/names.js";
import { ask, isAgreed } from "../shared/question.js";
import { aboutThePot, absentShares } from "./evening.js";
import { changesOfName, eveningOf, withNewGame } from "./saved-evening.js";
import { saved } from "./saves.js";

/** @import { Line } from "../shared/evening/lines.js" */

/** The answer of `eveningForNewGame` when the game should be set up again, with the pot. */
export const PLAY_FOR_THE_POT = Symbol();
/** Its answer when the game should be set up again with no pot, as the first of a new evening. */
export const NEW_EVENING = Symbol();
/** @type {Line[] | undefined} Kept, so that a game which is set up again does not ask twice. */
let corrections;

/** @param {string[]} names Whether one of them may be a missing person's, corrected. */
const isInDoubt = (names) =>
  changesOfName(eveningOf(saved()).filter(hasHappened), names).newcomers.length > 0;

/** @param {string[]} names No warning yet, if the missing person may be there under another name. */
export const potWarningInTheForm = (names) => (isInDoubt(names) ? "" : absentShares(names));

/**
 * The evening that a new game belongs to, after any questions. It is undefined if one is cancelled.
 * @param {Api["State"]} state The game's first.
 * @param {boolean} isPractice
 * @param {"same" | "new"} [answered] Which evening it is, if that has been answered already.
 */
export async function eveningForNewGame(state, isPractice, answered) {
  const evening = answered === "new" ? [] : eveningOf(saved());
  let lines = evening.filter(hasHappened);
  if (!answered && !isPractice && lines.length && isLongAgo(evening, Date.now())) {
    const unpaid = settlingOf(lines).length ? " Some of them are not paid yet." : "";
    const note = `The last game: ${describeDate(lastPlayed(evening))}. A new evening forgets its wins, any unwon pot, and its debts.${unpaid}`;
    const answer = await ask("Is this a new evening?", note, ["A new evening", "The same evening"]);
    if (answer === undefined) return undefined;
    if (answer === 0 && state.carried_pot) return NEW_EVENING;
    if (answer === 0) lines = [];
  }
  const names = state.players.map(({ name }) => name);
  if (answered !== "same") corrections = isPractice ? [] : await correctedNames(lines, names);
  if (!corrections) return undefined;
  lines = [...lines, ...corrections];

  const tally = tallyOf(lines);
  const [pot, absent] = [potWithinReach(tally, isPractice), describeAbsentShares(tally, names)];
  if (pot && !state.carried_pot) {
    const note = `${aboutThePot(pot)}${absent && ` If you play for it: ${absent}`}`;
    const answer = await ask("What about the unwon pot?", note, ["Play for it", "Give it back"]);
    if (answer === undefined) return undefined;
    if (answer === 0) return PLAY_FOR_THE_POT;
    lines = [...lines, { kind: "pot_back", at: Date.now() }];
  } else if (pot && absent && !answered && isInDoubt(names)) {
    if (!(await isAgreed("Play for the unwon pot?", absent, "Play for it"))) return undefined;
  }
  return withNewGame(lines, state, isPractice, Date.now());
}

/** @type {(lines: Line[], names: string[]) => Promise<Line[] | undefined>} */
async function correctedNames(lines, names) {
  const { newcomers, missing } = changesOfName(lines, names);
  /** @type {Line[]} */
  const renames = [];
  for (const to of newcomers) {
    if (!missing.length) break;
    const note = "If you have corrected a name, its wins and debts go with it.";
    const answers = [...missing.map((name) => `The same as ${inSentence(name)}`), "Someone new"];
    const answer = await ask(`Who is ${inSentence(to)}?`, note, answers);
    if (answer === undefined) return undefined;
    for (const from of missing.splice(answer, 1))
      renames.push({ kind: "rename", from, to, at: Date.now() });
  }
  return renames;
}
