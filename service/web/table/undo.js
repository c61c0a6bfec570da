// Taking moves back. The computers keep the dice that they rolled since, so nobody gets a new try.
import { reopened } from "./saved-evening.js";

/** @import { Save } from "./saved-evening.js" */

/**
 * @typedef {{seat: number, roll: number[]}} Roll
 * @typedef {{state: Api["State"], log: string[], lastRoll?: Api["Event"]}} Moment
 * @typedef {Moment & {what?: string, since?: Roll[]}} Earlier Before a move that can be taken back.
 * @typedef {Moment & Save & {earlier: Earlier[], kept?: Roll[]}} Game `kept` are rolls to be made again.
 */

const UNDOS = 20;

/**
 * What a move does to those that can be taken back. A person's own entry `adds` one, a computer's
 * move `keeps` them, and a person's roll of the server's dice `clears` them.
 * @param {Game} game Before the move.
 * @param {"adds" | "keeps" | "clears"} undo
 * @param {string} what The move in words.
 * @param {Api["Event"]} [rolled]
 * @returns {Pick<Game, "earlier" | "kept">}
 */
export function undosAfter({ state, log, lastRoll, earlier, kept = [] }, undo, what, rolled) {
  if (undo === "clears") return { earlier: [], kept };
  if (undo === "adds")
    return { earlier: [...earlier, { state, log, lastRoll, what }].slice(-UNDOS), kept };
  if (rolled?.seat === undefined || !rolled.roll) return { earlier, kept };
  const used = kept.find(({ seat }) => seat === rolled.seat);
  // It may have needed fewer dice this time, and the others stay kept.
  const made = {
    seat: rolled.seat,
    roll: [...rolled.roll, ...(used?.roll.slice(rolled.roll.length) ?? [])],
  };
  const last = earlier
    .slice(-1)
    .map((before) => ({ ...before, since: [...(before.since ?? []), made] }));
  return {
    earlier: [...earlier.slice(0, -1), ...last],
    kept: kept.filter((roll) => roll !== used),
  };
}

/**
 * @param {Game} game
 * @returns {[game: Game, note: string]}
 */
export function undone(game) {
  const { state, log, lastRoll, what, since = [] } = game.earlier[game.earlier.length - 1];
  const kept = [...since, ...(game.kept ?? [])];
  const note = [
    what ? `Taken back: ${what}` : "The last move is taken back.",
    since.length && "The computers’ moves since are too, and they will roll the same dice.",
  ];
  return [
    {
      ...game,
      state,
      log,
      lastRoll,
      kept,
      earlier: game.earlier.slice(0, -1),
      evening: reopened(game),
    },
    note.filter(Boolean).join(" "),
  ];
}

/**
 * The dice that a computer must roll again, if it has any. It may need more of them than before.
 * @type {(game: Game, next: Api["Next"]) => number[] | undefined}
 */
export function keptRoll({ kept = [] }, { action, seat, dice = 0 }) {
  const roll = action === "roll" ? kept.find((each) => each.seat === seat)?.roll : undefined;
  return roll && Array.from({ length: dice }, (_, place) => roll[place] ?? newDie());
}

/** @returns {number} */
function newDie() {
  // 256 is no multiple of 6: keeping the last four bytes would favor the values 1 to 4.
  const [byte] = crypto.getRandomValues(new Uint8Array(1));
  return byte < 252 ? (byte % 6) + 1 : newDie();
}

/**
 * What Undo does while a person's move is on its way. It drops that move and no other, unless the
 * server is rolling, which is never taken back.
 * @param {"adds" | "clears"} undo
 * @param {(options: {note: string}) => void} resume Plays on from the saved game.
 */
export const undoWhileSending = (undo, resume) =>
  undo === "adds" && (() => resume({ note: "Taken back, before it was played." }));
