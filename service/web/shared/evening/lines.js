// An evening is a list of lines: what happened, in order. `tally.js` derives every figure from it.
import { look } from "../names.js";

/**
 * @typedef {{name: string, currency: string, units: number, isPayment?: boolean}} Entry What someone gained or lost.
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
 * @property {number[]} [computers] Their seats. Releases before 2.1.0 did not keep these.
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
 * @typedef {{kind: "seat_moved", name: string}} SeatMoved Only the rooms of release 2.1.0 wrote it.
 *
 * @typedef {{at?: number, isStruck?: boolean}} Marks `at` is in milliseconds since 1970.
 * @typedef {(Game | Earlier | Paid | Rename | PotBack | SeatMoved) & Marks} Line
 */

const LONGEST_BREAK_MS = 12 * 3600 * 1000;

/** @param {Line} line */
export const hasHappened = (line) => line.kind !== "game" || line.state.phase === "finished";

/** @type {(lines: Line[], place: number, isStruck: boolean) => Line[]} */
export const withStrike = (lines, place, isStruck) =>
  lines.map((line, each) => (each === place ? { ...line, isStruck } : line));

/**
 * A game dates from its end, when its debts arise. One that is unfinished or called off has none, so
 * it dates from its start.
 * @param {Line} line
 */
function dateOf(line) {
  if (line.kind !== "game") return line.at ?? 0;
  const hasCounted = hasHappened(line) && line.state.no_winner !== "void";
  return (hasCounted ? line.at || line.startedAt : line.startedAt || line.at) ?? 0;
}

/**
 * When the latest game was played. It is 0 if none has a date, and undefined if there is none.
 * Practice counts only if there is nothing else, so that it cannot make old debts look like today's.
 * @param {Line[]} lines
 */
export function lastPlayed(lines) {
  const games = lines.filter((line) => line.kind === "game" || line.kind === "earlier");
  const real = games.filter((line) => line.kind !== "game" || !line.isPractice);
  const dates = (real.length ? real : games).map(dateOf);
  return dates.length ? Math.max(...dates) : undefined;
}

/**
 * Whether a game that starts `now` may belong to another evening.
 * @type {(lines: Line[], now: number) => boolean}
 */
export const isLongAgo = (lines, now) => now - (lastPlayed(lines) ?? now) > LONGEST_BREAK_MS;

/** @type {(line: Line) => line is Game} A game for money that is going on is not counted yet. */
export const isUncounted = (line) =>
  line.kind === "game" && !hasHappened(line) && Boolean(line.state.stakes) && !line.isPractice;

/** @type {(lines: Line[]) => Api["State"] | undefined} That game, with today's names. */
export function uncountedGame(lines) {
  const game = lines.find(isUncounted);
  return game && withNamesNow(game, lines.slice(lines.indexOf(game) + 1));
}

/** @type {(name: string, later: Line[]) => string} What someone is called after those lines. */
export const nameAfter = (name, later) =>
  later.reduce(
    (now, line) =>
      line.kind === "rename" && !line.isStruck && look(now) === look(line.from) ? line.to : now,
    name,
  );

/** @type {(game: Pick<Game, "state" | "computers">, later: Line[]) => Api["State"]} */
export const withNamesNow = ({ state, computers = [] }, later) => ({
  ...state,
  players: state.players.map((player, seat) =>
    computers.includes(seat) ? player : { ...player, name: nameAfter(player.name, later) },
  ),
});

/** @type {(line: Line) => string[]} */
export function namesIn(line) {
  if (line.kind === "game") return line.state.players.map(({ name }) => name);
  if (line.kind === "earlier") return line.names;
  if (line.kind === "seat_moved") return [line.name];
  return line.kind === "pot_back" ? [] : [line.from, line.to];
}

/**
 * Each mention of a person, in order, as they are called today. Every list of names comes from this.
 * @param {Line[]} lines
 */
export function mentionsIn(lines) {
  /** @type {string[]} */
  let names = [];
  for (const line of lines) {
    const computers = (line.kind === "game" && line.computers) || [];
    if (line.kind === "rename") names = names.map((name) => nameAfter(name, [line]));
    else names.push(...namesIn(line).filter((_, seat) => !computers.includes(seat)));
  }
  return names;
}

/** @param {Line[]} lines Each person once, under their last spelling. */
export function peopleIn(lines) {
  const names = mentionsIn(lines.filter(({ isStruck }) => !isStruck));
  return [...new Map(names.map((name) => [look(name), name])).values()];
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

/**
 * Each line with its place, in the order in which they came to count. At the table a game has its
 * line from its start, but it counts only at its end, after the payments that were made meanwhile.
 * @type {(lines: Line[]) => [place: number, line: Line][]}
 */
export function inOrderOfCounting(lines) {
  const ordered = [...lines.entries()];
  for (const [place, game] of lines.entries()) {
    if (game.kind !== "game" || !hasHappened(game)) continue;
    let last = place;
    for (let later = place + 1; lines[later] && lines[later].kind !== "game"; later++) {
      const { kind, at = Infinity } = lines[later];
      if (kind === "payment" && at < (game.at ?? 0)) last = later;
    }
    if (last === place) continue;
    const state = withNamesNow(game, lines.slice(place + 1, last + 1));
    ordered.copyWithin(place, place + 1, last + 1)[last] = [place, { ...game, state }];
  }
  return ordered;
}
