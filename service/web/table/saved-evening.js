// The evening in the table's save, where the game on the table has a line from its start.
import { bringingIn, hasHappened, peopleIn, withNamesNow } from "../shared/evening/lines.js";
import { waitingPaymentsOf } from "../shared/evening/settling.js";
import { chipsIn, isSamePrice, tallyOf } from "../shared/evening/tally.js";
import { look } from "../shared/names.js";

/** @import { Line } from "../shared/evening/lines.js" */

/**
 * The parts of a save that count.
 * @typedef {{state: Api["State"], evening: Line[], computers?: number[], movedAt?: number}} Save
 */

/** @param {Line} line */
const isCurrent = (line) => line.kind === "game" && Boolean(line.isCurrent);

/**
 * The current game's line follows its state, so Undo corrects the evening by itself.
 * @type {(save?: Save) => Line[]}
 */
export const eveningOf = (save) =>
  save?.evening.map((line) =>
    isCurrent(line)
      ? { ...line, state: save.state, computers: computersOf(save), at: save.movedAt }
      : line,
  ) ?? [];

/** @param {Save} save */
const isPractice = ({ evening }) =>
  evening.some((line) => line.kind === "game" && line.isCurrent && line.isPractice);

/** @param {Save} save Before there was practice, a computer played for money as a person does. */
const computersOf = (save) => (isPractice(save) ? save.computers : undefined);

/** @param {Save} [save] */
export const isPotInPlay = (save) =>
  Boolean(save?.state.carried_pot) && save?.state.phase !== "finished";

/** @param {Save} save */
function sinceTheGame({ evening }) {
  const place = evening.findIndex(isCurrent);
  return place < 0 ? [] : evening.slice(place + 1).filter(({ isStruck }) => !isStruck);
}

/**
 * Whether a pot that the current game left has gone back, or is no part of this evening.
 * @param {Save} save
 */
export const isPotGone = (save) => !tallyOf(eveningOf(save)).pot;

/** @param {Save} [save] To take back the end of the game would then change what is owed. */
export const isBeingSettled = (save) =>
  save?.state.phase === "finished" && sinceTheGame(save).some(({ kind }) => kind === "payment");

/**
 * How many more chips the evening counts in the pot that the current game is for. Striking out an
 * earlier game changes that pot.
 * @param {Save} save
 */
export function morePotIn(save) {
  const { carried_pot, stakes } = save.state;
  const place = save.evening.findIndex(isCurrent);
  if (!carried_pot || place < 0) return 0;
  const { pot } = tallyOf(save.evening.slice(0, place));
  return (isSamePrice(stakes, pot?.stakes) ? chipsIn(pot) : 0) - carried_pot;
}

/**
 * A state of the current game as people are to see it: with today's names, and no stakes in practice.
 * @type {(save: Save, state: Api["State"]) => Api["State"] & {isPractice?: boolean}}
 */
export function asShown(save, state) {
  const named = withNamesNow({ state, computers: computersOf(save) }, sinceTheGame(save));
  const practice = state.stakes && isPractice(save) && { stakes: undefined, isPractice: true };
  return { ...named, ...practice };
}

/**
 * What the evening counts of the finished game on the table: its money, or why it has none.
 * @type {(save: Save, update: Api["Update"]) => {note: string, counted?: Api["Update"]}}
 */
export function resultOf(save, update) {
  const lines = eveningOf(save);
  const place = lines.findIndex(isCurrent);
  const { state, payouts = [], carry_over = 0 } = update;
  if (place < 0)
    return { note: "This game belongs to the last evening, so it is not counted in this one." };
  if (lines[place].isStruck)
    return { note: "This game is struck out, so nobody owes anything for it." };
  if (isPractice(save)) {
    const note =
      "This was practice, so nobody owes anything for it. For money, it would have gone like this.";
    return { note, counted: update };
  }
  const morePot = morePotIn(save);
  const carried_pot = (state.carried_pot ?? 0) + morePot;
  const more = morePot * (state.stakes?.chip_value ?? 0);
  const counted = {
    ...update,
    state: { ...state, carried_pot },
    payouts: payouts.map((payout) =>
      payout.seat === state.result?.winner_seat
        ? { ...payout, paid_out: payout.paid_out + more, net: payout.net + more }
        : payout,
    ),
    carry_over: state.result ? 0 : carry_over + more,
  };
  return { note: more ? "The pot is as the evening’s list now has it." : "", counted };
}

/**
 * The evening as another game starts. A game that was not finished leaves no line.
 * @type {(lines: Line[], state: Api["State"], isPractice: boolean, now?: number) => Line[]}
 */
export const withNewGame = (lines, state, isPractice, now) => [
  ...lines
    .filter(hasHappened)
    .map((line) => (isCurrent(line) ? { ...line, isCurrent: undefined } : line)),
  { kind: "game", state, isPractice, isCurrent: true, startedAt: now },
];

/**
 * A new evening. It keeps a game in progress, the payments that wait on it, and the pot that it is for.
 * @type {(lines: Line[], keepsPot: boolean, now: number) => Line[]}
 */
export function afresh(lines, keepsPot, now) {
  const { pot } = tallyOf(lines);
  const brought = keepsPot && pot ? [{ ...bringingIn(pot), at: now }] : [];
  const place = lines.findIndex((line) => !hasHappened(line));
  if (place < 0) return brought;
  const renames = lines.slice(place).filter(({ kind }) => kind === "rename");
  const game = /** @type {Line} */ ({ ...lines[place], startedAt: now });
  return [...brought, game, ...renames, ...waitingPaymentsOf(lines)];
}

/**
 * The evening once the current game's end is taken back, and with it what was done about that end.
 * Payments stay, since that money has changed hands.
 * @type {(save: Save) => Line[]}
 */
export function reopened(save) {
  if (save.state.phase !== "finished") return save.evening;
  const since = sinceTheGame(save);
  const lines = save.evening.filter((line) => line.kind !== "pot_back" || !since.includes(line));
  return lines.map((line) => (isCurrent(line) ? { ...line, isStruck: false } : line));
}

/**
 * The names at a new table that are new to the evening, and the evening's people who are not there.
 * One may be the other, corrected. Practice does not count, since it leaves no debts to carry over.
 * @type {(lines: Line[], names: string[]) => {newcomers: string[], missing: string[]}}
 */
export function changesOfName(lines, names) {
  const people = peopleIn(lines.filter((line) => line.kind !== "game" || !line.isPractice));
  const [known, seated] = [people.map(look), names.map(look)];
  const newcomers = names.filter((name) => !known.includes(look(name)));
  const missing = people.filter((name) => !seated.includes(look(name)));
  // A whole table of new names is another party.
  const isAnotherParty = newcomers.length === names.length && names.length > 2;
  return { newcomers: isAnotherParty || !missing.length ? [] : newcomers, missing };
}
