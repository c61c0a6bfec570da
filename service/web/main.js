// Moves between the set-up form and the table, and keeps this tab on the saved game.
import { call } from "./api.js";
import { setUndoMove, withdraw } from "./controls.js";
import { $ } from "./dom.js";
import { layFelt } from "./felt.js";
import { playGame } from "./game.js";
import { ask, dropQuestion } from "./question.js";
import { clearFailure, inPlainWords, insist, showFailure } from "./requests.js";
import { claimComputers, isStale, open, save, saved, undone } from "./saves.js";
import { faultIn, openSetup, prepareSetup, readSetup, showFaults } from "./setup.js";
import { watch } from "./storage.js";
import { ignoreStrayTaps } from "./taps.js";
import { showExchange } from "./wire.js";

$("#unsupported").remove();
layFelt($("#table"));
const { variants } = await insist("v1/variants");
let current = new AbortController();

/** Stop whatever the table is doing. The signal is for what it does next. */
function stop() {
  current.abort();
  current = new AbortController();
  clearFailure();
  dropQuestion();
  setUndoMove();
  withdraw();
  return current.signal;
}

/** Each screen is a step in the browser's history, so that Back stays on the site. */
function go(screen, update) {
  history.pushState(screen, "");
  scrollTo(0, 0);
  show(update);
}

function show(update) {
  const atTable = history.state !== "setup" && Boolean(saved());
  history.replaceState(atTable ? "game" : "setup", "");
  $("#setup").hidden = atTable;
  $("#new-game").hidden = !atTable;
  $("#game").hidden = true;
  if (atTable) {
    claimComputers();
    resume({ update });
  } else {
    stop();
    openSetup();
    $("#setup").focus({ preventScroll: true });
  }
}

/** Play on from the saved game. `update` is its Update, if that is at hand. */
async function resume({ update, move } = {}) {
  const [signal, game] = [stop(), open()];
  if (!game) return show();
  try {
    // Making no move has the server check a stored state, and say what comes next.
    update ??= await insist("v1/games/play", { state: game.state, max_steps: 0 }, signal);
    $("#game").hidden = false;
    const variant = variants.find(({ id }) => id === update.state.rules.variant);
    await playGame(game, update, { variant, signal, move, undo });
    followOtherTabs();
  } catch (error) {
    if (!signal.aborted) throw error;
  }
}

function followOtherTabs() {
  if (!isStale()) return;
  if (history.state === "game") resume();
  else openSetup();
}

function undo() {
  if (!isStale()) save(undone(saved()));
  claimComputers();
  resume();
}

/** Pause for a question, then make the move that its answer stands for, if any. */
async function interrupt(title, note, moves) {
  const signal = stop();
  const choice = await ask(title, note, moves.map(({ label }) => label));
  if (signal.aborted) return;
  claimComputers();
  resume({ move: choice === undefined || isStale() ? undefined : { ...moves[choice], undo: "adds" } });
}

function offerLeaving() {
  const { players, stakes } = saved().state;
  const moves = players.flatMap(({ name, gone_since }, seat) => (gone_since ? [] : { label: name, route: "leave", fields: { seat } }));
  interrupt("Who is leaving?", `Their chips go to the pot${stakes ? ", and their stake stays in the prize" : ""}.`, moves);
}

function offerCallingOff() {
  const note = `Nobody wins${saved().state.stakes ? ", and everyone gets back what they paid" : ""}.`;
  interrupt("Call this game off?", note, [{ label: "Call it off", route: "void" }]);
}

const mayReplace = async (game) =>
  !game ||
  game.state.phase === "finished" ||
  (await ask("A game is still going", "Starting a new one ends it, with no winner.", ["Start the new game"])) === 0;

async function start() {
  const signal = stop();
  const { body, computers, faults } = readSetup();
  showFaults(faults);
  if (faults.length) return;
  try {
    const update = await call("v1/games", body, showExchange);
    if (signal.aborted || !(await mayReplace(saved()))) return;
    save({ state: update.state, start: update.state, computers, log: [] });
    go("game", update);
  } catch (failure) {
    const fault = faultIn(failure);
    if (fault) showFaults([fault]);
    else showFailure(inPlainWords(failure), start);
  }
}

ignoreStrayTaps();
prepareSetup(variants);
$("#setup").onsubmit = (event) => {
  event.preventDefault();
  start();
};
$("#new-game").onclick = $("#again").onclick = () => go("setup");
$("#resume").onclick = () => go("game");
$("#leave").onclick = offerLeaving;
$("#void").onclick = offerCallingOff;
addEventListener("popstate", () => show());
watch(followOtherTabs);
show();
