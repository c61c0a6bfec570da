// Moves between the set-up form and the table.
import { call } from "./api.js";
import { offer, withdraw } from "./controls.js";
import { $ } from "./dom.js";
import { playGame } from "./game.js";
import { clearFailure, insist, showFailure } from "./requests.js";
import { prepareSetup, readSetup } from "./setup.js";
import { save, saved } from "./storage.js";
import { showExchange } from "./wire.js";

const { variants } = await insist("v1/variants");
let current = new AbortController();

/** Show one screen, and stop whatever the last one was doing. */
function show(screen) {
  current.abort();
  current = new AbortController();
  clearFailure();
  withdraw();
  $("#setup").hidden = screen !== "setup";
  $("#game").hidden = screen !== "game";
  $("#new-game").hidden = screen === "setup";
  return current.signal;
}

function showSetup() {
  show("setup");
  $("#resume").hidden = !saved();
}

async function showGame(game, update) {
  let signal = show("loading");
  try {
    // Making no move has the server check a stored state, and say what comes next.
    update ??= await insist("v1/games/play", { state: game.state, max_steps: 0 }, signal);
    signal = show("game");
    scrollTo(0, 0);
    $("#act").focus({ preventScroll: true });
    const variant = variants.find(({ id }) => id === update.state.rules.variant);
    await playGame(game, update, variant, signal);
    offer("Play again", $("#new-game").onclick);
  } catch (error) {
    if (!signal.aborted) throw error;
  }
}

let starting = false;
async function start() {
  if (starting) return;
  starting = true;
  const { body, computers } = readSetup();
  try {
    const update = await call("v1/games", body, showExchange);
    const game = { state: update.state, computers, log: [] };
    save(game);
    showGame(game, update);
  } catch (failure) {
    // The form stays as it was, since what is in it may be the cause.
    showFailure(failure.message, () => $("#setup").requestSubmit());
  } finally {
    starting = false;
  }
}

prepareSetup(variants, saved());
$("#setup").onsubmit = (event) => {
  event.preventDefault();
  start();
};
$("#new-game").onclick = () => {
  showSetup();
  $("#setup .primary").focus({ preventScroll: true });
};
$("#resume").onclick = () => showGame(saved());
if (saved()) showGame(saved());
else showSetup();
