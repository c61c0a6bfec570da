// The client loop: draw `state`, offer `next`, send the move, animate `events`. It knows no rules.
import { animate, beat } from "../shared/animate.js";
import { chooseRoll, chooseTake, drawFaces, setUndoMove, withdraw } from "./controls.js";
import { $, pause } from "../shared/dom.js";
import { drawEvening } from "./evening.js";
import { drawHelp } from "./help.js";
import { showChances, showFavored } from "./odds.js";
import { explain, finalScores } from "../shared/moments.js";
import { insist } from "./requests.js";
import { drawResult } from "./result.js";
import { asShown } from "./saved-evening.js";
import { advanced, claimComputers, isStale, movesComputers, save, saved } from "./saves.js";
import { followTheGame, showTheDice } from "../shared/sight.js";
import { drawRoll, seatPlayers } from "../shared/table.js";
import { DOUBLE_TAP_MS } from "../shared/taps.js";
import { keptRoll, undoWhileSending } from "./undo.js";
import { addToLog, draw, drawLog } from "./view.js";
import { tell, whyIdle } from "../shared/words.js";

// Longer than any move takes to show. After that, the tab that moved for the computers is gone.
const TAKE_OVER_MS = 5000;

/**
 * Play from `update` until the game ends, `signal` aborts, or another tab gets a move in first.
 * `move`, if given, is made at once, and `note` is shown first. `undo` takes back the last move that can be.
 */
export async function playGame(game, update, { variant, signal, move, note, undo, resume }) {
  const { players } = asShown(game, update.state);
  seatPlayers(players, game.computers);
  drawRoll(game.lastRoll, players);
  drawFaces(variant);
  drawHelp(variant, update.state.rules);
  drawLog(game.log);
  showFavored($("#favored"), game.start && asShown(game, game.start));
  let happened = note ? { why: note, news: [note] } : {};
  // Nothing is offered this soon after a tap, however quick the move, so a double tap is one move.
  let settled = pause(DOUBLE_TAP_MS);

  for (;;) {
    const { state: sent, next } = update;
    const state = asShown(game, sent);
    const byComputer = game.computers.includes(next?.seat);
    setUndoMove(game.earlier.length && undo);
    withdraw();
    draw({ ...update, state }, variant, byComputer, happened);
    showChances(sent, signal);
    drawResult(saved(), update);
    drawEvening($("#result"));
    followTheGame(update);
    if (!next) return;

    move ??= await (byComputer ? computersMove(game, next, happened, signal) : personsMove({ ...update, state }, settled, signal));
    withdraw();
    if (move.undo !== "keeps") {
      setUndoMove(undoWhileSending(move.undo, resume));
      settled = pause(DOUBLE_TAP_MS);
      showTheDice();
    }
    update = await insist(`v1/games/${move.route}`, { state: sent, ...move.fields }, signal);
    if (isStale()) return;

    showChances(undefined, signal);
    const scores = finalScores(update.events, state);
    const news = [...update.events.map((event) => tell(event, state)), whyIdle(update.events, state)].filter(Boolean);
    happened = { why: explain(update.events, state, scores), news, scores };
    game = advanced(saved(), update, happened.news, move.undo);
    // Saved before it is shown, so that a reload in mid-animation cannot undo a roll.
    save(game);
    setUndoMove(game.earlier.length && undo);
    for (const event of update.events) {
      addToLog(tell(event, state));
      await animate(event, state, signal);
    }
    drawLog(game.log);
    move = undefined;
  }
}

async function personsMove(update, settled, signal) {
  await settled;
  signal.throwIfAborted();
  const route = update.next.action;
  const fields = await (route === "take" ? chooseTake(update) : chooseRoll(update.next));
  claimComputers();
  return { route, fields, undo: route === "roll" && !fields.faces ? "clears" : "adds" };
}

/** Only one tab moves for the computers. The others follow, and are restarted by each move. */
async function computersMove(game, next, { scores }, signal) {
  await pause(beat() * (scores ? 5 : 1));
  while (!movesComputers()) {
    await pause(TAKE_OVER_MS);
    signal.throwIfAborted();
    if (!document.hidden) claimComputers();
  }
  signal.throwIfAborted();
  const roll = keptRoll(game, next);
  if (roll) return { route: "roll", fields: { roll }, undo: "keeps" };
  return { route: "play", fields: { seats: game.computers, max_steps: 1 }, undo: "keeps" };
}
