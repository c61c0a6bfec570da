// The evening in the table's save, where the game on the table has a line from its start.
import { look } from "../shared/names.js";
import { bringingIn, hasHappened } from "../shared/evening/lines.js";
import { tallyOf } from "../shared/evening/tally.js";

/** @import { Line } from "../shared/evening/lines.js" */

/**
 * The parts of a save that count.
 * @typedef {{state: Api["State"], evening: Line[], movedAt?: number}} Save
 */

/** @param {Line} line */
const isCurrent = (line) => line.kind === "game" && Boolean(line.isCurrent);

/**
 * The current game's line follows its state, so Undo corrects the evening by itself.
 * @type {(save?: Save) => Line[]}
 */
export const eveningOf = (save) =>
  save?.evening.map((line) =>
    isCurrent(line) ? { ...line, state: save.state, at: save.movedAt } : line,
  ) ?? [];

/** @param {Save} [save] */
export const isPractice = (save) =>
  eveningOf(save).some((line) => line.kind === "game" && line.isCurrent && line.isPractice);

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

/**
 * What a player of the current game is called by now.
 * @type {(save: Save, name: string) => string}
 */
export function nameNow(save, name) {
  const renames = sinceTheGame(save).filter((line) => line.kind === "rename");
  return renames.reduce((now, { from, to }) => (look(now) === look(from) ? to : now), name);
}

/**
 * The evening as another game starts. A game that was not finished leaves no line.
 * @type {(lines: Line[], state: Api["State"], isPractice: boolean) => Line[]}
 */
export const withNewGame = (lines, state, isPractice) => [
  ...lines
    .filter(hasHappened)
    .map((line) => (isCurrent(line) ? { ...line, isCurrent: undefined } : line)),
  { kind: "game", state, isPractice, isCurrent: true },
];

/**
 * A new evening. It keeps a game in progress, and the pot if that is still to be played for.
 * @type {(lines: Line[], keepsPot: boolean, now: number) => Line[]}
 */
export function afresh(lines, keepsPot, now) {
  const { pot } = tallyOf(lines);
  const brought = keepsPot && pot ? [{ ...bringingIn(pot), at: now }] : [];
  return [...brought, ...lines.filter((line) => !hasHappened(line))];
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
