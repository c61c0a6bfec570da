// The saved game, `{state, start, computers, log, lastRoll, earlier, version, revision}`, with the parts
// that `undo.js` and `saved-evening.js` add, and which tab moves for its computers. Storage holds the one
// true game, and each tab only shows it.
import { read, write } from "../shared/storage.js";
import { merged } from "./merging.js";
import { undosAfter } from "./undo.js";
import { SAVE_VERSION, upgraded } from "./upgrade.js";

const GAME = "";
const LOG_LINES = 200;
const randomId = () => Math.random().toString(36).slice(2);
const thisTab = randomId();
let seen;

/** The saved game, or undefined. The server checks the state itself. */
export const saved = () => usable(read(GAME));

function usable(game) {
  return [game?.state?.players, game?.computers, game?.log].every(Array.isArray) ? upgraded({ earlier: [], ...game }) : undefined;
}

/** The saved game, for this tab to play on from. */
export function open() {
  const game = saved();
  seen = game?.revision;
  return game;
}

/** Whether another tab has changed the game since this one opened or saved it. */
export const isStale = () => saved()?.revision !== seen;

export function save(game) {
  seen = randomId();
  write(GAME, { ...game, version: SAVE_VERSION, revision: seen }, withAnotherTabs);
}

const withAnotherTabs = (base, ours, theirs) =>
  usable(theirs) ? { ...merged(usable(base), usable(ours), usable(theirs)), revision: randomId() } : ours;

/** The game after a move. `undo` is as in `undosAfter`. */
export function advanced(game, { state, events }, lines, undo) {
  const rolled = events.find(({ type }) => type === "rolled");
  const log = [...game.log, ...lines].slice(-LOG_LINES);
  return { ...game, state, log, movedAt: Date.now(), lastRoll: rolled ?? game.lastRoll, ...undosAfter(game, undo, lines[0], rolled) };
}

export const claimComputers = () => write("mover", thisTab);
export const movesComputers = () => read("mover") === thisTab;
