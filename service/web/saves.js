// The saved game, `{state, start, computers, log, lastRoll, earlier, version, revision}`, and which tab
// moves for its computers. Storage holds the one true game, and each tab only shows it.
import { read, write } from "./storage.js";
import { SAVE_VERSION, upgraded } from "./upgrade.js";

const GAME = "";
const LOG_LINES = 200;
const UNDOS = 20;
const randomId = () => Math.random().toString(36).slice(2);
const thisTab = randomId();
let seen;

/** The saved game, or undefined. The server checks the state itself. */
export function saved() {
  const game = read(GAME);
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
  write(GAME, { ...game, version: SAVE_VERSION, revision: seen });
}

/**
 * The game after a move. `undo` says what the move does to those that can be taken back: a person's
 * own entry `adds` one, a computer's move `keeps` them, and a person's roll of the server's dice
 * `clears` them, so that nobody gets a second try.
 */
export function advanced(game, { state, events }, lines, undo) {
  const { earlier, log, lastRoll } = game;
  const rolled = events.find(({ type }) => type === "rolled");
  const undos = { adds: [...earlier, { state: game.state, log, lastRoll }], keeps: earlier, clears: [] };
  return {
    ...game,
    state,
    log: [...log, ...lines].slice(-LOG_LINES),
    lastRoll: rolled ?? lastRoll,
    earlier: undos[undo].slice(-UNDOS),
  };
}

export function undone(game) {
  const { state, log, lastRoll } = game.earlier.at(-1);
  return { ...game, state, log, lastRoll, earlier: game.earlier.slice(0, -1) };
}

export const claimComputers = () => write("mover", thisTab);
export const movesComputers = () => read("mover") === thisTab;
