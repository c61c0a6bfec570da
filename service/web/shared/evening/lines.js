// An evening is a list of lines: what happened, in order. `tally.js` derives every figure from it.

/**
 * @typedef {{name: string, currency: string, units: number}} Entry What someone gained or lost.
 * @typedef {{from: string, to: string, currency: string, units: number}} Payment
 *
 * @typedef {object} Pot A pot that nobody has won.
 * @property {{name: string, chips: number}[]} shares Who put its chips in.
 * @property {string[]} players Who played in the last game that left it.
 * @property {string[]} [leavers] Those of them who left that game.
 * @property {Api["Stakes"]} [stakes]
 *
 * @typedef {object} Game It counts once `state` is finished.
 * @property {"game"} kind
 * @property {Api["State"]} state
 * @property {boolean} [isPractice] It had a computer in it, so it counts for wins and not money.
 * @property {boolean} [isCurrent] It is the game on the table.
 * @property {number} [startedAt] A game may be ended, or called off, long after it was played.
 *
 * @typedef {object} Earlier Totals that are brought in from before the list began.
 * @property {"earlier"} kind
 * @property {string[]} names
 * @property {string[]} winners
 * @property {Entry[]} entries
 * @property {Pot} [pot]
 *
 * @typedef {{kind: "payment", by?: string} & Payment} Paid In a room, `by` is who recorded it.
 * @typedef {{kind: "rename", from: string, to: string}} Rename It applies to the lines above it.
 * @typedef {{kind: "pot_back"}} PotBack
 *
 * @typedef {{at?: number, isStruck?: boolean}} Marks `at` is in milliseconds since 1970.
 * @typedef {(Game | Earlier | Paid | Rename | PotBack) & Marks} Line
 */

const LONGEST_BREAK_MS = 12 * 3600 * 1000;

/** @param {Line} line */
export const hasHappened = (line) => line.kind !== "game" || line.state.phase === "finished";

/** @type {(lines: Line[], place: number, isStruck: boolean) => Line[]} */
export const withStrike = (lines, place, isStruck) =>
  lines.map((line, each) => (each === place ? { ...line, isStruck } : line));

/**
 * When the latest game was played. It is 0 if none has a date, and undefined if there is none.
 * @param {Line[]} lines
 */
export function lastPlayed(lines) {
  const dates = lines.flatMap((line) => {
    if (line.kind === "game") return line.startedAt ?? line.at ?? 0;
    return line.kind === "earlier" ? (line.at ?? 0) : [];
  });
  return dates.length ? Math.max(...dates) : undefined;
}

/**
 * Whether a game that starts `now` may belong to another evening.
 * @type {(lines: Line[], now: number) => boolean}
 */
export const isLongAgo = (lines, now) => now - (lastPlayed(lines) ?? now) > LONGEST_BREAK_MS;

/**
 * The game for money that is going on, and so is not counted yet.
 * @type {(lines: Line[]) => Game | undefined}
 */
export const uncountedGame = (lines) =>
  lines
    .filter((line) => line.kind === "game")
    .find((game) => !hasHappened(game) && game.state.stakes && !game.isPractice);

/** @type {(line: Line) => string[]} */
export function namesIn(line) {
  if (line.kind === "game") return line.state.players.map(({ name }) => name);
  if (line.kind === "earlier") return line.names;
  return line.kind === "pot_back" ? [] : [line.from, line.to];
}

/** @type {(pot: Pot, sign: 1 | -1) => Entry[]} */
export function worthOf({ shares, stakes }, sign) {
  if (!stakes) return [];
  const { currency, chip_value } = stakes;
  return shares.map(({ name, chips }) => ({ name, currency, units: sign * chips * chip_value }));
}

/**
 * A line that puts a pot on an evening's table, owed by those who paid it.
 * @type {(pot: Pot) => Earlier}
 */
export function bringingIn(pot) {
  const names = pot.shares.map(({ name }) => name);
  return { kind: "earlier", names, winners: [], entries: worthOf(pot, -1), pot };
}
