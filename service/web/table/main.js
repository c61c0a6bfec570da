// Moves between the set-up form and the table, and keeps this tab on the saved game.
import { ignoreComposingEnter } from "../verify/composing.js";
import { guardFromTranslation } from "../verify/untranslated.js";
import { setUndoMove, withdraw } from "./controls.js";
import { $ } from "../shared/dom.js";
import { aboutALeaversStake, drawEvening, prepareEvening, undoIfAgreed } from "./evening.js";
import { NEW_EVENING, PLAY_FOR_THE_POT, eveningForNewGame } from "./next-game.js";
import { asShown, eveningOf } from "./saved-evening.js";
import { hasHappened } from "../shared/evening/lines.js";
import { layFelt } from "../shared/felt.js";
import { playGame } from "./game.js";
import { ask, dropQuestion, isAgreed } from "../shared/question.js";
import { attempt, clearFailure, inPlainWords, insist, showFailure } from "./requests.js";
import { drawResult } from "./result.js";
import { claimComputers, isStale, open, save, saved } from "./saves.js";
import { faultIn, fillSetupFrom, followOtherForms, openSetup, prepareSetup, readSetup, showFaults } from "./setup.js";
import { watch } from "../shared/storage.js";
import { seats } from "../shared/table.js";
import { ignoreStrayTaps } from "../shared/taps.js";
import { undone } from "./undo.js";
import "./unsaved.js";
import { drawCaption } from "./view.js";
import { afterVoid } from "../shared/words.js";

layFelt($("#table"));
const variants = JSON.parse($("#variant-list").textContent);
$("#loading").remove();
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
  $("#game").hidden = $("#evening").hidden = true;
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
async function resume({ update, move, note } = {}) {
  const [signal, game] = [stop(), open()];
  if (!game) return show();
  try {
    // Making no move has the server check a stored state, and say what comes next.
    update ??= await insist("v1/games/play", { state: game.state, max_steps: 0 }, signal);
    $("#game").hidden = false;
    const variant = variants.find(({ id }) => id === update.state.rules.variant);
    await playGame(game, update, { variant, signal, move, note, undo: () => undoIfAgreed(undo), resume });
    followOtherTabs();
  } catch (error) {
    if (!signal.aborted) throw error;
  }
}

function followOtherTabs() {
  followOtherForms();
  if (!isStale()) return;
  if (history.state === "game") resume();
  else openSetup();
}

function undo() {
  const [game, note] = isStale() ? [] : undone(saved());
  if (game) save(game);
  claimComputers();
  resume({ note });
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
  const state = asShown(saved(), saved().state);
  const { players } = state;
  const moves = players.flatMap(({ name, gone_since }, seat) => (gone_since ? [] : { label: name, route: "leave", fields: { seat } }));
  const holders = players.filter(({ chips }) => chips);
  const chips = holders.length > 1 ? "Their chips go to the pot." : `If it is ${holders[0].name}, who holds the only chips, those go to the next player.`;
  interrupt("Who is leaving?", `${chips} ${aboutALeaversStake(state)}`.trim(), moves);
}

function offerCallingOff() {
  interrupt("Call this game off?", `Nobody wins. ${afterVoid(asShown(saved(), saved().state))}`.trim(), [{ label: "Call it off", route: "void" }]);
}

const mayReplace = async (game) =>
  !game ||
  game.state.phase === "finished" ||
  isAgreed("A game is still going", "Starting a new one ends it, with no winner.", "Start the new game");

function redrawEvening() {
  if (history.state === "setup") return openSetup();
  if (asShown(saved(), saved().state).players.some(({ name }, seat) => name !== $(".name", seats[seat]).textContent)) return resume();
  drawCaption(asShown(saved(), saved().state), variants.find(({ id }) => id === saved().state.rules.variant));
  drawEvening($("#result"));
  drawResult(saved());
  if (!saved().earlier.length) setUndoMove();
}

async function start(answered) {
  const signal = stop();
  const { body, computers, faults } = readSetup();
  showFaults(faults);
  if (faults.length) return;
  if (answered === "new") delete body.carried_pot;
  try {
    const update = await attempt("v1/games", body, signal);
    const listed = () => JSON.stringify(eveningOf(saved()).filter(hasHappened));
    const before = listed();
    if (!answered && !(await mayReplace(saved()))) return;
    const evening = await eveningForNewGame(update.state, computers.length > 0, answered);
    if (!evening) return;
    // Another tab may have finished a game while a question stood.
    if (before !== listed()) return openSetup();
    if (evening === NEW_EVENING) return start("new");
    if (evening === PLAY_FOR_THE_POT) {
      $("#carry input").click();
      return start("same");
    }
    save({ state: update.state, start: update.state, computers, log: [], evening });
    go("game", update);
  } catch (failure) {
    if (signal.aborted) return;
    const fault = faultIn(failure);
    if (fault) showFaults([fault]);
    else showFailure(inPlainWords(failure), () => start());
  }
}

ignoreComposingEnter();
guardFromTranslation();
ignoreStrayTaps();
prepareSetup(variants);
$("#setup").onsubmit = (event) => {
  event.preventDefault();
  start();
};
$("#new-game").onclick = () => go("setup");
$("#again").onclick = () => {
  fillSetupFrom(saved());
  go("setup");
};
prepareEvening(redrawEvening);
$("#resume").onclick = () => go("game");
$("#leave").onclick = offerLeaving;
$("#void").onclick = offerCallingOff;
addEventListener("popstate", () => show());
watch(followOtherTabs);
show();
