// The client loop: draw `state`, offer `next`, send the move, animate `events`. It knows no rules.
import { animate, beat } from "./animate.js";
import { chooseRoll, chooseTake, drawPayouts, withdraw } from "./controls.js";
import { $, element, pause } from "./dom.js";
import { showOdds } from "./odds.js";
import { insist } from "./requests.js";
import { save } from "./storage.js";
import { drawRoll, drawState, seatPlayers } from "./table.js";
import { prompt, tell } from "./words.js";

const LOG_LINES = 200;
// Nothing is offered this soon after a tap, however quick the move, so a double tap is one move.
const DOUBLE_TAP_MS = 450;

/** Play from `update` to the end of the game, or until `signal` aborts. */
export async function playGame(game, update, variant, signal) {
  const { players } = update.state;
  seatPlayers(players, game.computers);
  drawRoll(game.lastRoll, players);
  $("#log").replaceChildren();
  game.log.forEach(writeLine);
  let settled = pause(DOUBLE_TAP_MS);

  for (;;) {
    const { state, next } = update;
    const byComputer = game.computers.includes(next?.seat);
    withdraw();
    draw(update, byComputer);
    showOdds(state, signal);
    await (byComputer ? pause(beat()) : settled);
    signal.throwIfAborted();
    if (!next) return;

    if (byComputer) {
      update = await insist("v1/games/play", { state, seats: game.computers, max_steps: 1 }, signal);
    } else {
      const choice = await (next.action === "take" ? chooseTake(next, players) : chooseRoll(next, variant));
      withdraw();
      settled = pause(DOUBLE_TAP_MS);
      update = await insist(`v1/games/${next.action}`, { state, ...choice }, signal);
    }

    // Saved before it is shown, so that a reload in mid-animation cannot undo a roll.
    game = remember(game, update);
    for (const event of update.events) {
      writeLine(tell(event, players));
      await animate(event, players, signal);
    }
  }
}

const story = ({ events, state }) => events.map((event) => tell(event, state.players)).filter(Boolean);

function remember(game, update) {
  const later = {
    ...game,
    state: update.state,
    log: [...game.log, ...story(update)].slice(-LOG_LINES),
    lastRoll: update.events.findLast(({ type }) => type === "rolled") ?? game.lastRoll,
  };
  save(later);
  return later;
}

function draw(update, byComputer) {
  const due = prompt(update, byComputer);
  drawState(update.state);
  drawPayouts(update);
  $("#game").dataset.phase = update.state.phase;
  $("#game").dataset.step = update.state.step;
  $("#prompt").textContent = due;
  if (byComputer) $("#act").textContent = "The computer is playing";
  $("#announcer").textContent = [...story(update).filter((line) => line !== due), due].join(" ");
  if (document.activeElement === document.body) $("#act").focus({ preventScroll: true });
}

function writeLine(line) {
  if (line) $("#log").prepend(element("li", "", line));
  $("#log").children[LOG_LINES]?.remove();
}
